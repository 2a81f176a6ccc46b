import io

import pytest

from cluegrid import FormatError, Picture, Puzzle, formats

SIZE = "width 5\nheight 4\n"
ROWS = "rows\n2,1\n1,1\n0\n1,3\n"
COLUMNS = "columns\n2,1\n1\n1\n2,1\n1\n"
CLEAN = SIZE + ROWS + COLUMNS
GOAL = 'goal "11010100100000010111"\n'
STEPS = Picture.from_rows(["##.#.", "#..#.", ".....", "#.###"])
COLORED = "color r #ff0000\ncolor k #000000\nrows\n2r,1k\n2k\ncolumns\n1r\n1r,1k\n2k\n"


def read(text):
    return formats.read(io.StringIO(text))


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.upper(),
        CLEAN.rstrip(),
        CLEAN.replace("\n", " \t\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", "\n\n"),
        CLEAN.replace(",", " "),
        CLEAN.replace(",", "; "),
        CLEAN.replace("\n0\n", "\n\n"),
        CLEAN.replace("\n0\n", "\n\n").replace("columns", "\n\ncolumns"),
        CLEAN.replace("\n0\n", "\n\n").replace("columns", "maxrule 3\ncolumns"),
        CLEAN.replace("1,3", "1*,3! # the floor"),
        CLEAN.replace("1,3", "# the floor\nnote 7 and 8\n1,3"),
        CLEAN.replace("width ", "width: ").replace("rows", "rows:"),
        ROWS + COLUMNS,
        ROWS.replace("rows", "rows\n") + COLUMNS,
        CLEAN.replace("1,3", "0,1,3,0"),
        SIZE + GOAL,
        "width 5\n" + GOAL.replace("1", "X"),
        'goal "11010,10010,00000,10111"',
        SIZE + "goal\nxx.x.\nx..x.\n.....\nx.xxx",
        COLUMNS + "\n" + ROWS + "\n",
        COLUMNS + ROWS + SIZE,
        "rows 4\ncolumns 5\n" + ROWS + COLUMNS,
        ROWS.replace("rows", "rows 4") + COLUMNS.replace("columns", "columns 5"),
        "Sunday, page 12\n==========\n12 May\n" + CLEAN,
        CLEAN + "\n* * . * .\n* . . * .\n",
        "Color version of my cat\n" + CLEAN + "Width is odd\n:\n:\n:\n",
        CLEAN + "md5 abc\n",
        CLEAN.replace("1,3", "color red ff0000\n1,3"),
        "color red ff0000\ncolor red abcdef\n" + CLEAN,
        CLEAN + "(c) 2004 Ann\ndc.date 2004\n",
        ROWS + COLUMNS + "dc.date 2004\n",
        CLEAN + "XX.X.\nX..X.\n",
        CLEAN + "solution\n11010\n10010\n",
        CLEAN + 'saved "1?0?"\n0101\n',
    ],
)
def test_a_file_as_people_write_it_reads_like_a_clean_one(text):
    assert read(text) == Puzzle.from_picture(STEPS)


@pytest.mark.parametrize("rest", ["1columns\n1\n", '1\ncolumns\n1goal "1"\n'])
def test_a_key_that_is_glued_to_a_clue_is_no_key(rest):
    with pytest.raises(FormatError):
        read("width 1\nheight 1\n\nrows\n" + rest)


def test_blank_first_and_last_clues():
    puzzle = read("width 3\nheight 1\ncolumns\n\n1\n\n\n\nrows\n1\n")
    assert puzzle == Puzzle.from_picture(Picture.from_rows([".#."]))
    assert read("width 1\nheight 2\nrows\n\n\ncolumns\n\n").clues == ((), (), ())


@pytest.mark.parametrize(
    "goal",
    [
        GOAL,
        GOAL.replace('"', ""),
        GOAL.replace("1", "X"),
        'goal "11010,10010,00000,10111"\n',
        GOAL + "\n1 1 . 1 .\n",
        "goal\n11010\n10010\n00000\n10111\n\n11.1.\n",
        'goal "11010\n  10010\n00000 10111"\n',
    ],
)
def test_a_goal_is_read_however_it_is_laid_out(goal):
    assert read(CLEAN + goal).goal == read(goal + CLEAN).goal == STEPS


