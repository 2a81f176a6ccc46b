"""The browser example as it is built, with Pyodide in Chromium. `nox -s browser` runs this."""

import json
import os
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import pytest
from playwright.sync_api import expect

from cluegrid import nonogram
from cluegrid.minesweeper import Cover
from examples.browser.games import Table
from tests.browser import solver_checks
from tests.render.web import conftest as web

pytestmark = pytest.mark.skipif(
    "BROWSER_SITE" not in os.environ, reason="`nox -s browser` builds the site and runs these"
)

browser = web.browser

SEED = "7"
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}

# In one script, since the answer to an earlier tap may replace the cell at any moment.
FIND_CELL = """(index) => {
  const cell = document.querySelector(`[data-cell="${index}"]`);
  cell.scrollIntoView({ block: "center", inline: "center" });
  const box = cell.getBoundingClientRect();
  return [box.x + box.width / 2, box.y + box.height / 2];
}"""

RUN_CHECKS = """async (source) => {
  const settings = await (await fetch("settings.json")).json();
  const { loadPyodide } = await import(`./${settings.pyodide}/pyodide.mjs`);
  const python = await loadPyodide();
  for (const wheel of settings.wheels) {
    python.unpackArchive(await (await fetch(wheel)).arrayBuffer(), "wheel");
  }
  python.runPython(source);
  return python.runPython("answers()");
}"""


@pytest.fixture(scope="module")
def address():
    """Serve the site from this machine, and give its address."""
    handler = partial(SimpleHTTPRequestHandler, directory=os.environ["BROWSER_SITE"])
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.fixture
def page(browser):
    """A phone's tab. A test fails if a script in it throws."""
    errors = []
    with browser.new_context(**PHONE) as context:
        tab = context.new_page()
        tab.on("pageerror", lambda error: errors.append(error.message))
        yield tab
    assert errors == []


def wait_for_board(page):
    page.locator("progress").wait_for(state="hidden", timeout=60_000)


def point_of(page, cell, position):
    return page.evaluate(FIND_CELL, position.topology.cells().index(cell))


def tap(page, cell, position):
    page.touchscreen.tap(*point_of(page, cell, position))


def deal(twin, game, level):
    """Start the game that the page has started, in a table that has the page's seed."""
    twin.answer(json.dumps({"do": "new", "game": game, "level": level}))
    return twin.game.position


def unflagged_mines(field):
    return sorted(cell for cell in field.mine_cells() if field.view[cell] is Cover.HIDDEN)


def follow_a_hint(page, twin):
    shapes = page.locator("#board svg > *")
    plain = shapes.count()
    page.get_by_role("button", name="Hint").tap()
    twin.hint()
    expect(page.locator("#message")).to_have_text(twin.step.explanation)
    assert shapes.count() > plain
    page.get_by_role("button", name="Do it").tap()
    twin.hint()
    expect(page.locator("#message")).to_have_text(twin.game.prompt())


# One test for both games, since each visit takes seconds to start Python.
def test_both_games_are_played(page, address):
    twin = Table(SEED)
    board = page.locator("#board")
    page.goto(f"{address}/?seed={SEED}")
    expect(page.locator("progress")).to_be_visible()
    wait_for_board(page)

    field = deal(twin, "minesweeper", 1)
    follow_a_hint(page, twin)
    first_mine, *other_mines = unflagged_mines(twin.game.position)
    page.mouse.click(*point_of(page, first_mine, field), button="right")
    page.locator("#note").check()
    for mine in other_mines:
        tap(page, mine, field)
    expect(page.locator("#message")).to_contain_text("Flags left: 0.")
    page.locator("#note").uncheck()
    field = twin.game.position
    for cell in sorted(field.view.keys() - field.mine_cells()):
        if field.view[cell] is Cover.HIDDEN:
            tap(page, cell, field)
            field = field.reveal(cell)
    expect(board).to_have_attribute("data-status", "won")

    page.select_option("#game", "nonogram")
    sheet = deal(twin, "nonogram", 1)
    wait_for_board(page)
    for cell, color in nonogram.solve(sheet.puzzle).items():
        if color:
            tap(page, cell, sheet)
    expect(board).to_have_attribute("data-status", "won")

    page.select_option("#level", "4")
    deal(twin, "nonogram", 4)
    wait_for_board(page)
    follow_a_hint(page, twin)

    page.select_option("#game", "minesweeper")
    deal(twin, "minesweeper", 4)
    page.get_by_role("button", name="New game").tap()
    field = deal(twin, "minesweeper", 4)
    wait_for_board(page)
    first_open_cell = page.locator("[data-cell]").nth(field.topology.cells().index((8, 15)))
    expect(first_open_cell).to_be_in_viewport()
    follow_a_hint(page, twin)
    tap(page, unflagged_mines(twin.game.position)[-1], field)
    expect(board).to_have_attribute("data-status", "lost")


def test_a_failed_download_is_reported(page, address):
    page.context.route("**/settings.json", lambda route: route.fulfill(status=404))
    page.goto(address)
    expect(page.locator("#message")).to_contain_text("settings.json gave status 404")
    expect(page.locator("progress")).to_be_hidden()


def test_the_solvers_answer_in_pyodide_as_they_do_here(page, address):
    page.goto(f"{address}/settings.json")  # any file of the site that starts no game
    source = Path(solver_checks.__file__).read_text(encoding="utf-8")
    assert json.loads(page.evaluate(RUN_CHECKS, source)) == json.loads(solver_checks.answers())
