"""Clues as people paste and export them, on puzzles that are not square."""

import io
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cluegrid import FormatError, InvalidPuzzleError, Picture, Puzzle, formats

STEPS = Puzzle.from_picture(Picture.from_rows(["##.#.", "#..#.", ".....", "#.###"]))
ROWS, COLUMNS = "[[2, 1], [1, 1], [], [1, 3]]", "[[2, 1], [1], [1], [2, 1], [1]]"
LISTS = f"rows = {ROWS}\ncols = {COLUMNS}\n"
JSON = f'{{"rows": {ROWS},\n"columns": {COLUMNS}}}'
BLOCKS = "2 1\n1 1\n0\n1 3\n\n2 1\n1\n1\n2 1\n1\n"


def read(text, **options):
    return formats.read(io.StringIO(text), **options)


@st.composite
def puzzles(draw):
    """Draw a puzzle whose first and last lines are used: else a bare size fits it in two ways."""
    width, height = draw(st.lists(st.integers(2, 13), min_size=2, max_size=2, unique=True))
    rng, density = draw(st.randoms(use_true_random=True)), draw(st.sampled_from([0.1, 0.5, 0.9]))
    rows = [[rng.random() < density for _ in range(width)] for _ in range(height)]
    rows[0][0] = rows[-1][-1] = True
    return Puzzle.from_picture(Picture.from_rows(rows))


def lengths(puzzle):
    clues = [[run.length for run in clue] for clue in puzzle.clues]
    return clues[: puzzle.topology.height], clues[puzzle.topology.height :]


def lines(clues, draw):
    gap = draw(st.sampled_from([" ", "  ", ",", ", ", ";", "\t"]))
    form = draw(
        st.sampled_from(["{}", "{} ", " {}", "[ {} ]", '"{}"', f"{{}}{gap}0", f"{{}}{gap * 2}"])
    )
    return "\n".join(form.format(gap.join(map(str, clue or [0]))) for clue in clues)


def as_data(rows, columns, draw):
    names = draw(st.sampled_from([("rows", "columns"), ("Rows", "cols"), ("rowClues", "colClues")]))
    record = dict(draw(st.permutations([*zip(names, (rows, columns), strict=True), ("id", 7)])))
    record = draw(
        st.sampled_from([record, {"title": "rows", "width": len(columns), "clues": record}])
    )
    return json.dumps(record, indent=draw(st.sampled_from([None, 2])))


def as_python(rows, columns, draw):
    names = draw(st.sampled_from([("rows", "cols"), ("ROW_RULES", "COL_RULES")]))
    form = draw(st.sampled_from(["{} = {}", "{}: list = {}  # a note", "const {} = {};"]))
    pad = draw(st.sampled_from([list, tuple, lambda clue: [0] * (7 - len(clue)) + clue]))
    parts = [
        form.format(
            name, str(list(map(pad, clues))).replace("], ", draw(st.sampled_from(["], ", "],\n"])))
        )
        for name, clues in zip(names, (rows, columns), strict=True)
    ]
    return "\n\n".join(draw(st.permutations(parts)))


def under_headings(rows, columns, draw):
    names = draw(
        st.sampled_from([("rows", "columns"), ("Rows", "Cols"), ("row clues", "column clues")])
    )
    form = draw(st.sampled_from(["{}", "{}:", "{},,", "[{}]", "\n{}\t"]))
    case = draw(st.sampled_from([str, str.upper, str.title]))
    parts = [
        f"{form.format(case(name))}\n{lines(clues, draw)}"
        for name, clues in zip(names, (rows, columns), strict=True)
    ]
    return "\n".join(draw(st.permutations(parts)))


def with_an_ampersand(rows, columns, draw):
    return f"* a note\n{lines(rows, draw)}\n&\n{lines(columns, draw)}"


def as_gnonograms(rows, columns, draw):
    names = draw(
        st.sampled_from([("Dimensions", "Row clues", "Column clues"), ("DIM", "row", "Col")])
    )
    bodies = (f"{len(rows)}\n{len(columns)}", lines(rows, draw), lines(columns, draw))
    return "".join(f"[{name}]\n{body}\n" for name, body in zip(names, bodies, strict=True))


def in_two_blocks(first, second, draw):
    gap = draw(st.sampled_from(["\n\n", "\n\n\n", "\n#\n", "\n\n#\n\n", "\n,,\n"]))
    return lines(first, draw) + gap + lines(second, draw)


def after_a_size(first, second, draw):
    gap = draw(st.sampled_from([" ", ",", "x", " x "]))
    return f"{len(first)}{gap}{len(second)}\n{lines(first + second, draw)}"


