"""What holds for all the nonogram formats."""

import io
import json
import warnings
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cluegrid import FormatError, Hexagon, Picture, Puzzle, formats

FORMATS = [name for name in get_args(formats.Format) if name != "png"]  # those that are text
IN_COLOR = ("non", "xml", "g", "json", "text")
WITH_GIVENS = ("pattern", "json")
WITH_GOAL = ("non", "xml", "json", "text")
FOR_MANY = ("non", "xml", "pattern", "puzzlink", "taai", "json")

SQUARE = Puzzle.from_picture(Picture.from_rows(["##.", "...", "#.#"]))
COLORED = Puzzle.from_picture(Picture.from_rows(["112", ".22"]))


def written(puzzles, name):
    file = io.StringIO()
    formats.write(puzzles, file, format=name)
    return file.getvalue()


@st.composite
def puzzles_for(draw, name):
    width, height = draw(st.lists(st.integers(1, 24), min_size=2, max_size=2, unique=True))
    height = width if name == "taai" else height
    colors = draw(st.integers(1, 4)) if name in IN_COLOR else 1
    rng, density = (
        draw(st.randoms(use_true_random=True)),
        draw(st.sampled_from([0, 0.1, 0.5, 0.97])),
    )
    rows = [
        [rng.randint(1, colors) * (rng.random() < density) for _ in range(width)]
        for _ in range(height)
    ]
    used = sorted({0}.union(*rows))
    palette = ["#ffffff", *(f"#{rng.randrange(2**24):06x}" for _ in used[1:])]
    picture = Picture.from_rows(
        [list(map(used.index, row)) for row in rows],
        palette=palette if colors > 1 < len(used) else None,
    )
    cells = draw(st.lists(st.sampled_from(list(picture)), max_size=4 * (name in WITH_GIVENS)))
    return Puzzle.from_picture(picture, givens={cell: picture[cell] for cell in cells})


@pytest.mark.parametrize("name", FORMATS)
@pytest.mark.filterwarnings("ignore:.*no place for the goal")
@settings(max_examples=30)
@given(data=st.data())
def test_puzzles_come_back_as_they_were_written(name, data):
    puzzles = data.draw(
        st.lists(puzzles_for(name), min_size=1, max_size=2 if name in FOR_MANY else 1)
    )
    text = written(puzzles, name).replace("\n", data.draw(st.sampled_from(["\n", "\r\n", " \n"])))
    found = formats.read_all(
        io.BytesIO(text.encode(data.draw(st.sampled_from(["utf-8", "utf-16"])))),
        format=data.draw(st.sampled_from([name, None])),
        columns_first=False,
        # With empty clues, a size that no format explains can fit either way round.
        size=(puzzles[0].topology.width, puzzles[0].topology.height) if name == "nin" else None,
    )
    assert found == puzzles
    assert [each.palette for each in found] == [each.palette for each in puzzles]
    assert [each.goal for each in found] == [
        each.goal if name in WITH_GOAL else None for each in puzzles
    ]


@pytest.mark.parametrize("name", IN_COLOR)
@settings(max_examples=30)
@given(
    st.text(st.characters(categories=["L", "N", "P", "S"]), min_size=1) | st.just('&amp; <b> " #')
)
def test_credits_come_back(name, text):
    credits = dict.fromkeys(("title", "author", "copyright", "license"), text)
    puzzle = Puzzle.from_picture(COLORED.goal, metadata=credits)
    assert formats.read(io.StringIO(written(puzzle, name))).metadata == credits


@pytest.mark.parametrize("name", [name for name in FORMATS if name not in IN_COLOR])
def test_lost_credits_and_a_lost_choice_of_solution_get_a_warning(name):
    puzzle = Puzzle.from_picture(
        Picture.from_rows(["#.", ".#"]), metadata={"title": "T", "author": "A"}
    )
    with pytest.warns(UserWarning, match="no place for the title, author and goal"):
        written(puzzle, name)


@pytest.mark.parametrize(
    ("puzzles", "holders", "cause"),
    [
        (COLORED, IN_COLOR, "no colours"),
        (
            Puzzle.from_picture(Picture.from_rows(["#"], palette=["#ffffff", "#ff0000"])),
            IN_COLOR,
            "colours",
        ),
        (
            Puzzle.from_picture(Picture.from_rows(["#"], palette=["#0000ff", "#000000"])),
            IN_COLOR[1:],
            "white",
        ),
        (Puzzle.from_picture(SQUARE.goal, givens={(0, 0): 1}), WITH_GIVENS, "no given cells"),
        (
            Puzzle.from_picture(Picture.from_cells(Hexagon(1), [(0, 0)])),
            ["json"],
            "only a Rectangle",
        ),
        ([SQUARE, SQUARE], FOR_MANY, "one puzzle, not 2"),
        (
            Puzzle.from_picture(Picture.from_rows([range(1, 61)])),
            ["xml", "json", "text"],
            "colours",
        ),
        (
            Puzzle.from_picture(Picture.from_rows(["#" * 256])),
            set(FORMATS) - {"taai", "puzzlink"},
            "square|255",
        ),
        ([], [], "no puzzle"),
    ],
)
def test_a_format_holds_a_puzzle_whole_or_refuses_it(puzzles, holders, cause, tmp_path):
    for name in FORMATS:
        path = tmp_path / f"old.{name}"
        path.write_text("old")
        if name in holders:
            formats.write(puzzles, path)
            last = formats.read_all(path)[-1]
            assert isinstance(puzzles, list) or (last, last.palette) == (puzzles, puzzles.palette)
        else:
            with pytest.raises(FormatError, match=cause):
                formats.write(puzzles, path)
            assert path.read_text() == "old"


