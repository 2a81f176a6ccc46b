"""Seeded random games, played in the page and on the Python models, agree after every move.

To be quick, a whole game's events are sent from inside the page.
"""

import json
from random import Random

import pytest

from cluegrid import History, Minefield, Picture, Puzzle, Rectangle, Status, nonogram
from cluegrid.minesweeper import Action, Cover, Move, Rules
from tests.render.web.players import BOARDS

REPLAY = """gestures => {
    const all = (selector, within = document) => [...within.querySelectorAll(selector)];
    const cells = all("[data-cell] > :first-child");
    function send(type, cell, button) {
        const { x, y, width, height } = cells[cell].getBoundingClientRect();
        const place = { clientX: x + width / 2, clientY: y + height / 2 };
        const mouse = { pointerId: 1, pointerType: "mouse", isPrimary: true, button, buttons: 1 };
        cells[cell].dispatchEvent(new PointerEvent(type, { bubbles: true, ...place, ...mouse }));
    }
    return gestures.map(({ click, start, end = start, button = 0 }) => {
        if (click) document.querySelector(click).click();
        if (start !== undefined) {
            send("pointerdown", start, button);
            send("pointermove", end, button);
            send("pointerup", end, button);
        }
        return JSON.stringify({
            shown: all("[data-cell]").map(cell => cell.dataset.shows),
            status: document.querySelector("[data-status]").dataset.status,
            flagsLeft: document.querySelector("#flags-left")?.textContent,
            finished: all("[data-line]").map(line => all(".run", line).map(
                run => run.matches(".finished"))),
            broken: all("[data-line]:has(.broken)").map(line => Number(line.dataset.line)),
        });
    });
}"""
RULES = [
    Rules.CLASSIC,
    Rules.BEESWEEPER,
    Rules(cascade=False),
    Rules(limit_flags=True),
    Rules(win_by_flags=True),
]


def assert_replayed(page, steps):
    gestures, expected = zip(*steps, strict=True)
    seen = map(json.loads, page.evaluate(REPLAY, gestures))
    for step, (state, wanted) in enumerate(zip(seen, expected, strict=True)):
        assert {key: state[key] for key in wanted} == wanted, gestures[: step + 1]


def field_state(field):
    shown = [each.name.lower() if isinstance(each, Cover) else each for each in field.view.values()]
    left = 0 if field.status is Status.WON else field.flags_left
    return {"shown": list(map(str, shown)), "status": field.status.value, "flagsLeft": str(left)}


def random_clicks(snapshot, draws):
    """Click anywhere, legally or not, but mostly as one who knows the mines."""
    field, cells = snapshot, list(snapshot.topology.cells())
    mines = sorted(field.mine_cells())
    is_unopened = True
    for _ in range(80):
        if field.status is not Status.PLAYING and draws.random() < 0.5:
            field = snapshot
            yield {"click": "#restart"}, field_state(field)
        flagged = [cell for cell in cells if field.view[cell] is Cover.FLAG]
        hidden = [cell for cell in cells if field.view[cell] is Cover.HIDDEN]
        cell = draws.choice(draws.choice([cells, cells, hidden, hidden, mines, flagged]) or cells)
        flags = (cell in mines or cell in flagged) != (draws.random() < 0.1)
        if isinstance(field.view[cell], int):
            action = Action.CHORD
        elif flags:
            action = Action.UNFLAG if field.view[cell] is Cover.FLAG else Action.FLAG
        else:
            action = Action.REVEAL
        if Move(action, cell) in field.legal_moves():
            if is_unopened and action is Action.REVEAL and cell in mines:
                continue  # the page would lay its mines again
            is_unopened = is_unopened and action is not Action.REVEAL
            field = field.play(Move(action, cell))
        yield {"start": cells.index(cell), "button": 2 * flags}, field_state(field)


def test_minesweeper_under_each_rule(visit):
    endings = set()
    for seed, rules in enumerate(RULES):
        topology = list(BOARDS.values())[seed % len(BOARDS)]
        field = Minefield.random(topology, mines=2 + seed % 2, seed=seed, rules=rules)
        snapshot = field.flag(topology.cells()[0])
        steps = list(random_clicks(snapshot, Random(seed)))
        assert_replayed(visit(snapshot), steps)
        endings |= {(state["status"], state["shown"].count("hidden") > 3) for _, state in steps}
    # With so many cells still hidden, only the flags can have won.
    assert endings >= {("won", True), ("won", False), ("lost", True)}


def sheet_state(sheet):
    lines = list(sheet.topology.lines())
    return {
        "shown": ["unmarked" if mark is None else str(mark) for mark in sheet.values()],
        "status": sheet.status.value,
        "finished": [list(sheet.finished(line)) or [True] for line in lines],  # a 0 is grey
        "broken": list(map(lines.index, sheet.broken())),
    }


def dragged(history, cells, tool):
    """Return the history after a drag. One that starts on the tool's own mark erases."""
    sheet = history.current
    erases = tool is None or (sheet[cells[0]] == tool and cells[0] not in sheet.puzzle.givens)
    if tool is not None and len(cells) > 1:  # a drag leaves other marks as they are
        cells = [cell for cell in cells if sheet[cell] in (None, tool)]
    later = sheet.erase(cells) if erases else sheet.mark(cells, tool)
    return history if later == sheet else history.push(later)


def random_drags(puzzle, draws):
    """Drag, undo and redo, mostly toward the goal, and in the end put every cell right."""
    history, cells = History(nonogram.Worksheet.start(puzzle)), list(puzzle.topology.cells())

    def drag(streak, tool):
        nonlocal history
        history = dragged(history, streak, tool)
        start, end = cells.index(streak[0]), cells.index(streak[-1])
        return {"click": f"#tools [value='{json.dumps(tool)}']", "start": start, "end": end}

    for _ in range(60):
        line = draws.choice(puzzle.topology.lines()).cells[:: draws.choice([1, -1])]
        streak = line[draws.randrange(len(line)) :][: draws.choice([1, 1, 1, 2, 4])]
        chance = draws.random()
        if chance < 0.15 and history.can_undo:
            history, gesture = history.undo(), {"click": "#undo"}
        elif chance < 0.5 and history.can_redo:
            history, gesture = history.redo(), {"click": "#redo"}
        else:
            tool = draws.choice([*[puzzle.goal[streak[0]]] * 6, None, None, 0, 1])
            gesture = drag(streak, tool)
        yield gesture, sheet_state(history.current)
    for cell, color in puzzle.goal.items():
        if (history.current[cell] or 0) != color:
            yield drag([cell], color), sheet_state(history.current)


@pytest.mark.parametrize(
    ("topology", "colors"),
    [
        *zip(BOARDS.values(), [2, 1, 3], strict=True),
        (Rectangle(width=14, height=2), 1),
        (Rectangle(width=14, height=2), 2),
    ],
    ids=repr,
)
def test_free_play(visit, topology, colors):
    draws = Random(colors)
    paint = {cell: draws.randint(0, colors) for cell in topology.cells()}
    givens = dict(draws.sample(sorted(paint.items()), 2))
    puzzle = Puzzle.from_picture(Picture.from_cells(topology, paint), givens=givens)
    steps = list(random_drags(puzzle, draws))
    assert_replayed(visit(puzzle), steps)
    assert steps[-1][1]["status"] == "won"
