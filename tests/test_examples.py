import re
import shutil
from concurrent.futures import ProcessPoolExecutor
from itertools import pairwise
from multiprocessing import get_context
from pathlib import Path
from xml.etree import ElementTree

import pytest
from distributed import Client, LocalCluster
from mypy import api
from pypdf import PdfReader

from cluegrid import Rectangle, formats, nonogram
from examples import booklet, bulk, campaign, other_solver, translated, triangles, win_rate

EXAMPLES = sorted(Path(bulk.__file__).parent.glob("*.py"))


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_they_are_typed():
    # Reading FastAPI's and Gymnasium's types takes long, so those two are left to `nox -s lint`.
    quick = [str(path) for path in EXAMPLES if path.stem not in ("daily", "environment")]
    report, _, status = api.run(["--strict", "--config-file=", *quick])
    assert status == 0, report


def test_the_docs_show_each(request):
    page = (request.config.rootpath / "docs" / "examples.md").read_text(encoding="utf-8")
    assert sorted(re.findall(r'--8<-- "examples/(.*)"', page)) == [path.name for path in EXAMPLES]


def test_triangles(capsys):
    triangles.main()
    assert "The minefield is won" in capsys.readouterr().out
    assert len(ElementTree.parse("minefield.svg").findall("{*}polygon")) == 49
    assert len(ElementTree.parse("puzzle.svg").findall("{*}text")) >= 21


def test_a_line_of_triangles_goes_from_edge_to_edge():
    board = triangles.Triangles(4)
    for line in board.lines():
        outlines = [set(board.outline(cell)) for cell in line.cells]
        assert all(len(one & other) == 2 for one, other in pairwise(outlines))


def test_a_solve_is_translated_from_its_facts_alone(capsys):
    translated.main()
    assert capsys.readouterr().out.startswith("Spalte 10: Für die 3 ")
    assert not re.search(r"\.(explanation|reason)\b", Path(translated.__file__).read_text("utf-8"))
    assert set(translated.REASONS) == set(list(nonogram.Tactic)[:-3])
    puzzle = nonogram.generate(Rectangle(width=8, height=8), seed=1, colors=2, level=4)
    told = [list(translated.Teller(puzzle).tell(step)) for step in nonogram.steps(puzzle)]
    assert all(texts[-1].count("Also") == 1 for texts in told)
    assert any(texts[0].startswith("Angenommen") for texts in told)


def test_win_rate(capsys):
    win_rate.main(games=20)
    rates = re.findall(r"(\w+) wins (\d+)% of 20 games", capsys.readouterr().out)
    assert [bot for bot, rate in rates if int(rate) > 70] == ["safest_cell", "best_move"]
    assert not win_rate.wins(lambda view: max(view.keys() - shown(view)), seed=1)


def shown(view):
    return {cell for cell, sign in view.items() if isinstance(sign, int)}


def test_booklet():
    booklet.main()
    text = " ".join(page.extract_text() for page in PdfReader("booklet.pdf").pages)
    assert [text.count(title) for title in ("Balloon", "Fish", "Toadstool")] == [2, 2, 2]
    fish = booklet.puzzle_from(Path(booklet.__file__).with_name("fish.png"))
    assert set(nonogram.check(fish).solution.values()) == {0, 1, 2, 3}


def test_campaign(capsys, monkeypatch):
    monkeypatch.setattr(campaign, "LAST_SIDE", 17)
    monkeypatch.setattr(campaign, "LAST_LEVEL", 4)
    folder = Path("images")
    folder.mkdir()
    for name in "a", "b":
        shutil.copy(Path(campaign.__file__).with_name("fish.png"), folder / f"{name}.png")
    (folder / "ab.png").write_text("no image")
    (folder / "notes.txt").touch()
    campaign.main(folder)
    assert capsys.readouterr().out.startswith("Left out ab.png: ")
    puzzles = formats.read_all("campaign.xml")
    assert [(each.topology.width, nonogram.grade(each).level) for each in puzzles] == [
        (15, 1),
        (17, 4),
    ]
    assert Path("campaign.html").read_text(encoding="utf-8").count("<figure") == 2


def test_other_solver(capsys):
    other_solver.main()
    right, wrong, puzzle = capsys.readouterr().out.splitlines()
    assert right.endswith("is right.")
    assert "whose column 1 reads" in wrong
    assert puzzle.startswith("Puzzle.from_clues(")


def test_bulk(monkeypatch):
    # A fork would copy whatever threads earlier tests have left.
    monkeypatch.setattr(bulk, "ProcessPoolExecutor", process_pool)
    bulk.main()
    assert len(set(formats.read_all("puzzles.non"))) == 24


def process_pool():
    return ProcessPoolExecutor(2, mp_context=get_context("spawn"))


def test_bulk_is_the_same_on_a_process_pool_and_on_a_dask_cluster():
    seeds = range(6)
    with process_pool() as pool:
        pooled = bulk.make_many(pool, seeds)
    # Even with no dashboard, the scheduler would take the fixed port 8787.
    scheduler = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    with (
        LocalCluster(n_workers=1, host="127.0.0.1", scheduler_kwargs=scheduler) as cluster,
        Client(cluster) as client,
    ):
        clustered = bulk.make_many(client.get_executor(), seeds)
    here = list(map(bulk.make, seeds))
    assert pooled == clustered == here
    assert [each.goal for each in pooled + clustered] == [each.goal for each in here] * 2