def test_the_extension_or_the_option_picks_the_format(tmp_path):
    for file, name in [("A.PBN", None), ("a.nonpack.gz", None), ("a.txt", "mk"), ("b.txt", None)]:
        formats.write(SQUARE, tmp_path / file, format=name)
        assert formats.read(tmp_path / file) == SQUARE
    assert (tmp_path / "a.nonpack.gz").read_bytes()[:2] == b"\x1f\x8b"
    with pytest.raises(FormatError, match="the extension names no format; choose from non, xml"):
        formats.write(SQUARE, tmp_path / "a.doc")


@pytest.mark.parametrize("name", FORMATS)
def test_the_limits_hold_and_the_caller_sets_them(name):
    cases = [(SQUARE, "side", 3)]
    cases += [(COLORED, "colors", 2)] * (name in IN_COLOR)
    cases += [([SQUARE] * 3, "puzzles", 3)] * (name in FOR_MANY)
    for puzzles, limit, needed in cases:
        text = written(puzzles, name)
        assert formats.read_all(
            io.StringIO(text), format=name, limits=formats.Limits(**{limit: needed})
        )
        with pytest.raises(FormatError, match=f"over the limit of {needed - 1} "):
            formats.read_all(io.StringIO(text), limits=formats.Limits(**{limit: needed - 1}))


# What each refusal must name. The reference data words it for people.
REFUSALS = {
    "artofbugs-big-heart.non": "goal has 29 cells, but the grid has 30",
    "jwilk-142.nin": "45 declared, 225 found",
    "loom-wake_up.xml": "triddler",
    "bad-totals.non": "rows 8, columns 9",
    "bad-clue-too-long.non": "row 4 needs 6 cells, but has only 5",
    "bad-too-few-rows.non": "rows: 4 declared, 3 found",
    "bad-non-numeric.non": ":8: row 4: .*'l,3'",
    "bad-goal-contradicts.non": "goal contradicts row 1",
    "bad-truncated.xml": ":13: the XML ends early",
    "bad-pattern-seed.txt": "a random seed, not a game ID with clues",
    "bad-empty.non": "file is empty",
}


@pytest.mark.parametrize("folder", ["files", "variations"])
def test_the_reference_files_read_as_recorded(folder, reference_data):
    lines = (reference_data / folder / "expected.jsonl").read_text("utf-8").splitlines()
    assert len(lines) > 20
    for record in map(json.loads, lines):
        path = reference_data / folder / record.pop("file")
        if "error" in record:
            with pytest.raises(FormatError, match=f"{path.name}.*{REFUSALS[path.name]}"):
                formats.read_all(path)
            continue
        puzzle = formats.read_all(path)[record.pop("index", 0)]
        colors, height = len(puzzle.palette) - 1, puzzle.topology.height
        clues = [
            [length if colors == 1 else [length, puzzle.palette[color]] for length, color in clue]
            for clue in puzzle.clues
        ]
        facts = {
            "width": puzzle.topology.width,
            "height": height,
            "colours": colors,
            "filled": sum(run.length for clue in puzzle.clues[:height] for run in clue),
            "rows": clues[:height],
            "columns": clues[height:],
            **puzzle.metadata,
        }
        assert {key: facts[key] for key in record} == record, path


@pytest.mark.parametrize("name", IN_COLOR)
@given(st.text(st.characters() | st.sampled_from("\0\x1a\x1b\x85\ud800\ufeff\u2028\r\n")))
def test_no_title_makes_a_file_that_cannot_be_read_back(name, title):
    file = io.BytesIO()
    with warnings.catch_warnings(action="ignore"):
        formats.write(
            Puzzle.from_picture(SQUARE.goal, metadata={"title": title}), file, format=name
        )
    assert b"\x1b" not in file.getvalue()
    assert formats.read(io.BytesIO(file.getvalue())) == SQUARE


@pytest.mark.parametrize("name", ["non", "xml", "g"])
def test_a_control_character_is_replaced_with_a_warning(name):
    with pytest.warns(UserWarning, match="no place for the control characters in the title"):
        text = written(Puzzle.from_picture(SQUARE.goal, metadata={"title": "a\0b"}), name)
    assert formats.read(io.StringIO(text)).metadata == {"title": "a\ufffdb"}


@pytest.mark.parametrize(
    ("limit", "needed"), [("side", 3), ("colors", 2), ("puzzles", 2), ("file_bytes", None)]
)
def test_a_file_past_the_limits_is_written_with_a_warning(limit, needed):
    puzzles = [SQUARE, COLORED]
    needed = needed or len(written(puzzles, "xml"))
    formats.write(puzzles, io.StringIO(), format="xml", limits=formats.Limits(**{limit: needed}))
    file = io.StringIO()
    with pytest.warns(UserWarning, match=f"raise the limit of {limit} from .* to {needed:,}"):
        formats.write(puzzles, file, format="xml", limits=formats.Limits(**{limit: needed - 1}))
    assert file.getvalue() == written(puzzles, "xml")
