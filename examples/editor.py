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
from typing import NamedTuple

import pygame

from cluegrid import History, Picture, Puzzle, PuzzleError, Rectangle, formats, nonogram, render

Cell = tuple[int, int]
Point = tuple[float, float]
Review = nonogram.Review[Cell]

TIMEOUTS = (0.3, 3, 60)  # seconds: a quick review first, and longer ones while it is incomplete
BOARD_SIZE = 720  # pixels
PANEL_WIDTH = 320  # pixels
SAMPLES_PER_CELL = 3  # along the path of a drag

INK = "#1f2430"
RULE = "#b4bac4"
AMBIGUOUS = "#f08c00"
STALLED = "#4dabf7"
FIX = "#13a85b"
NOTE = "#e0182d"

HELP = "Drag to paint or erase.\nTab: next colour\nCtrl+Z: undo    Ctrl+Y: redo\nCtrl+S: save"
WAYS_OUT = "Ctrl+Shift+S: save a copy in the current folder\nCtrl+R: replace the file anyway"
UNSAVED = "There are unsaved changes. Ctrl+S saves them, and closing again discards them."


class Reviewer:
    """Runs reviews in another process. A thread would share the GIL, and could not be stopped."""

    def __init__(self) -> None:
        self.pool = get_context("spawn").Pool(1)
        self.puzzle: Puzzle[Cell] | None = None
        self.review: Review | None = None
        self.job: AsyncResult[Review] | None = None
        self.timeouts: list[float] = []

    def latest(self, puzzle: Puzzle[Cell]) -> Review | None:
        """Return the best review of this puzzle so far, or None. This never waits."""
        if puzzle is not self.puzzle:
            self.switch_to(puzzle)
        if self.job and self.job.ready():
            self.review = self.job.get()
            self.job = None
        is_complete = self.review is not None and not self.review.unproven
        if not self.job and self.timeouts and not is_complete:
            options = {"timeout": self.timeouts.pop(0)}
            self.job = self.pool.apply_async(nonogram.review, [puzzle], options)
        return self.review

    def switch_to(self, puzzle: Puzzle[Cell]) -> None:
        """Forget the previous puzzle, and stop its review if that is still running."""
        if self.job and not self.job.ready():
            self.pool.terminate()
            self.pool = get_context("spawn").Pool(1)
        self.puzzle = puzzle
        self.review = None
        self.job = None
        self.timeouts = list(TIMEOUTS)


class File:
    """A puzzle's file, with checks that a save destroys nothing in it."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.last_content = self.content()  # as the editor last read or wrote it
        self.is_written_by_us = False

    def content(self) -> bytes | None:
        return self.path.read_bytes() if self.path.exists() else None

    def open(self, board: Rectangle) -> Puzzle[Cell]:
        """Return the file's puzzle with a picture as its goal. A new file gets a blank `board`."""
        if self.last_content is None:
            formats.check_format(self.path, topology=board)
            formats.check_writable(self.path)
            return Puzzle.from_picture(Picture.from_cells(board, ()))
        puzzle = formats.read(self.path)
        picture = puzzle.goal or nonogram.solve(puzzle, timeout=30)
        if picture is None:
            raise PuzzleError("its clues have no solution, so there is no picture")
        return Puzzle.from_picture(picture, givens=puzzle.givens, metadata=puzzle.metadata)

    def check(self) -> None:
        """Raise `PuzzleError` if the file holds more than the puzzle that was opened."""
        if self.content() not in (None, self.last_content):
            raise PuzzleError(f"another program has changed {self.path}")
        if self.path.exists() and not self.is_written_by_us:
            formats.check_rewrite(self.path)  # a save would lose comments, for example

    def save(self, puzzle: Puzzle[Cell]) -> None:
        with warnings.catch_warnings(action="error", category=UserWarning):
            formats.write(puzzle, self.path)  # this warns if the format cannot hold everything
        self.last_content = self.content()
        self.is_written_by_us = True

    def copy(self) -> "File":
        """Return a new file in the current folder. JSON holds any puzzle."""
        paths = (Path(f"{self.path.stem}-{number}.json") for number in count(2))
        return File(next(path for path in paths if not path.exists()))


def painted(puzzle: Puzzle[Cell], cells: Iterable[Cell], color: int) -> Puzzle[Cell]:
    """Return the puzzle of a picture in which these cells have a new colour."""
    colors = {**picture_of(puzzle), **dict.fromkeys(cells, color)}
    picture = Picture.from_cells(puzzle.topology, colors, palette=puzzle.palette)
    givens = {cell: picture[cell] for cell in puzzle.givens}
    return Puzzle.from_picture(picture, givens=givens, metadata=puzzle.metadata)


