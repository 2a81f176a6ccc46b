"""A puzzle as a PNG of its picture, which the commands read and write."""

import io
import warnings
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from cluegrid import BudgetExceededError, FormatError, Picture, Puzzle, formats, nonogram
from cluegrid._cli.options import Cell, plain_text

_SECONDS_TO_SOLVE = 10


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


def write(puzzles: Sequence[Puzzle[Cell]], file: str | Path) -> None:
    formats.write_file(encoded(puzzles, str(file)), file)
    kept = ("title", Path(file).stem.casefold())
    credits = puzzles[0].metadata.items()
    if dropped := [key for key, text in credits if (key, text.casefold()) != kept]:
        warnings.warn(f"{file} holds the picture, but no {', '.join(dropped)}", stacklevel=1)


def encoded(puzzles: Sequence[Puzzle[Cell]], file: str) -> bytes:
    from cluegrid import image  # late, as it needs an extra

    content = io.BytesIO()
    try:
        image.write(_picture_of(puzzles), content)
    except FormatError as error:
        raise FormatError(error.reason, file=file) from None
    return content.getvalue()


def _picture_of(puzzles: Sequence[Puzzle[Cell]]) -> Picture[Cell]:
    puzzle, *others = puzzles
    if others:
        raise FormatError(f"a PNG holds one picture, not {len(puzzles)}")
    if puzzle.givens:
        raise FormatError("a PNG cannot hold given cells")
    try:
        # Any solution has the puzzle's clues, so any will do.
        picture = puzzle.goal or nonogram.solve(puzzle, timeout=_SECONDS_TO_SOLVE)
    except BudgetExceededError:
        fault = f"none was found in {_SECONDS_TO_SOLVE} seconds"
        raise FormatError(f"a PNG holds only a solution, and {fault}") from None
    if picture is None:
        raise FormatError("the puzzle has no solution, so it has no picture")
    return picture
