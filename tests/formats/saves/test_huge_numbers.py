"""No number in a save ends in another error than the library's own."""

import re
from contextlib import suppress
from pathlib import Path

import pytest

from cluegrid import FormatError, History, Minefield, Nonogram, Picture, Puzzle, formats
from cluegrid.minesweeper import Replay
from cluegrid.nonogram import Worksheet
from tests.cli.programs import main_of

SAVES = sorted(Path(__file__).parent.glob("[0-9]/*.json"))
ANY_KIND = Puzzle | Minefield | Replay | Nonogram | Worksheet | History


@pytest.mark.parametrize("path", SAVES, ids=lambda path: path.stem)
def test_any_number_may_be_huge_or_negative(path):
    text = path.read_text()
    for number in re.finditer("[0-9]+", text):
        for wrong in (-1, 2**63, 10**30, -(10**30)):
            damaged = text[: number.start()] + str(wrong) + text[number.end() :]
            with suppress(FormatError):  # a number in a title, say, may be anything
                formats.loads(damaged, ANY_KIND)


def test_a_save_with_a_huge_run_does_not_end_its_batch(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    save = formats.dumps(Puzzle.from_picture(Picture.from_rows(["#"])))
    Path("good.json").write_text(save)
    Path("bad.json").write_text(save.replace('"clues":[[1]', f'"clues":[[{10**30}]'))
    assert main_of("cluegrid")(["check", "bad.json", "good.json"]) == 2
    output, errors = capsys.readouterr()
    assert output == "good.json: unique\n#\n"
    assert re.fullmatch(r"bad\.json.*: the save is damaged: row 1: a run is too long.*\n", errors)