def with_noise(text, draw):
    above = draw(st.sampled_from(["", "\n\n", "My cat\n", "Puzzle 12, page 3\n\n", "# easy\n"]))
    text = above + text + draw(st.sampled_from(["", "\n", "\n\n\n"]))
    return text.replace("\n", draw(st.sampled_from(["\n", "\r\n", " \n"])))


@pytest.mark.parametrize("shape", [as_data, as_python, under_headings, as_gnonograms])
@settings(max_examples=35)
@given(puzzle=puzzles(), columns_first=st.none() | st.booleans(), data=st.data())
def test_a_shape_that_states_its_order_reads_back(shape, puzzle, columns_first, data):
    text = with_noise(shape(*lengths(puzzle), data.draw), data.draw)
    assert read(text, columns_first=columns_first) == puzzle


@settings(max_examples=35)
@given(puzzle=puzzles(), data=st.data())
def test_an_ampersand_means_rows_first_unless_the_caller_says_otherwise(puzzle, data):
    rows, columns = lengths(puzzle)
    text = with_noise(with_an_ampersand(rows, columns, data.draw), data.draw)
    assert read(text) == read(text, columns_first=False) == puzzle
    assert read(text, columns_first=True) == Puzzle.from_clues(rows=columns, columns=rows)


@pytest.mark.parametrize("shape", [in_two_blocks, after_a_size])
@settings(max_examples=35)
@given(puzzle=puzzles(), data=st.data())
def test_a_shape_that_does_not_is_never_turned_in_silence(shape, puzzle, data):
    rows, columns = lengths(puzzle)
    text = with_noise(shape(rows, columns, data.draw), data.draw)
    with pytest.raises(FormatError, match="--rows-first or --columns-first"):
        read(text)
    assert read(text, columns_first=False) == puzzle
    assert read(text, columns_first=True) == Puzzle.from_clues(rows=columns, columns=rows)


def test_columns_first_turns_only_a_nin_that_leaves_it_open():
    square = "2 2\n2\n0\n1\n1\n"
    with pytest.raises(FormatError, match="--rows-first"):
        read(square)
    assert read(square, format="nin") == Puzzle.from_picture(Picture.from_rows(["##", ".."]))
    assert read(square, columns_first=True) == Puzzle.from_picture(Picture.from_rows(["#.", "#."]))
    for name in ("nin", "mk", "cwd", "non", "pattern"):
        file = io.StringIO()
        formats.write(Puzzle(STEPS.topology, STEPS.clues), file, format=name)
        assert read(file.getvalue(), format=name, columns_first=True) == STEPS


@pytest.mark.parametrize(
    "text",
    [
        f"puzzle = {{'rows': {ROWS}, 'cols': {COLUMNS}}}",
        f"Puzzle.from_clues(rows={ROWS}, columns={COLUMNS})",
        f"import numpy as np\nrows = np.array({ROWS})\nself.cols = {COLUMNS}\n",
        LISTS.replace("[1, 3]]", "[1,  # the floor\n 3],\n]"),
        '{"rows": ["2 1", "1,1", "", "1 3"], "cols": [[2, 1], 1, 1, [2, 1], 1], "size": [5, 4]}',
        JSON.replace("{", '{"tags": ["easy"], "givens": [], "content": null, '),
        JSON.replace("{", '{"solution": ["##.#.", "#..#.", ".....", "#.###"], '),
        "# columns\n2 1\n1\n1\n2 1\n1\n# rows\n2 1\n1 1\n0\n1 3\n",
        JSON.replace("[1, 3]", '[1.0, "3"]'),
        '```\n"","rows",""\n"2","1"\n1.0,1.0\n"0",""\n1,3\n,cols,\n2,1\n1,\n1,\n2,1\n1,\n```',
        "Rows (4):\n2 1\n1 1\n\n1 3\n\nCols (5):\n2 1\n1\n1\n2 1\n1\n",
        f"Rows: {ROWS[1:-1]}\nColumns: {COLUMNS[1:-1]}",
        f"export const rowCounts = {ROWS};\nexport const colCounts = {COLUMNS};",
        LISTS.replace("[", "{").replace("]", "}").replace("rows", "int[][] rows"),
        LISTS + "width = len(cols)\nfor clue in rows:\n    print(clue)\n",
        "rows: 2 1, 1 1, 0, 1 3\ncols: 2,1; 1; 1; 2,1; 1",
        "rows:\n  - [2, 1]\n  - [1, 1]\n  - []\n  - [1, 3]\ncolumns:\n* 2 1\n* 1\n* 1\n* 2 1\n* 1",
        "Rows\n====\n1: 2 1\n2: 1 1\n3:\n4: 1 3\nColumns\n1) 2 1\n2) 1\n3) 1\n4) 2 1\n5) 1",
        "C1: 2 1\nC2: 1\nC3: 1\nC4: 2 1\nC5: 1\n\nRow 1: 2 1\nRow 2: 1 1\nRow 3:\nRow 4: 1 3",
        "**Columns**\n2 1\n1\n1\n2 1\n1\n\nRows (top to bottom):\n2 1\n1 1\n0\n1 3\n",
        f"/*\nrows = [[1]]\n*/\n// cols = [[1]]\n{LISTS}",
        f'"""\nrows = [[1]]\n"""\n{LISTS}',
        f"export default {{\n  title: 'Ann\\'s', // x\n  rows: {ROWS},\n  cols: {COLUMNS},\n}};",
        f"rows: 4\ncolumns: 5\nrow_clues: {ROWS}\ncol_clues: {COLUMNS}",
        JSON.replace("{", '{"picture": "steps.png", '),
        f'{{"clues": {JSON}, "solution": {{"grid": {STEPS.goal.to_rows()}}}}}',
        f"Ann's puzzle\n```json\n{JSON}\n```\nEnjoy!",
        JSON.replace("}", ', "height": 4.0, "size": "5x4",}'),
        "[clues]\nrows = 2 1, 1 1, 0, 1 3\ncolumns = 2 1, 1, 1, 2 1, 1\n",
        '[a.clues]\nrows = ["2 1", "1 1", "", "1 3"]\ncolumns = """\n2,1\n1\n1\n2,1\n1\n"""',
        "Rows: [2 1] [1 1] [0] [1 3]\nCols: (2,1), (1), (1), (2,1), (1)",
        "Rows,2 1,1 1,0,1 3,\nColumns\t2 1\t1\t1\t2 1\t1",
        "Rows\n2 1\n1 1\n-\n1 3\nColumns\n2 1\n1\n1\n2 1\n1\n",
        "## Rows\n\n2 1\n1 1\n0\n1 3\n\n## Columns\n\n2 1\n1\n1\n2 1\n1\n\nHave fun!\n",
        BLOCKS.replace("\n\n", "\n&\n") + "\nFrom the Sunday paper\n",
        "https://puzz.link/p?nonogram/5/4/121g1g121g12g11j31g&utm=a/b",
    ],
)
def test_other_ways_to_write_it(text):
    assert read(text) == STEPS


