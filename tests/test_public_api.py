import argparse
import shutil

import pytest

from tools import listing


@pytest.fixture(scope="module")
def current():
    return listing.current()


def test_the_listing_is_todays_api(current):
    assert sorted(current ^ listing.committed()) == [], "run: python -m tools.listing"


def test_no_signature_needs_a_private_class(current):
    assert [line for line in current if "._" in line] == []


def test_the_listing_notices_breaks_and_new_modules(tmp_path):
    package = shutil.copytree(listing.ROOT / "src" / "cluegrid", tmp_path / "cluegrid")
    before = set(listing.library_lines(listing.load(tmp_path)))
    breaks = {
        "int | Random | None": "int | None",
        '"lost"': '"over"',
        "(PuzzleError, KeyError)": "(PuzzleError)",
        "three_bv: int": "three_bv: float",
        "(Mapping[C, V], Drawn)": "(Generic[C, V], Drawn)",
        "def cell_count": "def size",
    }
    for file in package.rglob("*.py"):
        source = file.read_text(encoding="utf-8")
        for old, new in breaks.items():
            source = source.replace(old, new)
        file.write_text(source, encoding="utf-8")
    (package / "novel.py").write_text('__all__ = ["f"]\ndef f(*, x: int = 1) -> None: ...')
    after = set(listing.library_lines(listing.load(tmp_path)))
    assert before - after >= {
        "cluegrid.nonogram.repair(..., seed: int | Random | None = None)",
        "cluegrid.Status.LOST = 'lost'",
        "cluegrid.errors.UnknownCellError: subclass of KeyError",
        "cluegrid.minesweeper.Statistics.three_bv: int",
        "cluegrid.nonogram.Picture: subclass of Mapping[C, int]",
        "cluegrid.topology.Torus.cell_count: int",
    }
    assert after >= {"cluegrid.novel.f() -> None", "cluegrid.novel.f(..., x: int = 1)"}


@pytest.mark.parametrize("required", [False, True])
def test_a_new_flag_is_a_break_only_if_it_is_required(required):
    parser = argparse.ArgumentParser()
    before = set(listing.command_lines("program", parser))
    parser.add_argument("--new", required=required)
    assert (before < set(listing.command_lines("program", parser))) != required
