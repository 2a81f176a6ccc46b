"""A pack of puzzles that rise in size and level, from a folder of images. It needs `image`."""

import sys
from html import escape
from pathlib import Path

from cluegrid import BudgetExceededError, Puzzle, PuzzleError, formats, image, nonogram, render

Cell = tuple[int, int]

SUFFIXES = {".gif", ".jpeg", ".jpg", ".png", ".webp"}
FIRST_SIDE, LAST_SIDE = 15, 25
FIRST_LEVEL, LAST_LEVEL = 1, 5
STYLE = "figure { display: inline-block } svg { width: 12em; height: 12em }"


def stage(path: Path, progress: float, least_level: int) -> Puzzle[Cell]:
    """Make the puzzle for a place in the campaign, from 0 at the start to 1 at the end."""
    side = round(FIRST_SIDE + progress * (LAST_SIDE - FIRST_SIDE))
    level = round(FIRST_LEVEL + progress * (LAST_LEVEL - FIRST_LEVEL))
    picture = image.read(path, width=side, height=side, colors=3)
    while True:
        draft = Puzzle.from_picture(picture, metadata={"title": f"{path.stem}, level {level}"})
        try:
            return nonogram.repair(draft, level=level, seed=1).puzzle
        except BudgetExceededError:  # a solid picture may be too easy for its place
            if level == least_level:
                raise
            level -= 1


def sheet(puzzles: list[Puzzle[Cell]]) -> str:
    """Return a web page that shows each puzzle's picture above its title."""
    page = f'<!doctype html><meta charset="utf-8"><title>Campaign</title><style>{STYLE}</style>'
    for puzzle in puzzles:
        assert puzzle.goal is not None
        caption = f"<figcaption>{escape(puzzle.metadata['title'])}</figcaption>"
        page += f"<figure>{render.svg(puzzle.goal)}{caption}</figure>"
    return page


def main(folder: Path) -> None:
    paths = sorted(path for path in folder.iterdir() if path.suffix.lower() in SUFFIXES)
    puzzles: list[Puzzle[Cell]] = []
    for place, path in enumerate(paths):
        progress = place / max(len(paths) - 1, 1)
        least_level = nonogram.grade(puzzles[-1]).level if puzzles else FIRST_LEVEL
        try:
            puzzles.append(stage(path, progress, least_level))
        except PuzzleError as error:
            print(f"Left out {path.name}: {error}")
    if not puzzles:
        sys.exit(f"No image in {folder} made a puzzle.")
    formats.write(puzzles, "campaign.xml")
    Path("campaign.html").write_text(sheet(puzzles), encoding="utf-8")
    print(f"Wrote {len(puzzles)} puzzles to campaign.xml, and their pictures to campaign.html.")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).parent)