@pytest.mark.parametrize("goal", ['goal "rrk0kk"', "goal\nrrk\n0kk", 'GOAL "RRK\n0KK"'])
def test_colours_are_numbered_as_they_are_declared(goal):
    puzzle = read(COLORED + goal)
    assert puzzle.goal == Picture.from_rows(["112", ".22"])
    assert puzzle.palette == puzzle.goal.palette == ("#ffffff", "#ff0000", "#000000")


def test_a_bare_number_is_black_and_an_unused_colour_is_left_out():
    puzzle = read("color g #0f0\n" + COLORED.replace("2k\nc", "2\nc") + "goal rr10k1")
    assert puzzle.goal == Picture.from_rows(["221", ".11"])
    assert puzzle.palette == ("#ffffff", "#000000", "#ff0000")


def test_undeclared_colours_look_different():
    assert len(set(read("color b #000000\nrows\n1a,1b,1c\ncolumns\n1a\n1b\n1c").palette)) == 4


def test_credits():
    credits = (
        'title "Tom &amp; &quot;Jo&quot; #1"\nby René\ncopyright "&copy; 2026"\n'
        'license CC0-1.0\ncatalogue "list?id=1&copy=2"\n'
    )
    assert read(credits + CLEAN).metadata == {
        "title": 'Tom & "Jo" #1',
        "author": "René",
        "copyright": "© 2026",
        "license": "CC0-1.0",
        "catalogue": "list?id=1&copy=2",
    }


def test_a_no_break_space_ends_a_key():
    puzzle = read('title\xa0"Dot"\nwidth\xa01\nheight:\xa01\nrows\n1\ncolumns\n1\n')
    assert (puzzle.metadata, puzzle.topology.cell_count) == ({"title": "Dot"}, 1)


def test_no_credit_is_lost_to_a_later_line():
    text = f'title "Steps" # a comment\nby Ann\nby "Bo"\n{CLEAN}By the way, it is easy\n'
    assert read(text).metadata == {"title": "Steps", "author": "Ann; Bo"}


def test_a_bundle_holds_several_puzzles():
    bundle = f"====\ntitle One\n{CLEAN}====\n{COLORED}\n====\n"
    first, second = formats.read_all(io.StringIO(bundle))
    assert (first, second) == (read(CLEAN), read(COLORED))
    assert (first.metadata, second.metadata) == ({"title": "One"}, {})
    with pytest.raises(FormatError, match="holds 2 puzzles; use read_all"):
        read(bundle)


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (" \n", 1, "the file is empty"),
        ("<puzzleset/>", 1, "no <puzzle>"),
        (SIZE + ROWS, 1, "no 'columns' line"),
        (CLEAN + "====\ntitle Two\n", 15, "no 'rows' line"),
        (CLEAN + CLEAN, 16, "a second 'rows' section"),
        (CLEAN.replace("1,3", "2,3"), 7, "row 4 needs 6 cells, but has only 5"),
        (CLEAN.replace("1,3", "1,2"), 13, "totals disagree: rows 8, columns 9"),
        (CLEAN.replace("1,3", "l,3"), 7, "row 4: cannot read the clue 'l,3'"),
        (CLEAN.replace("1,3", "1.3"), 7, "cannot read the clue"),
        (CLEAN.replace("1,3", "-1,3"), 7, "cannot read the clue"),
        (CLEAN.replace("1,3", "9" * 5000), 7, "cannot read the clue"),
        (CLEAN.replace("\n0\n", "\nO\n"), 6, "row 3: cannot read the clue 'O'"),
        (CLEAN.replace("1,3", "1,0,3"), 7, "row 4: a 0 stands between two runs"),
        (CLEAN.replace("\n0\n", "\n"), 3, "rows: 4 declared, 3 found"),
        (CLEAN + "0\n", 14, "columns: 5 declared, 6 found"),
        (CLEAN.replace("\n0\n", "\n\n\n"), 8, "write an empty clue as 0"),
        (ROWS.replace("0", "") + COLUMNS, 4, "an empty clue or spacing"),
        (ROWS + "O\n" + COLUMNS, 6, "row 5: cannot read the clue 'O'"),
        (SIZE + ROWS.replace("0", "empty") + "\n" + COLUMNS, 6, "cannot read the clue 'empty'"),
        (SIZE + ROWS.replace("0", "no runs") + "\n" + COLUMNS, 6, "cannot read the clue"),
        (ROWS + "ll\n" + COLUMNS, 6, "cannot read the clue 'll'"),
        (ROWS + COLUMNS + "version\n0\n", 12, "cannot read the clue 'version'"),
        ("width 1\n====\n" + CLEAN, 1, "no 'rows' line"),
        (CLEAN.replace("1,3", "1O,3"), 7, "row 4 has the colour 'o', but no column has"),
        (COLORED.replace("2k\nc", "2K\nc"), 5, "'k' and 'K' would be the same colour"),
        ("rows\n1blue,1black\ncolumns\n1b\n1b", 2, "would be the same colour"),
        (COLORED.replace("2k\nc", "2r\nc"), 9, "totals for colour r disagree"),
        (COLORED + "goal krr0kk", 10, "it has 1k 2r, but the clue is 2r 1k"),
        ("rows\n" + COLUMNS, 1, "rows: no clues follow"),
        (CLEAN.replace("width 5", "width five"), 1, "the width must be a number"),
        (CLEAN.replace("width 5", "width 2001"), 1, "limit of 2,000 cells a side"),
        ("rows\n" + "0\n" * 2001 + "columns\n0", 2004, "over the limit of 2,000"),
        (CLEAN.replace("rows", "rows 3"), 3, "the height is both 4 and 3"),
        (CLEAN + GOAL.replace('1"', '"'), 14, "the goal has 19 cells, but the grid has 20"),
        (CLEAN + GOAL.replace('"110', '"101'), 14, "the goal contradicts row 1"),
        (COLORED + "goal grk0kk", 10, "the goal has 'g' in row 1"),
        ("width 3\nheight 2\ngoal 11010", 3, "the goal has 5 cells, but the grid has 6"),
        ('goal "110010"', 1, "needs a width"),
        (CLEAN + GOAL + GOAL, 15, "a second goal"),
        ("color r red\n" + CLEAN, 1, "expected a colour like"),
        ("color r #00ff00\n" + COLORED, 2, "the colour r is both"),
    ],
)
def test_a_wrong_file_gets_the_line_and_the_cause(text, line, cause):
    with pytest.raises(FormatError, match=cause) as caught:
        read(text)
    assert caught.value.line == line


