"""A puzzle as a PNG of its picture, which any command reads and writes."""

import warnings
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from cluegrid import FormatError, Puzzle, nonogram
from cluegrid._apps._options import Cell, plain_text


def is_named_png(file: str) -> bool:
    return Path(file).suffix.lower() == ".png"


def is_png(file: str) -> bool:
    if is_named_png(file):
        with suppress(OSError), Path(file).open("rb") as content:
            return content.read(4) == b"\x89PNG"
    return False


def title_of(file: str) -> str:
    return plain_text(Path(file).stem)


def read(file: str) -> Puzzle[Cell]:
    from cluegrid import image  # late, as it needs an extra

    # Ink is ink, even if it frames the picture and an editor has dropped the file's note.
    return Puzzle.from_picture(image.read(file, invert=False), metadata={"title": title_of(file)})


def expect(file: str, puzzles: int, *, givens: bool = False) -> None:
    if puzzles > 1:
        raise FormatError(f"a PNG holds one picture, not {puzzles}", file=file)
    if givens:
        raise FormatError("a PNG cannot hold given cells", file=file)


def write(puzzles: Sequence[Puzzle[Cell]], file: str | Path) -> None:
    from cluegrid import image  # late, as it needs an extra

    puzzle = puzzles[0]
    expect(str(file), len(puzzles), givens=bool(puzzle.givens))
    # Any solution has the puzzle's clues, so any will do.
    picture = puzzle.goal or nonogram.solve(puzzle)
    if picture is None:
        raise FormatError("the puzzle has no solution, so it has no picture", file=str(file))
    image.write(picture, file)
    kept = ("title", Path(file).stem.casefold())
    if dropped := [key for key, text in puzzle.metadata.items() if (key, text.casefold()) != kept]:
        warnings.warn(f"{file} holds the picture, but no {', '.join(dropped)}", stacklevel=1)
