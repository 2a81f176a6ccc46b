"""The whole page: its header, the items of its steps, and the board that the steps lead to."""

from collections.abc import Callable, Iterable, Mapping
from string import Template
from typing import Any, NamedTuple

from cluegrid import minesweeper, nonogram
from cluegrid._core.cells import C
from cluegrid._core.checks import expect
from cluegrid._core.words import counted, xml_escaped
from cluegrid.nonogram import Position
from cluegrid.nonogram._internal import chosen_color_names
from cluegrid.render._scenes.credits import credit_line
from cluegrid.render._scenes.highlights import FOCUS_COLOR
from cluegrid.render._walkthrough.glossary import MINESWEEPER_GLOSSARY, NONOGRAM_GLOSSARY, Glossary
from cluegrid.render._walkthrough.markup import Illustration, paragraph
from cluegrid.render._walkthrough.minesweeper import MinesweeperWalkthrough
from cluegrid.render._walkthrough.nonogram import NonogramWalkthrough
from cluegrid.render._walkthrough.ribbon import ribbon_styles
from cluegrid.render._web.game import read_asset

_MINESWEEPER_POSITIONS = (minesweeper.Minefield, minesweeper.View)
_NONOGRAM_POSITIONS = (nonogram.Puzzle, nonogram.Nonogram, nonogram.View, nonogram.Worksheet)
# On a large board that has shrunk to fit the screen, the frame of a line would be a hairline.
_SHRUNKEN_FRAME_STYLE = (
    f'[tabindex]:not(:focus) [stroke="{FOCUS_COLOR}"] '
    "{ stroke-width: max(10px, var(--cells) * 0.4px); }\n"
)


class _Header(NamedTuple):
    """What a page says about its board before the first step. Nothing here is escaped yet."""

    title: str
    subtitle: str
    glossary: Glossary
    paints: Iterable[tuple[str, str]] = ()  # a colour puzzle's colours, each with its name
    styles: str = ""


def steps_html(
    start: Position[C] | minesweeper.Minefield[C] | minesweeper.View[C],
    steps: Iterable[nonogram.Step[C]] | Iterable[minesweeper.Step[C]],
    /,
    *,
    name: Callable[[C], str] = str,
    color_names: Mapping[int, str] | None = None,
) -> str:
    """Make a self-contained web page that explains each step of a solve, with a picture.

    The page defines its words, fits a phone, and needs no script. The page of a `Minefield` shows
    the number of each cell that the steps open, so it gives away more than the player sees.

    >>> puzzle = nonogram.Puzzle.from_picture(nonogram.Picture.from_rows(["##", "#."]))
    >>> "<p>Solved.</p>" in steps_html(puzzle, nonogram.steps(puzzle))
    True
    >>> field = minesweeper.Minefield.from_rows([".*..", "...."]).reveal((0, 3))
    >>> "undecided.</p>" in steps_html(field, minesweeper.steps(field))
    True

    Args:
        start: The position that was passed to `steps`: a nonogram's puzzle, game, view or
            worksheet, or a minefield or its view.
        steps: The steps that `nonogram.steps(start)` or `minesweeper.steps(start)` yields, in
            order. They may stop early.
        name: In minesweeper, the function that returns a cell's name, for the captions. Pass the
            one that you passed to `minesweeper.steps`.
        color_names: In a nonogram, the names of its colours, for the key. Pass those that you
            passed to `nonogram.steps`. With None, the names come from the palette.

    Returns:
        The page as an HTML document that loads no other file.

    Raises:
        BudgetExceededError: `steps` is still being computed, and its `timeout` ran out.
        InvalidPuzzleError: A step does not follow from `start` and the steps before it. Or the
            topology has no outlines, or a clue has no place that is clear of the cells and of the
            other clues.
        ValueError: `color_names` is one that `nonogram.steps` refuses.
    """
    expect(start, (*_NONOGRAM_POSITIONS, *_MINESWEEPER_POSITIONS), "start")
    if isinstance(start, _MINESWEEPER_POSITIONS):
        return _page(_minesweeper_header(start), MinesweeperWalkthrough(start, name), steps)
    sheet = nonogram.Worksheet.of(start)
    return _page(_nonogram_header(sheet.puzzle, color_names), NonogramWalkthrough(sheet), steps)


def _minesweeper_header(start: minesweeper.Minefield[C] | minesweeper.View[C]) -> _Header:
    view = start.view if isinstance(start, minesweeper.Minefield) else start
    subtitle = f"{counted(view.mines, 'mine')} in {counted(len(view), 'cell')}"
    return _Header("Minesweeper", subtitle, MINESWEEPER_GLOSSARY)


def _nonogram_header(puzzle: nonogram.Puzzle[C], color_names: Mapping[int, str] | None) -> _Header:
    palette = puzzle.palette
    names = chosen_color_names(palette, color_names)
    is_colored = len(palette) > 2
    paints = [(palette[color], names[color]) for color in range(1, len(palette))]
    return _Header(
        title=puzzle.metadata.get("title") or "A nonogram",
        subtitle=credit_line(puzzle.metadata, before_author=""),
        glossary=NONOGRAM_GLOSSARY,
        paints=paints if is_colored else (),
        styles=_SHRUNKEN_FRAME_STYLE + ribbon_styles(palette),
    )


def _page(
    header: _Header,
    walkthrough: NonogramWalkthrough[Any] | MinesweeperWalkthrough[Any],
    steps: Iterable[Any],
) -> str:
    first_picture = walkthrough.whole_board("The board before the first step.")
    items = []
    used_tactics = set()
    for number, step in enumerate(steps, start=1):
        items.append(_item(number, step, walkthrough.add_step(step)))
        used_tactics.add(step.tactic)
    tactics = {
        _tactic_name(tactic): meaning
        for tactic, meaning in header.glossary.tactics.items()
        if tactic in used_tactics
    }
    return Template(read_asset("walkthrough.html")).substitute(
        title=xml_escaped(header.title),
        subtitle=xml_escaped(header.subtitle),
        styles=read_asset("walkthrough.css") + header.styles,
        first_picture=first_picture,
        legend=_swatches(header.glossary.colors.items()),
        key=_swatches(header.paints),
        words=_definitions(header.glossary.words),
        tactics=_definitions(tactics),
        definitions=walkthrough.definitions(),
        steps="\n".join(items),
        ending=paragraph(walkthrough.outcome()) + walkthrough.whole_board(),
    )


def _item(
    number: int, step: nonogram.Step[C] | minesweeper.Step[C], illustration: Illustration
) -> str:
    """Return the HTML `<li>` of a step, with its number, tactic, sentences and illustration."""
    heading = f"<h2><span>{number}.</span> {_tactic_name(step.tactic)}</h2>"
    premises = [paragraph(f"First: {premise.explanation}") for premise in step.premises]
    words = heading + "".join(premises) + paragraph(step.explanation)
    return f"<li><div>{words}{illustration.details}</div><div>{illustration.figures}</div></li>"


def _tactic_name(tactic: str) -> str:
    return tactic.replace("_", " ").capitalize()


def _swatches(meanings: Iterable[tuple[str, str]]) -> str:
    """Return the HTML that shows some colours, each with its meaning."""
    return " ".join(
        f'<span><i style="background: {color}"></i> {xml_escaped(meaning)}</span>'
        for color, meaning in meanings
    )


def _definitions(meanings: Mapping[str, str]) -> str:
    return "".join(f"<dt>{word}</dt><dd>{meaning}</dd>" for word, meaning in meanings.items())
