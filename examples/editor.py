"""Paint a nonogram, and see at once whether it is fair, how hard it is, and what would mend it."""

import argparse
import math
import os
import warnings
from collections.abc import Iterable, Iterator
from itertools import count
from multiprocessing import get_context
from multiprocessing.pool import AsyncResult
from pathlib import Path

import pygame

from cluegrid import History, Picture, Puzzle, PuzzleError, Rectangle, formats, nonogram, render

Cell = tuple[int, int]
Point = tuple[float, float]
Review = nonogram.Review[Cell]

PATIENCE = (0.3, 3, 60)  # seconds: a first look at once, and longer ones while questions remain
PANEL = 320  # pixels
INK, RULE, AMBIGUOUS, STALLED, FIX = "#1f2430", "#b4bac4", "#f08c00", "#4dabf7", "#13a85b"
HELP = "Drag to paint or erase.\nTab: next colour\nCtrl+Z: undo    Ctrl+Y: redo\nCtrl+S: save"
WAYS_OUT = "Ctrl+Shift+S: save a copy in the current folder\nCtrl+R: replace the file anyway"
UNSAVED = "There are unsaved changes. Ctrl+S saves them, and closing again discards them."


class Reviewer:
    """Reviews in another process. A thread would share the GIL, and could not be stopped."""

    def __init__(self) -> None:
        self.pool = get_context("spawn").Pool(1)
        self.puzzle: Puzzle[Cell] | None = None
        self.review: Review | None = None
        self.job: AsyncResult[Review] | None = None
        self.timeouts: list[float] = []

    def latest(self, puzzle: Puzzle[Cell]) -> Review | None:
        """Return what is known of this very puzzle so far. It never waits."""
        if puzzle is not self.puzzle:
            if self.job and not self.job.ready():
                self.pool.terminate()
                self.pool = get_context("spawn").Pool(1)
            self.puzzle, self.review, self.job, self.timeouts = puzzle, None, None, list(PATIENCE)
        if self.job and self.job.ready():
            self.review, self.job = self.job.get(), None
        if not self.job and self.timeouts and (not self.review or self.review.unproven):
            options = {"timeout": self.timeouts.pop(0)}
            self.job = self.pool.apply_async(nonogram.review, [puzzle], options)
        return self.review


