"""A game of minesweeper, as an immutable snapshot."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import compress
from typing import Any, Generic, Self

import attrs

from cluegrid._core.cells import C, D, Pair
from cluegrid._core.checks import equal_rows, expect, whole_number, wrong_type
from cluegrid._core.deadline import Deadline
from cluegrid._core.persistent import Draft
from cluegrid._core.random import Seed, rng_from
from cluegrid._core.status import Status
from cluegrid._core.words import counted
from cluegrid._kernel import twinned
from cluegrid.errors import IllegalMoveError
from cluegrid.minesweeper._model.rules import Rules
from cluegrid.minesweeper._model.step import Step
from cluegrid.minesweeper._model.view import FLAG, HIDDEN, MINE, ZERO, Cover, View
from cluegrid.minesweeper._play.layout import chosen_layout, count_mines, parse_mines, random_layout
from cluegrid.minesweeper._play.move import Action, Move
from cluegrid.minesweeper._play.restore import restored_field
from cluegrid.minesweeper._solve.layouts import draw_mines
from cluegrid.topology import Rectangle, Topology
from cluegrid.topology._internal import Drawn, Numbering, Offsets, numbering_of


@attrs.frozen(repr=False)
class Minefield(Drawn, Generic[C]):
    """One moment of a minesweeper game. A move returns a new snapshot, and leaves this one as is.

    Start a game with `Minefield.random`, `from_mines`, `from_rows` or `from_view`.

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
    _layout: bytes  # 1 for each mine, and 0 for each safe cell
    # These counters save a move from scanning the board.
    _revealed: int = 0  # safe cells that are revealed
    _exploded: int = 0  # mines that are revealed
    _flags: int = 0
    _right_flags: int = 0  # flags that are on mines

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
        """Start a game with random mines. Every layout that spares `safe` is equally likely.

        >>> from cluegrid import Rectangle
        >>> field = Minefield.random(Rectangle(width=9, height=9), mines=10, safe=[(4, 4)])
        >>> len(field.mine_cells()), (4, 4) in field.mine_cells()
        (10, False)

        Args:
            topology: The board.
            mines: The number of mines.
            seed: An integer or a `random.Random`. The same seed gives the same layout on every
                machine. None gives a new layout each time.
            safe: The cells that must hold no mine.
            rules: The rules of the game.

        Returns:
            A game in which every cell is hidden.

        Raises:
            InvalidPuzzleError: `mines` is negative or no integer, the mines leave no cell free or
                do not fit beside the safe cells, or the board breaks the rules of `Topology`.
            UnknownCellError: A safe cell is not on the board.
        """
        board = numbering_of(topology)
        safe_indices = board.indices(safe, "safe")
        mines = whole_number(mines, "mines")
        layout = random_layout(board, mines, safe_indices, rng_from(seed))
        return cls._new_game(board, layout, rules)

    @classmethod
    def from_mines(
        cls: "type[Minefield[Any]]",
        topology: Topology[D],
        cells: Iterable[D],
        *,
        rules: Rules = Rules.CLASSIC,
    ) -> "Minefield[D]":
        """Start a game with mines on the given cells.

        >>> from cluegrid import Hexagon
        >>> Minefield.from_mines(Hexagon(1), [(0, 1), (1, 0)]).reveal((0, 0)).view[0, 0]
        2

        Args:
            topology: The board.
            cells: The cells that hold a mine. A cell that is listed twice holds one mine.
            rules: The rules of the game.

        Returns:
            A game in which every cell is hidden.

        Raises:
            InvalidPuzzleError: The mines leave no cell free, or the board breaks the rules of
                `Topology`.
            UnknownCellError: One of the cells is not on the board.
        """
        board = numbering_of(topology)
        layout = chosen_layout(board, board.indices(cells, "cells"))
        return cls._new_game(board, layout, rules)

    @classmethod
    def from_rows(
        cls: "type[Minefield[Any]]", rows: Iterable[str], *, rules: Rules = Rules.CLASSIC
    ) -> "Minefield[Pair]":
        """Start a game on a rectangle whose mines are typed as rows of text.

        >>> Minefield.from_rows(["..*", "..."]).mine_cells()
        frozenset({(0, 2)})

        Args:
            rows: The rows, from the top. A mine is `*`. A safe cell is `.`, a space, or the number
                of mines that it touches.
            rules: The rules of the game.

        Returns:
            A game on a `Rectangle`, in which every cell is hidden.

        Raises:
            InvalidPuzzleError: There are no cells, the rows differ in length, a row holds a wrong
                number or any other sign, or the mines leave no cell free.
        """
        grid = equal_rows(rows)
        board = Rectangle(width=len(grid[0]), height=len(grid))
        return cls.from_mines(board, parse_mines(grid, board), rules=rules)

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
        """Make a game that shows a given view. Every layout that fits the view is equally likely.

        >>> view = View.from_rows([".1."], mines=1)
        >>> Minefield.from_view(view, safe=[(0, 0)]).mine_cells()
        frozenset({(0, 2)})

        Args:
            view: What the player is to see. Its flags are kept, but have no effect on the layout.
            safe: The cells that must hold no mine.
            mined: The cells that must hold a mine.
            seed: An integer or a `random.Random`, which makes the layout repeatable. None gives a
                new layout each time.
            rules: The rules of the game.
            timeout: The seconds after which to give up, or None for no limit.

        Returns:
            A game whose `view` equals the given view.

        Raises:
            InvalidPuzzleError: No layout fits the view, `safe` and `mined`; the mines leave no cell
                free; or no play under these rules leads to the view.
            BudgetExceededError: The time ran out, or counting the layouts needs too much memory.
            UnknownCellError: A cell of `safe` or `mined` is not on the board.
            ValueError: `timeout` is negative.
        """
        expect(view, View, "view")
        board = view._board
        mines = draw_mines(
            view,
            safe=board.indices(safe, "safe"),
            mined=board.indices(mined, "mined"),
            rng=rng_from(seed),
            deadline=Deadline(timeout),
        )
        new_game = cls._new_game(board, chosen_layout(board, mines), rules)
        covers: dict[int, Cover | None] = {}
        for index, code in enumerate(view._codes):
            if code == FLAG:
                covers[index] = Cover.FLAG
            elif code != HIDDEN:
                covers[index] = None  # the cell is revealed
        return restored_field(new_game, covers)

    @classmethod
    def _new_game(cls, board: Numbering[C], layout: bytes, rules: Rules) -> Self:
        expect(rules, Rules, "rules")
        board.check_neighbors()
        return cls(View._all_hidden(board, layout.count(1)), rules, layout)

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
        if self.rules.win_by_flags and mines > 0 and self._flags == self._right_flags == mines:
            return Status.WON
        return Status.PLAYING

    @property
    def flags_left(self) -> int:
        """The number of unrevealed mines, minus the number of flags.

        It can be negative only if the rules do not limit flags.
        """
        left = self.view.mines - self._exploded - self._flags
        return max(left, 0) if self.rules.limit_flags else left

    @property
    def revealed(self) -> int:
        """The number of safe cells that have been revealed."""
        return self._revealed

    def mine_cells(self) -> frozenset[C]:
        """Return where the mines are. Do not show this to the player before the game ends.

        Returns:
            Every cell that holds a mine, whether hidden, flagged or revealed.
        """
        indices = compress(range(len(self._layout)), self._layout)
        return frozenset(map(self.view._board.cell, indices))

    def changes_since(self, earlier: "Minefield[C]") -> Mapping[C, int | Cover]:
        """Find the cells that look different from an earlier snapshot, and so need redrawing.

        Between snapshots of one game, the cost depends on the number of changes, and not on the
        size of the board.

        >>> start = Minefield.from_rows(["*.."])
        >>> start.reveal((0, 1)).changes_since(start)
        {(0, 1): 1}

        Args:
            earlier: The snapshot to compare with.

        Returns:
            A mapping from each changed cell to the number or `Cover` that this snapshot shows.

        Raises:
            InvalidPuzzleError: `earlier` is on another board.
        """
        expect(earlier, Minefield, "earlier")
        return self.view._changes_since(earlier.view)

    def play(self, move: Move[C]) -> Self:
        """Make a move, by calling `reveal`, `flag`, `unflag` or `chord` as its action says.

        >>> print(Minefield.from_rows(["*.."]).play(Move("flag", (0, 0))))
        F..

        Args:
            move: The move to make.

        Returns:
            The game after the move.

        Raises:
            IllegalMoveError: The game is over, or the move is not among `legal_moves`.
            UnknownCellError: The move's cell is not on the board.
        """
        expect(move, Move, "move")
        method = getattr(self, move.action)
        after_move: Self = method(move.cell)
        return after_move

    def legal_moves(self) -> Iterator[Move[C]]:
        """Yield exactly the moves that `play` accepts. A finished game has none.

        The moves depend only on what the player sees. They include chords that have nothing left
        to reveal.

        >>> field = Minefield.from_rows(["*.."]).flag((0, 0)).reveal((0, 1))
        >>> [move.action.value for move in field.legal_moves()]
        ['unflag', 'chord', 'reveal', 'flag']

        Yields:
            Each legal move, in the board order of its cell.
        """
        if self.status is not Status.PLAYING:
            return
        board = self.view._board
        codes = list(self.view._codes)
        for index, code in enumerate(codes):
            if code == HIDDEN:
                yield Move(Action.REVEAL, board.cell(index))
                if self._has_spare_flag:
                    yield Move(Action.FLAG, board.cell(index))
            elif code == FLAG:
                yield Move(Action.UNFLAG, board.cell(index))
            else:
                codes_around = [codes[neighbor] for neighbor in board.neighbors(index)]
                if codes_around.count(FLAG) == code - ZERO:
                    yield Move(Action.CHORD, board.cell(index))

    def reveal(self, cell: C) -> Self:
        """Open a hidden cell. A mine loses the game.

        If the cell shows a 0 and the rules have `cascade`, its unflagged neighbours open too.

        >>> print(Minefield.from_rows(["..*."]).reveal((0, 0)))
        01..

        Args:
            cell: The cell to open.

        Returns:
            The game after the move.

        Raises:
            IllegalMoveError: The game is over, or the cell is flagged or already revealed.
            UnknownCellError: `cell` is not on the board.
        """
        return self._with_revealed([self._index_of_hidden(cell, "reveal")])

    def flag(self, cell: C) -> Self:
        """Put a flag on a hidden cell.

        >>> Minefield.from_rows(["*.."]).flag((0, 0)).view[0, 0]
        Cover.FLAG

        Args:
            cell: The cell to flag.

        Returns:
            The game after the move.

        Raises:
            IllegalMoveError: The game is over, the cell is flagged or revealed, or the rules limit
                flags and none is left.
            UnknownCellError: `cell` is not on the board.
        """
        index = self._index_of_hidden(cell, "flag")
        if not self._has_spare_flag:
            raise IllegalMoveError(f"cannot flag {cell!r}: no flag is left")
        return self._with_cover(index, FLAG)

    def unflag(self, cell: C) -> Self:
        """Take the flag off a cell, which is then hidden again.

        >>> Minefield.from_rows(["*.."]).flag((0, 0)).unflag((0, 0)).view[0, 0]
        Cover.HIDDEN

        Args:
            cell: The flagged cell.

        Returns:
            The game after the move.

        Raises:
            IllegalMoveError: The game is over, or the cell has no flag.
            UnknownCellError: `cell` is not on the board.
        """
        index = self._index_for_move(cell, "unflag")
        if self.view._codes[index] != FLAG:
            raise IllegalMoveError(f"cannot unflag {cell!r}: it has no flag")
        return self._with_cover(index, HIDDEN)

    def chord(self, cell: C) -> Self:
        """Reveal all the unflagged neighbours of a number that has as many flags as it shows.

        If one of those flags is wrong, a mine is revealed and the game is lost.

        >>> field = Minefield.from_rows(["*..*"]).flag((0, 0)).reveal((0, 1))
        >>> print(field.chord((0, 1)))
        F11.

        Args:
            cell: The cell that shows the number.

        Returns:
            The game after the move.

        Raises:
            IllegalMoveError: The game is over, the cell shows no number, or the flags around the
                cell are more or fewer than its number.
            UnknownCellError: `cell` is not on the board.
        """
        index = self._index_for_move(cell, "chord")
        codes = self.view._codes
        if codes[index] < ZERO:
            raise IllegalMoveError(f"cannot chord {cell!r}: it shows no number")
        number = codes[index] - ZERO
        neighbors = self.view._board.neighbors(index)
        flags = [codes[neighbor] for neighbor in neighbors].count(FLAG)
        if flags != number:
            raise IllegalMoveError(
                f"cannot chord {cell!r}: it shows {number}, but touches {counted(flags, 'flag')}"
            )
        hidden = [neighbor for neighbor in neighbors if codes[neighbor] == HIDDEN]
        return self._with_revealed(hidden)

    def apply(self, step: Step[C]) -> Self:
        """Follow a step: reveal the cells that it finds safe, and flag the mines that it finds.

        A flag on a safe cell is taken off first. Cells that are already revealed or rightly flagged
        are skipped, and so are the cells that remain once the game is won.

        >>> from cluegrid.minesweeper import hint
        >>> field = Minefield.from_rows([".*.."]).reveal((0, 0))
        >>> print(field.apply(hint(field)))
        1F..

        Args:
            step: A step from `hint` or `steps`, for this game.

        Returns:
            The game after the step's moves.

        Raises:
            IllegalMoveError: The game is lost, or the rules limit flags and none is left.
            UnknownCellError: The step names a cell that is not on the board.
        """
        expect(step, Step, "step")
        field = self
        for cell, is_mine in step.forced.items():
            if field.status is Status.WON:
                break
            field._check_playing("follow a step")
            if not is_mine and field.view[cell] is Cover.FLAG:
                field = field.unflag(cell)
            # Taking off a wrong flag can win, if the other flags are on all the mines.
            if field.status is Status.PLAYING and field.view[cell] is Cover.HIDDEN:
                field = field.flag(cell) if is_mine else field.reveal(cell)
        return field

    def reshuffled(self, *, safe: Iterable[C] = (), seed: Seed = None) -> Self:
        """Lay the mines again at random, before any cell has been revealed.

        >>> Minefield.from_rows(["*."]).reshuffled(safe=[(0, 0)]).mine_cells()
        frozenset({(0, 1)})

        Args:
            safe: The cells that must hold no mine.
            seed: An integer or a `random.Random`, which makes the layout repeatable. None gives a
                new layout each time.

        Returns:
            A game with the same number of mines, the same flags and the same rules.

        Raises:
            IllegalMoveError: The game is over, or a cell has been revealed.
            InvalidPuzzleError: The mines do not fit beside the safe cells.
            UnknownCellError: A safe cell is not on the board.
        """
        self._check_nothing_revealed("reshuffle")
        board = self.view._board
        layout = random_layout(board, self.view.mines, board.indices(safe, "safe"), rng_from(seed))
        return self._with_layout(layout)

    @property
    def _has_spare_flag(self) -> bool:
        return not self.rules.limit_flags or self.flags_left > 0

    # In these checks, `verb` names the move in the error, as in "cannot reveal".

    def _check_playing(self, verb: str) -> None:
        if self.status is not Status.PLAYING:
            raise IllegalMoveError(f"cannot {verb}: the game is already {self.status.value}")

    def _check_nothing_revealed(self, verb: str) -> None:
        self._check_playing(verb)
        if self._revealed:
            raise IllegalMoveError(f"cannot {verb}: a cell has been revealed")

    def _index_for_move(self, cell: C, verb: str) -> int:
        """Return a cell's index, after checking that the game goes on.

        `verb` names the move in the `IllegalMoveError`, as in "cannot reveal".
        """
        index = self.view._board.index(cell)
        self._check_playing(verb)
        return index

    def _index_of_hidden(self, cell: C, verb: str) -> int:
        """Return a cell's index, after checking that the game goes on and the cell is hidden.

        A flagged cell is refused too. `verb` names the move in the `IllegalMoveError`.
        """
        index = self._index_for_move(cell, verb)
        code = self.view._codes[index]
        if code != HIDDEN:
            state = "flagged" if code == FLAG else "already revealed"
            raise IllegalMoveError(f"cannot {verb} {cell!r}: it is {state}")
        return index

    def _with_layout(self, layout: bytes) -> Self:
        """Return the game with its mines moved. No cell may have been revealed."""
        codes_on_mines = list(compress(self.view._codes, layout))
        return attrs.evolve(self, layout=layout, right_flags=codes_on_mines.count(FLAG))

    def _with_cover(self, index: int, code: int) -> Self:
        """Return the game with a hidden cell set to `FLAG`, or a flagged cell set to `HIDDEN`."""
        change = 1 if code == FLAG else -1
        right_flags = self._right_flags
        if self._layout[index]:
            right_flags += change
        view = self.view._updated({index: code})
        return attrs.evolve(self, view=view, flags=self._flags + change, right_flags=right_flags)

    def _with_revealed(self, indices: Sequence[int]) -> Self:
        """Return the game with some hidden cells revealed, and all that they cascade to.

        The game must not be lost already. A mine among the cells loses it.
        """
        view = self.view
        draft = Draft(view._codes)
        safe = []
        exploded = 0
        for index in indices:
            if self._layout[index]:
                draft[index] = MINE
                exploded += 1
            else:
                safe.append(index)
        revealed = reveal_cells(safe, self._layout, view._board.offsets, draft, self.rules.cascade)
        # Every reveal comes here, and the constructors are much faster than `attrs.evolve`.
        new_view = type(view)(view._board, draft.done(), view.mines)
        return type(self)(
            view=new_view,
            rules=self.rules,
            layout=self._layout,
            revealed=self._revealed + revealed,
            exploded=exploded,
            flags=self._flags,
            right_flags=self._right_flags,
        )

    def __repr__(self) -> str:
        return f"<Minefield on {self.topology!r}, mines={self.view.mines}, {self.status.value}>"


@twinned
def reveal_cells(
    cells: list[int], layout: bytes, offsets: Offsets, draft: Draft, cascade: bool
) -> int:
    """Write the numbers of some hidden safe cells into `draft`, and return how many were written.

    With `cascade`, each 0 also reveals its hidden neighbours.
    """
    revealed = list(cells)
    seen = set(cells)
    for index in revealed:  # the list grows during the loop
        neighbors = offsets.neighbors(index)
        number = count_mines(layout, neighbors)
        draft[index] = ZERO + number
        if number == 0 and cascade:
            for neighbor in neighbors:
                if neighbor not in seen:
                    seen.add(neighbor)
                    if draft.before[neighbor] == HIDDEN:
                        revealed.append(neighbor)
    return len(revealed)


def view_of(position: View[C] | Minefield[C], name: str = "position") -> View[C]:
    """Return a minesweeper game's view, or a view as it is.

    `name` is the argument's name, for the `TypeError` that any other value raises.
    """
    if isinstance(position, Minefield):
        return position.view
    if isinstance(position, View):
        return position
    raise wrong_type(position, (View, Minefield), name)