@pytest.mark.parametrize(
    ("terms", "line"), [("CC-BY-4.0", "license CC-BY-4.0"), ("Ask me", 'license "Ask me"')]
)
def test_only_a_license_in_free_text_is_quoted(terms, line):
    file = io.StringIO()
    formats.write(Puzzle.from_picture(STEPS, metadata={"license": terms}), file, format="non")
    assert file.getvalue().splitlines()[0] == line


def test_a_colours_name_holds_for_the_numbers_after_it():
    colors = "color red FF0000 #\ncolor rose 00B000 @\n"
    puzzle = read(f"{colors}rows\n1 red 1 1 rose 1\ncolumns\n1\nred 1\n0\nRed 1\nrose 1")
    assert puzzle == Puzzle.from_picture(Picture.from_rows(["12.23"]))
    assert puzzle.palette == ("#ffffff", "#000000", "#ff0000", "#00b000")


def test_a_goal_in_colour_gives_its_clues():
    puzzle = read("color r #ff0000\ncolor k #000000\nwidth 3\ngoal rrk0kk")
    assert (puzzle, puzzle.palette) == (read(COLORED), read(COLORED).palette)


def test_a_blank_line_that_may_be_the_first_clue_is_refused():
    text = "rows\n1\ncolumns\n\n1\n"
    with pytest.raises(FormatError, match=r"line 4: columns: .*an empty clue or spacing"):
        read(text)
    assert read(text.replace("rows", "rows\n")).topology.cell_count == 1
    assert read(ROWS + COLUMNS.replace("columns", "columns\n")) == read(CLEAN)


def test_other_programs_keys_and_quotes():
    assert read(f"title 'Cat'\ncolor bw\n{CLEAN}").metadata == {"title": "Cat"}


def test_one_ink_is_written_as_plain_numbers_and_keeps_its_colour():
    red, file = Picture.from_rows(["#.#"], palette=["#ffffff", "#ff0000"]), io.StringIO()
    formats.write(Puzzle.from_picture(red), file, format="non")
    assert "rows\n1,1\n" in file.getvalue()
    assert read(file.getvalue()).palette == red.palette