class File:
    """A puzzle's file, and what would be lost by writing over it."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.seen, self.is_ours = self.content(), False  # what it held, and whether we wrote that

    def content(self) -> bytes | None:
        return self.path.read_bytes() if self.path.exists() else None

    def open(self, board: Rectangle) -> Puzzle[Cell]:
        """Return the puzzle with its picture, which in a new file is a blank `board`."""
        if self.seen is None:
            formats.check_format(self.path, topology=board)
            formats.check_writable(self.path)
            return Puzzle.from_picture(Picture.from_cells(board, ()))
        puzzle = formats.read(self.path)
        picture = puzzle.goal or nonogram.solve(puzzle, timeout=30)
        if picture is None:
            raise PuzzleError("its clues have no solution, so there is no picture")
        return Puzzle.from_picture(picture, givens=puzzle.givens, metadata=puzzle.metadata)

    def check(self) -> None:
        """Refuse a file that holds more than the puzzle that was opened."""
        if self.content() not in (None, self.seen):
            raise PuzzleError(f"another program has changed {self.path}")
        if self.path.exists() and not self.is_ours:
            formats.check_rewrite(self.path)  # such as comments

    def save(self, puzzle: Puzzle[Cell]) -> None:
        with warnings.catch_warnings(action="error", category=UserWarning):
            formats.write(puzzle, self.path)  # it warns of what the format has no place for
        self.seen, self.is_ours = self.content(), True

    def copy(self) -> "File":
        """Return a new file in the current folder. JSON holds any puzzle."""
        paths = (Path(f"{self.path.stem}-{number}.json") for number in count(2))
        return File(next(path for path in paths if not path.exists()))


def painted(puzzle: Puzzle[Cell], cells: Iterable[Cell], color: int) -> Puzzle[Cell]:
    colors = {**picture_of(puzzle), **dict.fromkeys(cells, color)}
    picture = Picture.from_cells(puzzle.topology, colors, palette=puzzle.palette)
    givens = {cell: picture[cell] for cell in puzzle.givens}
    return Puzzle.from_picture(picture, givens=givens, metadata=puzzle.metadata)


def picture_of(puzzle: Puzzle[Cell]) -> Picture[Cell]:
    assert puzzle.goal is not None, "the editor makes each of its puzzles from a picture"
    return puzzle.goal


def best_fixes(review: Review) -> list[nonogram.Fix[Cell]]:
    return [fix for fix in review.fixes if fix.stalled == review.fixes[0].stalled]


def findings(review: Review) -> Iterator[tuple[str, str]]:
    """Yield sentences, each in the colour of its marks on the board."""
    match review.verdict:
        case nonogram.Unique():
            least = "at least " if "effort" in review.unproven else ""
            yield f"One solution. Level {least}{review.level} of 5.", INK
        case nonogram.Ambiguous():
            yield "Several solutions, so it has no level.", INK
            yield f"They differ in {len(review.ambiguous)} cells.", AMBIGUOUS
        case _:
            yield "No verdict so far.", INK
    if review.stalled:
        yield f"Line logic leaves {len(review.stalled)} cells open.", STALLED
    if fixes := best_fixes(review):
        yield f"Give any one cell the colour in its green ring, to leave {fixes[0].stalled}.", FIX
    if review.unproven:
        yield f"Not fully worked out: {', '.join(review.unproven)}.", INK


class Editor:
    """A window with the picture on the left, and its review on the right."""

    def __init__(self, file: File, puzzle: Puzzle[Cell]) -> None:
        self.file, self.history, self.reviewer = file, History(puzzle), Reviewer()
        self.saved = self.puzzle = puzzle  # during a drag, `puzzle` is ahead of the history
        self.brush, self.note, self.is_open = 1, "", True
        self.drag: tuple[Point, int] | None = None  # where the pointer was, and what it paints
        # The layout of a blank puzzle, since growing clues would move the cells under the pointer.
        self.layout = render.Layout(painted(puzzle, puzzle.topology.cells(), 0))
        pygame.display.init()
        pygame.font.init()
        self.screen = pygame.display.set_mode((720 + PANEL, 720), pygame.RESIZABLE)
        self.font = pygame.font.Font(None, 24)

    @property
    def scale(self) -> float:
        """The pixels to a cell."""
        width, height = self.screen.get_size()
        return max(min((width - PANEL) / self.layout.width, height / self.layout.height), 1)

    @property
    def is_saved(self) -> bool:
        return self.puzzle.goal == self.saved.goal

    def frame(self) -> None:
        for event in pygame.event.get():
            self.handle(event)
        self.draw(None if self.drag else self.reviewer.latest(self.puzzle))

    def handle(self, event: pygame.Event) -> None:
        match event.type:
            case pygame.MOUSEBUTTONDOWN if event.button <= pygame.BUTTON_RIGHT:  # not the wheel
                under = [picture_of(self.puzzle)[cell] for cell in self.cells(event.pos, event.pos)]
                erases = event.button == pygame.BUTTON_RIGHT or self.brush in under
                self.paint(event.pos, event.pos, 0 if erases else self.brush)
            case pygame.MOUSEMOTION if self.drag:
                self.paint(self.drag[0], event.pos, self.drag[1])
            case pygame.MOUSEBUTTONUP if self.drag:
                if self.puzzle.goal != self.history.current.goal:
                    self.history = self.history.push(self.puzzle)  # a whole drag is one step
                self.puzzle, self.drag = self.history.current, None
            case pygame.KEYDOWN if not self.drag:
                self.press(event.key, event.mod)
            case pygame.QUIT:
                self.is_open = not self.is_saved and self.note != UNSAVED
                self.note = UNSAVED

    def cells(self, start: Point, end: Point) -> set[Cell]:
        """Return the cells between two pixels. A quick pointer jumps over some."""
        steps = 1 + int(3 * math.dist(start, end) / self.scale)
        pixels = (pygame.Vector2(start).lerp(end, step / steps) for step in range(steps + 1))
        under = (self.layout.cell_at((x / self.scale, y / self.scale)) for x, y in pixels)
        return {cell for cell in under if cell is not None}

    def paint(self, start: Point, end: Point, color: int) -> None:
        picture = picture_of(self.puzzle)
        if cells := [cell for cell in self.cells(start, end) if picture[cell] != color]:
            self.puzzle = painted(self.puzzle, cells, color)
        self.drag, self.note = (end, color), ""

    def press(self, key: int, held: int) -> None:
        is_command = held & (pygame.KMOD_CTRL | pygame.KMOD_META)
        match key:
            case pygame.K_z if is_command and self.history.can_undo:
                self.history, self.note = self.history.undo(), ""
            case pygame.K_y if is_command and self.history.can_redo:
                self.history, self.note = self.history.redo(), ""
            case pygame.K_s if is_command:
                self.save(self.file.copy() if held & pygame.KMOD_SHIFT else self.file)
            case pygame.K_r if is_command:
                self.save(self.file, anyway=True)
            case pygame.K_TAB:
                self.brush = self.brush % (len(self.puzzle.palette) - 1) + 1
        self.puzzle = self.history.current

    def save(self, file: File, anyway: bool = False) -> None:
        try:
            if not anyway:
                file.check()
            file.save(self.puzzle)
        except (PuzzleError, OSError, UserWarning) as error:
            self.note = f"Not saved: {error}.\n\n{WAYS_OUT}"
        else:
            self.file, self.saved, self.note = file, self.puzzle, f"Saved {file.path}."

    def draw(self, review: Review | None) -> None:
        self.screen.fill("white")
        palette, scale = self.puzzle.palette, self.scale
        for cell, color in picture_of(self.puzzle).items():
            corners = [(x * scale, y * scale) for x, y in self.layout.outline(cell)]
            pygame.draw.polygon(self.screen, palette[color], corners)
            pygame.draw.polygon(self.screen, RULE, corners, width=1)
        for cell in self.puzzle.givens:
            self.dot(cell, RULE, 0.15)
        if review:
            for cell in review.stalled:
                self.dot(cell, "white", 0.26)  # so that it shows on any colour
                self.dot(cell, AMBIGUOUS if cell in review.ambiguous else STALLED, 0.2)
            for fix in best_fixes(review):
                self.dot(fix.cell, FIX, 0.4)
                self.dot(fix.cell, palette[fix.color], 0.22)
        self.panel(findings(review) if review else [("Reviewing...", INK)])
        pygame.display.set_caption(self.file.path.name + ("" if self.is_saved else " (not saved)"))
        pygame.display.flip()

    def dot(self, cell: Cell, color: str, radius: float) -> None:
        corners = self.layout.outline(cell)
        middle = sum(map(pygame.Vector2, corners), pygame.Vector2()) / len(corners)
        pygame.draw.circle(self.screen, color, middle * self.scale, radius * self.scale)

    def panel(self, sentences: Iterable[tuple[str, str]]) -> None:
        left, top = self.screen.get_width() - PANEL, 70
        swatch = pygame.draw.rect(self.screen, self.puzzle.palette[self.brush], (left, 24, 60, 28))
        pygame.draw.rect(self.screen, RULE, swatch, width=1)
        for words, color in [(HELP, INK), *sentences, (self.note, "#e0182d")]:
            text = self.font.render(words, True, color, wraplength=PANEL - 20)
            top = self.screen.blit(text, (left, top)).bottom + 18


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, help="a puzzle, or the name of a new one")
    parser.add_argument("--size", type=int, nargs=2, default=(15, 15), metavar=("WIDTH", "HEIGHT"))
    options = parser.parse_args()
    try:
        file = File(options.file)
        puzzle = file.open(Rectangle(width=options.size[0], height=options.size[1]))
    except (PuzzleError, OSError) as error:
        parser.exit(2, f"cannot open {options.file}: {error}\n")
    os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"  # or each new reviewer would print it
    editor, clock = Editor(file, puzzle), pygame.Clock()
    while editor.is_open:
        editor.frame()
        clock.tick(30)
    editor.reviewer.pool.terminate()


if __name__ == "__main__":
    main()
