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
