"""What only the built site can show. `nox -s docs` runs this."""

import os
import pkgutil
import re
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

import cluegrid
from tests.render.web import conftest as web
from tools.samples import DOCS

pytest.importorskip("mkdocs", reason="the docs group is not installed")

PUBLIC_MODULES = [
    "cluegrid",
    *(
        module.name
        for module in pkgutil.walk_packages(cluegrid.__path__, "cluegrid.")
        if "._" not in module.name
    ),
]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    if built := os.environ.get("BUILT_SITE"):  # nox has just built it
        return Path(built)
    folder = tmp_path_factory.mktemp("site")
    build = [sys.executable, "-m", "mkdocs", "build", "--quiet", "--site-dir", folder]
    subprocess.run(build, cwd=DOCS.parent, check=True)
    return folder


@pytest.fixture
def browser():
    """The web tests' browser, closed again before another test meets its event loop."""
    yield from web.browser.__wrapped__()


def html_in(folder):
    return "".join(page.read_text(encoding="utf-8") for page in folder.rglob("*.html"))


@pytest.mark.parametrize("name", PUBLIC_MODULES)
def test_every_public_name_is_in_the_reference(site, name):
    reference, module = html_in(site / "reference"), import_module(name)
    entries = set(re.findall(r'<h\d id="(cluegrid[\w.]*)"', reference))
    if module is cluegrid:  # its page links to the names that it takes from the other modules
        index = (site / "reference" / "index.html").read_text(encoding="utf-8")
        linked = re.findall(r'href="[^"#]*#(cluegrid\.\w+\.(\w+))"><code>', index)
        entries |= {f"cluegrid.{short}" for path, short in linked if path in entries}
    assert {f"{name}.{each}" for each in module.__all__} - entries == set()


def test_a_page_opens_with_its_names_by_topic_and_lists_its_methods(site):
    page = (site / "reference" / "minesweeper.html").read_text(encoding="utf-8")
    table = re.search(r"<table>.*?</table>", page, re.DOTALL)[0]
    names = re.findall(r'href="#cluegrid\.minesweeper\.(\w+)"', table)
    assert names[0] == "Minefield"
    assert sorted(names) == cluegrid.minesweeper.__all__
    assert 'href="#cluegrid.minesweeper.Minefield.reveal" class="md-nav__link"' in page


def test_every_link_in_the_reference_has_its_target(site):
    for page in (site / "reference").glob("*.html"):
        text = page.read_text(encoding="utf-8")
        for file, anchor in re.findall(r'<a [^>]*href="([^"#:]*)(?:#([^"]+))?"', text):
            target = (page.parent / file).read_text(encoding="utf-8") if file else text
            assert not anchor or f'id="{anchor}"' in target, f"{page.name} links to {anchor}"


def test_the_reference_shows_nothing_private(site):
    reference = html_in(site / "reference")
    assert re.findall(r"cluegrid[\w./]*[./]_\w+", reference) == []
    assert re.findall(r'<span class="n[a-z]?">(_\w+)', reference) == []


def test_the_site_fetches_nothing_from_the_network(site):
    loaded = re.findall(r'<(?:script|link|img)\b[^>]* (?:src|href)="([^"]*)"', html_in(site))
    assert loaded
    assert [address for address in loaded if "//" in address] == []


def test_the_home_page_has_both_games_to_play(site):
    frames = re.findall(r'<iframe src="([^"]*)"', (site / "index.html").read_text(encoding="utf-8"))
    pages = "".join((site / frame).read_text(encoding="utf-8") for frame in frames)
    assert re.findall(r'<main id="(\w+)"', pages) == ["minesweeper", "nonogram"]


def test_search_works_from_a_folder(site, browser):
    from playwright.sync_api import expect

    tab = browser.new_page(offline=True)
    tab.goto((site / "reference" / "errors.html").as_uri())
    box = tab.get_by_role("textbox", name="Search")
    # Of the first page that is listed, the best section.
    best = tab.locator(".md-search-result__link[href*='#']").first
    for query, anchor in {
        "Minefield.random": "cluegrid.minesweeper.Minefield.random",
        "nonogram.hint": "cluegrid.nonogram.hint",
        "cluegrid.formats.read": "cluegrid.formats.read",
        "best_move": "cluegrid.minesweeper.best_move",
        "reveal": "cluegrid.minesweeper.Minefield.reveal",
        "flag": "cluegrid.minesweeper.Minefield.flag",
        "check": "cluegrid.nonogram.check",
        "Minefield": "cluegrid.minesweeper.Minefield",
        "--paper": "cluegrid-print--paper",
        "--per-page": "cluegrid-print--per-page",
    }.items():
        box.fill(query)
        box.press("End")  # the theme searches when a key is let go
        expect(best).to_have_attribute("href", re.compile(f"#{anchor}$"), timeout=30_000)
    box.fill("colour")
    box.press("End")
    expect(tab.locator(".md-search-result__item").first).to_contain_text("colour", ignore_case=True)
