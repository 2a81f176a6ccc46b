"""Where the mines lie: a byte for each cell, 1 for a mine."""

from collections.abc import Iterable

from cluegrid._core.cells import C
from cluegrid._core.checks import whole_number
from cluegrid._core.deadline import Deadline
from cluegrid._core.random import Seed, generator, scatter
from cluegrid.errors import InvalidPuzzleError
from cluegrid.topology._internal import Numbering


def random_layout(
    board: Numbering[C], mines: int, safe: Iterable[C], seed: Seed, deadline: Deadline | None = None
) -> bytes:
    spared = sorted(set(map(board.index, safe)))
    mines = whole_number(mines, "mines")
    _check_room(board, mines, free=len(spared))
    drawn = scatter(mines, board.size - len(spared), generator(seed), deadline)
    # Cut the drawn cells where each spared one belongs, and join them with a free cell.
    cuts = [index - before for before, index in enumerate(spared)]
    spans = zip([0, *cuts], [*cuts, len(drawn)], strict=True)
    return b"\0".join(drawn[start:stop] for start, stop in spans)


def chosen_layout(board: Numbering[C], cells: Iterable[C]) -> bytes:
    layout = bytearray(board.size)
    for cell in cells:
        layout[board.index(cell)] = 1
    _check_room(board, layout.count(1), free=0)
    return bytes(layout)


def _check_room(board: Numbering[C], mines: int, *, free: int) -> None:
    free = max(free, 1)  # with no free cell there is no game
    if mines > board.size - free:
        raise InvalidPuzzleError(
            f"too many mines: {mines} on {board.size} cells, of which {free} must stay free"
        )
