"""The commands on clues, pictures and positions as people have them."""

import json
from pathlib import Path

import pytest

from cluegrid import formats, render
from tests.cli.programs import main_of

FOLDER = Path(__file__).parents[1] / "formats/everyday"
CASES = list(map(json.loads, (FOLDER / "expected.jsonl").read_text().splitlines()))


@pytest.fixture
def cluegrid(capsys):
    return lambda *words: (main_of("cluegrid")(list(map(str, words))), *capsys.readouterr())


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["file"])
def test_each_sample_gives_what_is_recorded(case, cluegrid):
    command = case.get("command", "odds" if "odds" in case else "check")
    status, output, errors = cluegrid(command, FOLDER / case["file"], *case.get("options", []))
    said, lines = errors.replace(str(FOLDER / case["file"]), ""), output.splitlines()
    if word := case.get("error"):
        assert word in said
    assert (status, len(said.splitlines())) == (2 if "error" in case else 0, bool(word))
    if "odds" in case:
        assert [line.split() for line in lines[: len(case["odds"])]] == case["odds"]
    elif "picture" in case:
        assert lines[1:] == [row.translate(str.maketrans("rb", "#2")) for row in case["picture"]]


@pytest.mark.parametrize("source", [FOLDER / "named-colours.non", "4/2.1/1/3/2.1/4/1.1/2"])
def test_what_solve_prints_and_convert_writes_reads_back(source, cluegrid, tmp_path):
    for name in ("a.json", "a.txt"):
        assert cluegrid("convert", source, tmp_path / name) == (0, "", "")
    (tmp_path / "printed").write_text(cluegrid("solve", source)[1])
    saved, text, printed = (
        formats.read(tmp_path / each) for each in ("a.json", "a.txt", "printed")
    )
    assert saved == text == printed
    assert saved.palette == text.palette


def test_a_page_heeds_the_order_too(cluegrid, tmp_path):
    source, page = FOLDER / "columns-first.txt", tmp_path / "a.html"
    assert cluegrid("convert", source, page, "--columns-first") == (0, "", "")
    assert page.read_text("utf-8") == render.html(formats.read(source, columns_first=True))


def test_the_format_and_the_encoding_of_an_input_can_be_named(cluegrid, tmp_path):
    (source := tmp_path / "in").write_text("2 2\n2\n0\n1\n1\n")
    assert cluegrid("solve", source, "--from", "nin")[1].endswith("\n##\n..\n")
    source.write_text("title 黒猫\nrows\n1\ncolumns\n1\n", "shift_jis")
    assert cluegrid("convert", source, tmp_path / "a.xml", "--encoding", "shift_jis")[0] == 0
    assert formats.read(tmp_path / "a.xml").metadata == {"title": "黒猫"}