def test_known_cells_and_credits_are_kept():
    content = [1, 0, -1, *[0] * 17]
    puzzle = read(JSON.replace("{", f'{{"name": "Caf\\u00e9", "content": {content}, '))
    assert (puzzle.givens, puzzle.metadata) == ({(0, 0): 1, (0, 2): 0}, {"title": "Café"})


def test_an_authors_name_is_no_title():
    assert read(JSON.replace("{", '{"author": {"name": "Ann"}, ')).metadata == {"author": "Ann"}


def test_a_gnonograms_file_gives_its_credits_and_goal_but_not_the_game_in_progress():
    text = "[Description]\nHook\nAnn\n2020\n[License]\nCC0\n[Dimensions]\n2\n3\n[Row clues]\n2\n1\n"
    text += "[Column clues]\n1\n2\n0\n[Solution]\n2 2 1\n1 2 1\n[Working grid]\n2 0 0\n0 0 0\n"
    puzzle = read(text + "[State]\nGAME_STATE_SOLVING\n")
    assert (puzzle.goal, puzzle.givens) == (Picture.from_rows(["##.", ".#."]), {})
    assert puzzle.metadata == {"title": "Hook", "author": "Ann", "license": "CC0"}


def test_a_gnonograms_description_is_escaped_and_unknown_sections_are_skipped():
    text = (
        "[Description]\n\nA%20dot\n\n2026-01-01T00:00:00\n[Future]\n1 2\n[Rows]\n1\n[Columns]\n1\n"
    )
    assert read(text).metadata == {"title": "A dot"}


def test_files_of_several_puzzles():
    assert formats.read_all(io.StringIO(f"{JSON.replace(chr(10), ' ')}\n" * 2)) == [STEPS] * 2
    grid = "GRID {}\nROWS\n[ 2 ]\nCOLUMNS\n[ 1 ]\n[ 1 ]\n[ ]\n\n"
    found = formats.read_all(io.StringIO(grid.format("One") + grid.format("Two")))
    assert [each.metadata["title"] for each in found] == ["One", "Two"]
    contest = io.StringIO("2\n" + "1 3\n2 0\n1 0\n1 0\n0\n" * 2)
    assert formats.read_all(contest, columns_first=False) == found
    record = json.loads(JSON)
    for data in [record] * 2, {"name": "Set", "puzzles": [record] * 2}, {"a": record, "b": record}:
        found = formats.read_all(io.StringIO(json.dumps(data, indent=1)))
        assert [(each, each.metadata) for each in found] == [(STEPS, {})] * 2
    tables = f"[[puzzle]]\n{LISTS}" * 2
    assert formats.read_all(io.StringIO(tables)) == [STEPS] * 2