def picture_of(puzzle: Puzzle[Cell]) -> Picture[Cell]:
    assert puzzle.goal is not None, "the editor makes each of its puzzles from a picture"
    return puzzle.goal


def best_fixes(review: Review) -> list[nonogram.Fix[Cell]]:
    """Return the fixes that leave the fewest cells stalled."""
    return [fix for fix in review.fixes if fix.stalled == review.fixes[0].stalled]


def findings(review: Review) -> Iterator[tuple[str, str]]:
    """Yield the review as sentences, each with the colour of its marks on the board."""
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
    if review.fixes:
        left = review.fixes[0].stalled
        yield f"Give any one cell the colour in its green ring, to leave {left}.", FIX
    if review.unproven:
        yield f"Not fully worked out: {', '.join(review.unproven)}.", INK


class Drag(NamedTuple):
    """A drag of the mouse: where the pointer last was, and the colour that it paints."""

    position: Point
    color: int


class Editor:
    """A window with the picture on the left, and its review on the right."""

    def __init__(self, file: File, puzzle: Puzzle[Cell]) -> None:
        self.file = file
        self.history = History(puzzle)
        self.reviewer = Reviewer()
        self.puzzle = puzzle  # during a drag, this is ahead of the history
        self.saved = puzzle
        self.brush = 1  # the colour to paint with
        self.note = ""  # a message at the foot of the panel
        self.is_open = True
        self.drag: Drag | None = None
        # Lay out a blank puzzle, since growing clues would move the cells under the pointer.
        self.layout = render.Layout(painted(puzzle, puzzle.topology.cells(), 0))
        pygame.display.init()
        pygame.font.init()
        self.screen = pygame.display.set_mode(
            (BOARD_SIZE + PANEL_WIDTH, BOARD_SIZE), pygame.RESIZABLE
        )
        self.font = pygame.font.Font(None, 24)

    @property
    def scale(self) -> float:
        """The width of a cell, in pixels."""
        width, height = self.screen.get_size()
        to_fit_across = (width - PANEL_WIDTH) / self.layout.width
        to_fit_down = height / self.layout.height
        return max(min(to_fit_across, to_fit_down), 1)

    @property
    def is_saved(self) -> bool:
        return self.puzzle.goal == self.saved.goal

    def frame(self) -> None:
        """Handle the waiting events, and draw the window once."""
        for event in pygame.event.get():
            self.handle(event)
        review = None if self.drag else self.reviewer.latest(self.puzzle)
        self.draw(review)

    def handle(self, event: pygame.Event) -> None:
        match event.type:
            case pygame.MOUSEBUTTONDOWN if event.button <= pygame.BUTTON_RIGHT:  # not the wheel
                self.start_drag(event.pos, event.button)
            case pygame.MOUSEMOTION if self.drag:
                self.paint(self.drag.position, event.pos, self.drag.color)
            case pygame.MOUSEBUTTONUP if self.drag:
                self.end_drag()
            case pygame.KEYDOWN if not self.drag:
                self.press(event.key, event.mod)
            case pygame.QUIT:
                was_warned = self.note == UNSAVED
                if self.is_saved or was_warned:
                    self.is_open = False
                self.note = UNSAVED

    def start_drag(self, position: Point, button: int) -> None:
        """Begin to paint. The right button erases, and so does a press on the brush's colour."""
        picture = picture_of(self.puzzle)
        colors_under = [picture[cell] for cell in self.cells_between(position, position)]
        erases = button == pygame.BUTTON_RIGHT or self.brush in colors_under
        self.paint(position, position, 0 if erases else self.brush)

    def end_drag(self) -> None:
        if self.puzzle.goal != self.history.current.goal:
            self.history = self.history.push(self.puzzle)  # a whole drag is one step to undo
        self.puzzle = self.history.current
        self.drag = None

    def cells_between(self, start: Point, end: Point) -> set[Cell]:
        """Return the cells on the way between two pixels, since a quick pointer jumps over some."""
        steps = 1 + int(SAMPLES_PER_CELL * math.dist(start, end) / self.scale)
        cells = set()
        for step in range(steps + 1):
            x, y = pygame.Vector2(start).lerp(end, step / steps)
            cell = self.layout.cell_at((x / self.scale, y / self.scale))
            if cell is not None:
                cells.add(cell)
        return cells

    def paint(self, start: Point, end: Point, color: int) -> None:
        picture = picture_of(self.puzzle)
        cells = [cell for cell in self.cells_between(start, end) if picture[cell] != color]
        if cells:
            self.puzzle = painted(self.puzzle, cells, color)
        self.drag = Drag(end, color)
        self.note = ""

    def press(self, key: int, modifiers: int) -> None:
        is_command = modifiers & (pygame.KMOD_CTRL | pygame.KMOD_META)
        match key:
            case pygame.K_z if is_command and self.history.can_undo:
                self.history = self.history.undo()
                self.note = ""
            case pygame.K_y if is_command and self.history.can_redo:
                self.history = self.history.redo()
                self.note = ""
            case pygame.K_s if is_command and modifiers & pygame.KMOD_SHIFT:
                self.save(self.file.copy())
            case pygame.K_s if is_command:
                self.save(self.file)
            case pygame.K_r if is_command:
                self.save(self.file, anyway=True)
            case pygame.K_TAB:
                last_color = len(self.puzzle.palette) - 1
                self.brush = self.brush + 1 if self.brush < last_color else 1
        self.puzzle = self.history.current

    def save(self, file: File, anyway: bool = False) -> None:
        try:
            if not anyway:
                file.check()
            file.save(self.puzzle)
        except (PuzzleError, OSError, UserWarning) as error:
            self.note = f"Not saved: {error}.\n\n{WAYS_OUT}"
        else:
            self.file = file
            self.saved = self.puzzle
            self.note = f"Saved {file.path}."

    def draw(self, review: Review | None) -> None:
        self.screen.fill("white")
        palette = self.puzzle.palette
        scale = self.scale
        for cell, color in picture_of(self.puzzle).items():
            corners = [(x * scale, y * scale) for x, y in self.layout.outline(cell)]
            pygame.draw.polygon(self.screen, palette[color], corners)
            pygame.draw.polygon(self.screen, RULE, corners, width=1)
        for cell in self.puzzle.givens:
            self.draw_dot(cell, RULE, 0.15)
        if review:
            for cell in review.stalled:
                self.draw_dot(cell, "white", 0.26)  # a rim, so that the dot shows on any colour
                self.draw_dot(cell, AMBIGUOUS if cell in review.ambiguous else STALLED, 0.2)
            for fix in best_fixes(review):
                self.draw_dot(fix.cell, FIX, 0.4)
                self.draw_dot(fix.cell, palette[fix.color], 0.22)
        self.draw_panel(findings(review) if review else [("Reviewing...", INK)])
        name = self.file.path.name
        pygame.display.set_caption(name if self.is_saved else f"{name} (not saved)")
        pygame.display.flip()

    def draw_dot(self, cell: Cell, color: str, radius: float) -> None:
        """Draw a dot in the middle of a cell. The radius is in cells."""
        corners = self.layout.outline(cell)
        middle = sum(map(pygame.Vector2, corners), pygame.Vector2()) / len(corners)
        pygame.draw.circle(self.screen, color, middle * self.scale, radius * self.scale)

    def draw_panel(self, sentences: Iterable[tuple[str, str]]) -> None:
        left = self.screen.get_width() - PANEL_WIDTH
        swatch = pygame.draw.rect(self.screen, self.puzzle.palette[self.brush], (left, 24, 60, 28))
        pygame.draw.rect(self.screen, RULE, swatch, width=1)
        top = swatch.bottom + 18
        for words, color in [(HELP, INK), *sentences, (self.note, NOTE)]:
            text = self.font.render(words, True, color, wraplength=PANEL_WIDTH - 20)
            top = self.screen.blit(text, (left, top)).bottom + 18


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, help="a puzzle, or the name of a new one")
    parser.add_argument("--size", type=int, nargs=2, default=(15, 15), metavar=("WIDTH", "HEIGHT"))
    options = parser.parse_args()
    width, height = options.size
    try:
        file = File(options.file)
        puzzle = file.open(Rectangle(width=width, height=height))
    except (PuzzleError, OSError) as error:
        parser.exit(2, f"cannot open {options.file}: {error}\n")
    os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"  # or each new process would print a greeting
    editor = Editor(file, puzzle)
    clock = pygame.Clock()
    while editor.is_open:
        editor.frame()
        clock.tick(30)
    editor.reviewer.pool.terminate()


if __name__ == "__main__":
    main()
