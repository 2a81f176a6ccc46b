"""A game of minesweeper, as an immutable snapshot. Its layout is a byte a cell, 1 for a mine."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import compress
from typing import Any, Generic, Self

import attrs

from cluegrid._core.cells import C, D, Pair
from cluegrid._core.checks import equal_rows, expect, whole_number
from cluegrid._core.deadline import NEVER, Deadline
from cluegrid._core.persistent import Draft
from cluegrid._core.random import Seed, rng_from, scatter
from cluegrid._core.status import Status
from cluegrid._kernel import twinned
from cluegrid.errors import IllegalMoveError, InvalidPuzzleError
from cluegrid.minesweeper._model.rules import Rules
from cluegrid.minesweeper._model.view import FLAG, HIDDEN, MINE, ZERO, Cover, View
from cluegrid.minesweeper._play.move import Action, Move
from cluegrid.minesweeper._play.restore import restored_field
from cluegrid.minesweeper._solve.layouts import drawn_layout
from cluegrid.topology import Rectangle, Topology
from cluegrid.topology._internal import Drawn, Numbering, Offsets, numbering_of


@attrs.frozen(repr=False)
class Minefield(Drawn, Generic[C]):
    """One moment of a game. A move returns the next snapshot and leaves this one as it is.

    Start with `Minefield.random`, `from_mines`, `from_rows` or `from_view`. Every move raises
    `UnknownCellError` for a cell that is not on the board, and `IllegalMoveError` once the game
    is over.

    >>> from cluegrid import Rectangle
    >>> field = Minefield.from_mines(Rectangle(width=4, height=2), [(0, 3)])
    >>> print(field.reveal((0, 0)).flag((0, 3)))
    001F
    001.

    Attributes:
        view: What the player sees.
        rules: The rules of this game.
    """

    view: View[C]
    rules: Rules
    _layout: bytes
    # Counters, so that no move has to scan the board.
    _revealed: int = 0
    _exploded: int = 0
    _flags: int = 0
    _right_flags: int = 0

    @classmethod
    def random(
        cls: "type[Minefield[Any]]",
        topology: Topology[D],
        *,
        mines: int,
        seed: Seed = None,
        safe: Iterable[D] = (),
        rules: Rules = Rules.CLASSIC,
    ) -> "Minefield[D]":
        """Start a game in which every layout that spares the `safe` cells is equally likely.

        The same `seed` gives the same layout on every machine.

        Raises:
            InvalidPuzzleError: The mines leave no cell free, or the topology breaks a law.
            UnknownCellError: A safe cell is not on the board.
        """
        board = numbering_of(topology)
        return cls._untouched(board, random_layout(board, mines, safe, seed), rules)

    @classmethod
    def from_mines(
        cls: "type[Minefield[Any]]",
        topology: Topology[D],
        cells: Iterable[D],
        *,
        rules: Rules = Rules.CLASSIC,
    ) -> "Minefield[D]":
        """Start a game with a mine on each of `cells`.

        Raises:
            InvalidPuzzleError: The mines leave no cell free, or the topology breaks a law.
            UnknownCellError: A cell is not on the board.
        """
        board = numbering_of(topology)
        return cls._untouched(board, chosen_layout(board, cells), rules)

    @classmethod
    def from_rows(
        cls: "type[Minefield[Any]]", rows: Iterable[str], *, rules: Rules = Rules.CLASSIC
    ) -> "Minefield[Pair]":
        """Start a game on a typed layout. `*` is a mine, and `.`, a space or its number is none.

        Raises:
            InvalidPuzzleError: The rows differ in length, or hold another sign or a wrong number;
                or the mines leave no cell free.
        """
        grid = equal_rows(rows)
        board = Rectangle(width=len(grid[0]), height=len(grid))
        signs = {(row, at): sign for row, own in enumerate(grid) for at, sign in enumerate(own)}
        mines = {cell for cell, sign in signs.items() if sign == "*"}
        for (row, at), sign in signs.items():
            if sign not in ("*", ".", " "):
                count = len(mines.intersection(board.neighbors((row, at))))
                if sign != str(count):
                    raise InvalidPuzzleError(
                        f"row {row + 1}, column {at + 1} holds {sign!r}; a mine is '*', and a safe "
                        f"cell '.' or its number, which there is {count}"
                    )
        return cls.from_mines(board, mines, rules=rules)

    @classmethod
    def from_view(
        cls: "type[Minefield[Any]]",
        view: View[D],
        *,
        safe: Iterable[D] = (),
        mined: Iterable[D] = (),
        seed: Seed = None,
        rules: Rules = Rules.CLASSIC,
        timeout: float | None = None,
    ) -> "Minefield[D]":
        """Return a game with this view. Its layout is drawn uniformly from those that fit.

        >>> view = View.from_rows([".1."], mines=1)
        >>> Minefield.from_view(view, safe=[(0, 0)]).mine_cells()
        frozenset({(0, 2)})

        Args:
            view: What the player is to see. Flags stay, and say nothing of the mines.
            safe: Cells that must hold no mine.
            mined: Cells that must hold one.
            seed: Makes the layout repeatable.
            rules: The rules of the game.
            timeout: The seconds after which to give up.

        Raises:
            InvalidPuzzleError: No layout fits, or no play under the rules leads to the view.
            BudgetExceededError: The position is too wide to count, or the time ran out.
            UnknownCellError: A cell is not on the board.
        """
        layout = drawn_layout(view, safe, mined, rng_from(seed), Deadline(timeout))
        _check_room(view._board, view.mines, free=0)
        codes = ((index, code) for index, code in enumerate(view._codes) if code != HIDDEN)
        covers = {index: Cover.FLAG if code == FLAG else None for index, code in codes}
        return restored_field(cls._untouched(view._board, layout, rules), covers)

    @classmethod
    def _untouched(cls, board: Numbering[C], layout: bytes, rules: Rules) -> Self:
        expect(rules, Rules, "rules")
        board.check_neighbors()
        return cls(View._untouched(board, layout.count(1)), rules, layout)

    @property
    def topology(self) -> Topology[C]:
        """The board."""
        return self.view.topology

    @property
    def status(self) -> Status:
        """Whether the game goes on, is won, or is lost."""
        mines = self.view.mines
        if self._exploded:
            return Status.LOST
        if self._revealed == len(self._layout) - mines:
            return Status.WON
        if self.rules.win_by_flags and 0 < mines == self._flags == self._right_flags:
            return Status.WON
        return Status.PLAYING

    @property
    def flags_left(self) -> int:
        """The mines not revealed, less the flags. Only unlimited flags take it below 0."""
        left = self.view.mines - self._exploded - self._flags
        return max(left, 0) if self.rules.limit_flags else left

    @property
    def revealed(self) -> int:
        """How many safe cells are open."""
        return self._revealed

    def mine_cells(self) -> frozenset[C]:
        """Return where the mines are, which the player should not see before the end."""
        indices = compress(range(len(self._layout)), self._layout)
        return frozenset(map(self.view._board.cell, indices))

    def changes_since(self, earlier: "Minefield[C]") -> Mapping[C, int | Cover]:
        """Return what each cell shows now that showed something else in `earlier`.

        Between snapshots of one game, the cost follows the changes and not the board.

        Raises:
            InvalidPuzzleError: `earlier` is on another board.
        """
        expect(earlier, Minefield, "earlier")
        return self.view._changes_since(earlier.view)

    def play(self, move: Move[C]) -> Self:
        """Make a move: `reveal`, `flag`, `unflag` or `chord`, as its action says.

        Raises:
            IllegalMoveError: The move is not among `legal_moves`.
        """
        expect(move, Move, "move")
        later: Self = getattr(self, move.action)(move.cell)
        return later

    def legal_moves(self) -> Iterator[Move[C]]:
        """Yield exactly the moves that `play` accepts, in board order. A finished game has none.

        They follow from what the player sees, and include chords that have nothing left to reveal.
        """
        if self.status is not Status.PLAYING:
            return
        board, codes = self.view._board, list(self.view._codes)
        for index, code in enumerate(codes):
            if code == HIDDEN:
                yield Move(Action.REVEAL, board.cell(index))
                if self._has_flag:
                    yield Move(Action.FLAG, board.cell(index))
            elif code == FLAG:
                yield Move(Action.UNFLAG, board.cell(index))
            elif [codes[other] for other in board.neighbors(index)].count(FLAG) == code - ZERO:
                yield Move(Action.CHORD, board.cell(index))

    def reveal(self, cell: C) -> Self:
        """Open a cell. A mine loses the game.

        Raises:
            IllegalMoveError: The cell is flagged or already revealed.
        """
        return self._opened([self._hidden(cell, "reveal")])

    def flag(self, cell: C) -> Self:
        """Put a flag on a cell.

        Raises:
            IllegalMoveError: The cell is flagged or revealed, or the rules leave no flag.
        """
        index = self._hidden(cell, "flag")
        if not self._has_flag:
            raise IllegalMoveError(f"cannot flag {cell!r}: no flag is left")
        return self._reflagged(index, FLAG, +1)

    def unflag(self, cell: C) -> Self:
        """Take a flag back.

        Raises:
            IllegalMoveError: The cell has no flag.
        """
        index = self._playable(cell, "unflag")
        if self.view._codes[index] != FLAG:
            raise IllegalMoveError(f"cannot unflag {cell!r}: it has no flag")
        return self._reflagged(index, HIDDEN, -1)

    def chord(self, cell: C) -> Self:
        """Reveal all unflagged neighbours of a number. If a flag was wrong, that loses.

        Raises:
            IllegalMoveError: The cell shows no number, or has another count of flags around it.
        """
        index, codes = self._playable(cell, "chord"), self.view._codes
        if codes[index] < ZERO:
            raise IllegalMoveError(f"cannot chord {cell!r}: it shows no number")
        around = self.view._board.neighbors(index)
        shown = codes[index] - ZERO
        flags = sum(codes[other] == FLAG for other in around)
        if flags != shown:
            raise IllegalMoveError(
                f"cannot chord {cell!r}: it shows {shown}, but the flags around it are {flags}"
            )
        return self._opened([other for other in around if codes[other] == HIDDEN])

    def reshuffled(self, *, safe: Iterable[C] = (), seed: Seed = None) -> Self:
        """Lay the mines anew, sparing the `safe` cells. Flags stay where they are.

        Raises:
            IllegalMoveError: A cell has been revealed.
            InvalidPuzzleError: The mines do not fit beside the safe cells.
            UnknownCellError: A safe cell is not on the board.
        """
        self._check_unopened("reshuffle")
        return self._relaid(random_layout(self.view._board, self.view.mines, safe, seed))

    def _check_unopened(self, move: str) -> None:
        self._check_playing(move)
        if self._revealed:
            raise IllegalMoveError(f"cannot {move}: a cell has been revealed")

    def _relaid(self, layout: bytes) -> Self:
        under_mines = compress(self.view._codes, layout)
        right_flags = sum(code == FLAG for code in under_mines)
        return attrs.evolve(self, layout=layout, right_flags=right_flags)

    @property
    def _has_flag(self) -> bool:
        return not self.rules.limit_flags or self.flags_left > 0

    def _check_playing(self, move: str) -> None:
        if self.status is not Status.PLAYING:
            raise IllegalMoveError(f"cannot {move}: the game is already {self.status.value}")

    def _playable(self, cell: C, move: str) -> int:
        index = self.view._board.index(cell)
        self._check_playing(move)
        return index

    def _hidden(self, cell: C, move: str) -> int:
        index = self._playable(cell, move)
        code = self.view._codes[index]
        if code != HIDDEN:
            state = "flagged" if code == FLAG else "already revealed"
            raise IllegalMoveError(f"cannot {move} {cell!r}: it is {state}")
        return index

    def _reflagged(self, index: int, code: int, change: int) -> Self:
        return attrs.evolve(
            self,
            view=self.view._updated({index: code}),
            flags=self._flags + change,
            right_flags=self._right_flags + change * self._layout[index],
        )

    def _opened(self, indices: Sequence[int]) -> Self:
        """Reveal hidden cells and all that they cascade to, in one write."""
        view, layout, draft = self.view, self._layout, Draft(self.view._codes)
        safe = [index for index in indices if not layout[index]]
        for index in set(indices).difference(safe):
            draft[index] = MINE
        opened = cascade(safe, layout, view._board.offsets, draft, self.rules.cascade)
        return type(self)(
            type(view)(view._board, draft.done(), view.mines),
            self.rules,
            layout,
            self._revealed + opened,
            len(indices) - len(safe),
            self._flags,
            self._right_flags,
        )

    def __repr__(self) -> str:
        return f"<Minefield on {self.topology!r}, mines={self.view.mines}, {self.status.value}>"


@twinned
def cascade(starts: list[int], layout: bytes, offsets: Offsets, draft: Draft, spreads: bool) -> int:
    """Write the numbers of some hidden safe cells, and of all that zeros spread to. Count them."""
    opened, seen = list(starts), set(starts)
    for index in opened:  # which grows
        around = offsets.neighbors(index)
        count = sum(map(layout.__getitem__, around))
        draft[index] = ZERO + count
        if count == 0 and spreads:
            for other in around:
                if other not in seen:
                    seen.add(other)
                    if draft.before[other] == HIDDEN:
                        opened.append(other)
    return len(opened)


def view_of(position: View[C] | Minefield[C]) -> View[C]:
    if not isinstance(position, View | Minefield):
        raise TypeError(f"expected a View or a Minefield, not a {type(position).__name__}")
    return position.view if isinstance(position, Minefield) else position


def random_layout(
    board: Numbering[C], mines: int, safe: Iterable[C], seed: Seed, deadline: Deadline = NEVER
) -> bytes:
    spared = sorted(set(map(board.index, safe)))
    mines = whole_number(mines, "mines")
    _check_room(board, mines, free=len(spared))
    drawn = scatter(mines, board.size - len(spared), rng_from(seed), deadline)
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
