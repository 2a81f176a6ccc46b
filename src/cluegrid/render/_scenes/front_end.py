"""The public functions that give a caller's own front end its shapes, for either game."""

from collections.abc import Iterator, Mapping
from typing import Any, Literal, cast, get_args

from cluegrid import minesweeper, nonogram
from cluegrid._core.cells import C
from cluegrid._core.checks import expect, whole_number
from cluegrid.errors import InvalidPuzzleError
from cluegrid.minesweeper import Cover, Minefield
from cluegrid.nonogram import Nonogram, Worksheet
from cluegrid.render._geometry.layout import Layout, PlacedBoard, geometry_of, minefield_of
from cluegrid.render._scenes import minesweeper_step, nonogram_step
from cluegrid.render._scenes.boards import minefield_cell
from cluegrid.render._scenes.highlights import Stage
from cluegrid.render._scenes.nonogram import game_shapes
from cluegrid.render._scenes.scene import Label, Polygon, Shape, Stroke


def shapes(
    layout: Layout[C],
    game: Nonogram[C] | Worksheet[C] | Minefield[C] | minesweeper.View[C],
    *,
    since: Nonogram[C] | Worksheet[C] | Minefield[C] | minesweeper.View[C] | None = None,
) -> Iterator[Polygon | Stroke | Label]:
    """Yield the shapes that draw a game of either kind, for your own front end to paint.

    Paint them in order on a white background. They show only what the player sees. A worksheet has
    a dot on each given cell, and red behind the clue of each broken line. A won nonogram has its
    score in the top left corner.

    >>> from cluegrid import Picture, Puzzle
    >>> game = Nonogram.start(Puzzle.from_picture(Picture.from_rows(["##", "#."])))
    >>> drawn = shapes(Layout(game.puzzle), game)
    >>> [shape.text for shape in drawn if isinstance(shape, Label)]
    ['2', '1', '2', '1']

    Args:
        layout: The layout of the game's puzzle, or of the minefield.
        game: What to draw: a nonogram game or a worksheet, or a minefield or its view.
        since: An earlier snapshot of `game` that is already painted. Only the shapes that paint
            over what has changed are then yielded. None draws everything.

    Yields:
        The shapes, from back to front.

    Raises:
        InvalidPuzzleError: `layout` is not the layout of the game's puzzle or board, or `since` is
            on another board.
    """
    expect(game, (Nonogram, Worksheet, Minefield, minesweeper.View), "game")
    # The casts are safe, since `since` is checked against `game` when the two are compared.
    if isinstance(game, Minefield | minesweeper.View):
        yield from _minefield_shapes(minefield_of(layout), game, cast("Any", since))
    else:
        yield from game_shapes(geometry_of(layout), game, cast("Any", since))


def _minefield_shapes(
    placed: PlacedBoard[C],
    game: Minefield[C] | minesweeper.View[C],
    since: Minefield[C] | minesweeper.View[C] | None,
) -> Iterator[Shape]:
    if game.topology != placed.board.topology:
        raise InvalidPuzzleError("the layout is that of another board")
    view = game.view if isinstance(game, Minefield) else game
    changed = view if since is None else _changes(game, since)
    for cell, shown in changed.items():
        yield from minefield_cell(placed.plan, placed.board.index(cell), shown)


def _changes(
    game: Minefield[C] | minesweeper.View[C], since: Minefield[C] | minesweeper.View[C]
) -> Mapping[C, int | Cover]:
    """Return what a game or a view shows, in the cells where the snapshot `since` differs."""
    if isinstance(game, Minefield):
        return game.changes_since(cast("Minefield[C]", since))
    expect(since, minesweeper.View, "since")
    if since.topology != game.topology:
        raise InvalidPuzzleError("since is on another board")
    earlier = cast("minesweeper.View[C]", since)
    return {cell: shown for cell, shown in game.items() if shown != earlier[cell]}


def step_shapes(
    layout: Layout[C],
    step: nonogram.Step[C] | minesweeper.Step[C],
    *,
    stage: Literal["line", "reason", "cells"] = "cells",
    links: int | None = None,
) -> Iterator[Polygon | Stroke | Label]:
    """Yield the shapes that show a hint or a step, to be painted over the board before that step.

    Amber frames say where to look: at a nonogram's line, or at the numbers of a minesweeper step.
    The reason is blue. It frames a nonogram's `step.runs` and `step.room`, or the cells around the
    numbers, and has a dot on each cell of `step.evidence`. The cells that the step decides are
    yellow. The marks that a correction takes back get a red cross.

    If the step supposes something, its reason has the supposed cell in violet, the cells that
    follow in pale violet with the numbers of their links, and the line or the number that breaks in
    red. The `"cells"` stage leaves those three out again.

    >>> from cluegrid import render
    >>> view = minesweeper.View.from_rows(["...", "121"], mines=2)
    >>> drawn = list(step_shapes(Layout(view), minesweeper.hint(view), stage="line"))
    >>> {type(shape).__name__ for shape in drawn}
    {'Stroke'}
    >>> document = render.svg(view, overlay=drawn)

    Args:
        layout: The layout of the step's puzzle or minefield.
        step: A step from `hint` or `steps`, of either game.
        stage: How much to give away. `"line"` shows only the line or the numbers to look at, if
            the step has any. `"reason"` adds the reason, and `"cells"` adds the cells that the
            step decides.
        links: In the `"reason"` stage of a step that supposes something, how many of the steps in
            `step.chain` to show. None shows them all, and then what breaks.

    Yields:
        The shapes, from back to front.

    Raises:
        InvalidPuzzleError: `layout` is for the other game, or a line of the step is not on its
            board.
        UnknownCellError: A cell of the step is not on the layout's board.
        ValueError: There is no such `stage`, or `links` is not None or an integer of at least 0.
    """
    expect(step, (nonogram.Step, minesweeper.Step), "step")
    if stage not in get_args(Stage):
        raise ValueError(f"stage must be one of {get_args(Stage)}, not {stage!r}")
    if links is not None:
        links = whole_number(links, "links", error=ValueError)
    if isinstance(step, minesweeper.Step):
        return minesweeper_step.draw_step(minefield_of(layout), step, stage, links)
    return nonogram_step.draw_step(geometry_of(layout), step, stage, links)