def test_the_totals_tell_clues_from_a_size():
    assert read("1\n1\n\n1\n1\n", columns_first=False).topology.cell_count == 4
    assert read("1\n1\n1\n\n1\n", columns_first=False).topology.cell_count == 1


def test_python_is_never_run(tmp_path):
    path = tmp_path / "ran"
    code = f"open({str(path)!r}, 'w')"
    assert read(f"{code}\n{LISTS}") == STEPS
    with pytest.raises(FormatError, match="row 3: cannot read the clue"):
        read(LISTS.replace("[]", code))
    assert not path.exists()


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ('{"name": "cat", "lives": [9]}', 1, "any known format"),
        ("year,sales\n2020,15\n2021,18\n2022,21\n", 1, "any known format"),
        ("Shopping\n2\neggs\n6\napples\n1\nloaf\n", 1, "any known format"),
        ("Notes\n-----\n\nNothing yet.\n", 1, "any known format"),
        ("[]", 1, "any known format"),
        ("12/25/2026", 1, "any known format"),
        (JSON.replace("rows", "ver").replace("columns", "hor"), 1, "'ver' is not .*rows, columns"),
        (JSON.replace("}", ', "known": [[0, 0]]}'), 2, "'known' is not understood"),
        (JSON.replace("}", ', "givens": {"0,0": 1}}'), 2, "'givens' is not understood"),
        (JSON.replace("}", ', "content": [1]}'), 2, "the content has 1 cell, but the grid has 20"),
        (JSON.replace("}", ', "width": 4}'), 2, "columns: 4 declared, 5 found"),
        (JSON.replace("}", ', "size": 5}'), 2, "for 5x4, not this size"),
        (JSON.replace("[1, 3]", "[[1, 2], [3, 1]]"), 1, "row 4: cannot read the clue"),
        (JSON.replace("[1, 3]", "[1.5]"), 1, "row 4: cannot read the clue"),
        (JSON[:-1], 2, "the JSON ends early"),
        (JSON[:-9], 2, "the JSON ends early"),
        (LISTS[:-9], 2, "ends before this list does"),
        (f"rows = {ROWS}", 1, "has no columns"),
        (LISTS + LISTS, 3, "a second 'rows'"),
        (LISTS + "rows.reverse()", 3, "no code is run"),
        (LISTS.replace("]]\n", "]] * 2\n"), 1, "no code is run"),
        ("rows,\n2\n1 x\ncols,\n1\n", 3, "row 2: cannot read the clue '1 x'"),
        (BLOCKS.replace("1 3", "2 3"), 4, "row 4 needs 6 cells"),
        (BLOCKS.replace("1 3", "l 3"), 4, "row 4: cannot read"),
        (BLOCKS.replace("0", ""), 5, "3 blocks, not 2"),
        (JSON.replace("}", ', "hints": {"0,0": 1}}'), 2, "'0,0' is not understood"),
        (JSON.replace("}", ', "transposed": true}'), 2, "'transposed' is not understood"),
        ("known: 1,1\nrows\n1\ncols\n1\n", 1, "'known' is not understood"),
        ("Size: 2x1\nrows\n1\ncols\n1\n", 1, "for 1x1, not this size"),
        ("rows: 1,1 2\ncols: 1 1 1 1", 1, "either commas or spaces"),
        ("Row 1: 1\nRow 3: 1\nCol 1: 2\n", 2, "expected row 2, not 3"),
        (LISTS + "rows = rows[::-1]", 3, "no code is run"),
        ('[clues]\nrows = """\n2, 1\n1\n"""\ncols = "1 1"', 2, "either commas or spaces"),
        ("/* rows = [[1]]\ncols = [[1]] */", 1, "any known format"),
        ("2/1/1/1/2", 1, "5 clues make no square"),
    ],
)
def test_a_wrong_file_gets_the_line_and_the_cause(text, line, cause):
    with pytest.raises(FormatError, match=cause) as caught:
        read(text)
    assert caught.value.line == line


@pytest.mark.parametrize(
    "text",
    [JSON, LISTS, BLOCKS, "cols\n" + BLOCKS.replace("\n\n", "\nrows\n"), "5/" * 9 + "5", "#.#.#"],
)
def test_the_limits_hold(text):
    with pytest.raises(FormatError, match="over the limit of 4 cells a side"):
        read(text, limits=formats.Limits(side=4))


def test_from_clues_takes_zeros_as_padding_but_not_between_runs():
    rows, columns = [[0, 2, 1], [1, 1, 0], [0, 0, 0], [0, 1, 3]], json.loads(COLUMNS)
    assert Puzzle.from_clues(rows=rows, columns=columns) == STEPS
    with pytest.raises(InvalidPuzzleError, match="row 1: a run must be"):
        Puzzle.from_clues(rows=[[2, 0, 1], *rows[1:]], columns=columns)
