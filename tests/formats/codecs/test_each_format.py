"""The ways and traps of each format but `.non`, on puzzles that are not square."""

import io
import random
from contextlib import suppress

import pytest

from cluegrid import FormatError, Picture, Puzzle, formats

STEPS = Puzzle.from_picture(Picture.from_rows(["##.#.", "#..#.", ".....", "#.###"]))
ROWS, COLUMNS = "2 1\n1 1\n0\n1 3\n", "2 1\n1\n1\n2 1\n1\n"
BLANK_ROWS = ROWS.replace("0", "")
EXACT = {
    "nin": f"5 4\n{ROWS}{COLUMNS}",
    "mk": f"4 5\n{ROWS}#\n{COLUMNS}",
    "cwd": f"4\n5\n{ROWS}\n{COLUMNS}",
    "g": f": rows\n{BLANK_ROWS}: columns\n{COLUMNS}: end\n",
    "pattern": "5x4:2.1/1/1/2.1/1/2.1/1.1//1.3\n",
    "puzzlink": "https://puzz.link/p?nonogram/5/4/121g1g121g12g11j31g\n",
}
IMAGE = "<solution><image>|XX.X.||X..X.|\n|.....| |X.XXX|</image></solution>"
ONE_CELL = '<clues type="rows">{0}</clues><clues type="columns">{0}</clues>'


def read(text):
    return formats.read(io.StringIO(text), columns_first=False)


def xml(inside, before="", attributes=""):
    return f"{before}<puzzleset><puzzle{attributes}>{inside}</puzzle></puzzleset>"


@pytest.mark.parametrize(("name", "text"), EXACT.items())
def test_it_writes_what_other_programs_expect(name, text):
    file = io.StringIO()
    formats.write(STEPS, file, format=name)
    assert file.getvalue() == text


@pytest.mark.parametrize(
    "text",
    [
        *EXACT.values(),
        f"Steps\n# a note\n5 4\n\n# rows\n{ROWS}\n#\n{COLUMNS}\n\n",
        f"5 4\n{BLANK_ROWS}{COLUMNS}",
        f"4 5\n# rows\n{ROWS}# columns\n{COLUMNS}",
        "{draft} <b>\n :-) hi\n" + EXACT["g"],
        EXACT["g"].replace(": end\n", ""),
        "Steps " + EXACT["pattern"],
        "Steps and/or stairs: " + EXACT["puzzlink"],
        f"4 5\n{BLANK_ROWS}#\n{COLUMNS}\n\n",
        f"4\n5\n{BLANK_ROWS}\n{COLUMNS}",
        f"4\n5\n{ROWS}{COLUMNS}",
        f"rows of steps\n:řádky\n{BLANK_ROWS}:sloupce\n{COLUMNS}:konec\n1 2 3\n",
        "My list\nhttps://example.org/pattern.html#5x4%3A2.1/1/1/2.1/1/2.1/1.1//1.3",
        EXACT["puzzlink"].replace("?", "?type=editor&"),
        "http://example.org/p.html?nonogram_edit/v:/5/4/121g1g121g12g11j31",
        xml(IMAGE, '\n<?xml version="1.0"?><!DOCTYPE pbn SYSTEM "no-such.dtd">'),
        xml('<solution type="saved"><image>|?|</image></solution>' + IMAGE),
    ],
)
def test_a_file_as_people_save_it(text):
    assert read(text) == STEPS


def test_the_tournament_format_has_columns_first_and_blank_empty_clues():
    expected = Puzzle.from_picture(Picture.from_rows(["#.#", "#..", "..."]))
    text = "$1\n2\n\n1\n1\t1\n1\n\n"
    assert formats.read_all(io.StringIO(text + text.replace("$1", "$2") + "\n\n")) == [expected] * 2


def test_a_titled_line_in_a_list_is_not_dropped():
    assert len(formats.read_all(io.StringIO("At 12:30\nOne 1:1/1\n" + EXACT["pattern"]))) == 2


def test_patterns_given_cells():
    assert read("5x4:2.1/1/1/2.1/1/2.1/1.1//1.3,AbQ").givens == {(0, 0): 1, (0, 2): 0, (3, 4): 1}
    assert read("6:" + "/" * 11 + ",zbj").givens == {(4, 2): 0}


def test_olsak_colours_go_by_position_and_name():
    text = "Flag\nby us\n#D\n 0:   Pink\n 1:* black\n #:+ red3 a comment\n:\n2# 1\n:\n1#\n1#\n1\n:"
    puzzle = read(text)
    assert puzzle == Puzzle.from_picture(Picture.from_rows(["221"]))
    assert puzzle.palette == ("#ffc0cb", "#000000", "#cd0000")
    assert puzzle.metadata == {"title": "Flag", "description": "by us"}


def test_xml_credits_colours_and_entities():
    colors = '<color name="sky" char="~">0af</color><color name="unused">123</color>'
    text = xml(
        f"<title>Caf&eacute; <b>&amp;</b> <![CDATA[&bar;]]></title>{colors}"
        "<solution><image>|~.X|</image></solution>",
        attributes=' backgroundcolor="sky"',
    ).replace("<puzzleset>", "<puzzleset><title>All</title><author>Ann</author>")
    puzzle = read(text)
    assert puzzle.metadata == {"author": "Ann", "title": "Café & &bar;"}
    assert [puzzle.palette[color] for color in puzzle.goal.values()] == [
        "#00aaff",
        "#ffffff",
        "#000000",
    ]
    assert puzzle.goal[0, 0] == 0


@pytest.mark.parametrize(
    ("encoding", "title"),
    [("ISO-8859-2", "Žluť"), ("EUC-JP", "黒猫"), ("GB2312", "小猫"), ("UTF-16", "Ёж")],
)
def test_xml_heeds_its_declared_encoding(encoding, title):
    text = xml(f"<title>{title}</title>{IMAGE}", f'<?xml version="1.0" encoding="{encoding}"?>')
    assert formats.read(io.BytesIO(text.encode(encoding))).metadata["title"] == title


@pytest.mark.parametrize("encoding", ["Klingon", "UTF-8", "hex"])
def test_a_declared_encoding_that_fails_is_named(encoding):
    text = xml(f"<title>Café</title>{IMAGE}", f'<?xml version="1.0" encoding="{encoding}"?>')
    with pytest.raises(FormatError, match=f"{encoding}.*--encoding"):
        formats.read(io.BytesIO(text.encode("cp1252")))
    puzzle = formats.read(io.BytesIO(text.encode("cp1252")), encoding="cp1252")
    assert puzzle.metadata["title"] == "Café"


@pytest.mark.parametrize(
    ("note", "key"),
    [("Cat", "title"), ("% an example", "description"), ("This is an input file.", "description")],
)
def test_an_olsak_comment_is_a_title_only_if_it_looks_like_one(note, key):
    assert read(f"{note}\n{EXACT['g']}").metadata == {key: note}


def test_xml_loads_nothing_from_outside(tmp_path):
    definitions = tmp_path / "outside.dtd"
    definitions.write_text('<!ENTITY outside "loaded">')
    with pytest.raises(FormatError, match="unknown entity &outside;"):
        read(xml(f"<title>&outside;</title>{IMAGE}", f'<!DOCTYPE pbn SYSTEM "{definitions}">'))


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("Dear diary", 1, "any known format"),
        ("3x1x1\nH1H", 1, "a minesweeper position"),
        (f"4 5\n{ROWS}{COLUMNS}".replace("1 3", "2 3"), 5, "row 4 needs 6 cells"),
        (EXACT["nin"] + "1\n", 11, "9 declared, 10 found"),
        (EXACT["nin"].replace("1 3", "1 3r"), 5, "row 4: cannot read"),
        (EXACT["mk"][:-2], 1, "9 declared, 8 found"),
        ("4\n5\n1\n1\n1\n1\n1\n", 1, "any known format; if the file is a picture"),
        ("Call Ann\n2\n5\n7\n", 1, "any known format"),
        ("#d\n t:/ red/orange\n:\n1t\n:\n1t\n:", 2, "two triangles.*one colour"),
        (xml('<color name="a">000/fff</color>'), 1, "two triangles"),
        (":\n1\n:\n1\n\n", 5, "end the columns with a ':' line"),
        ("7", 1, "any known format"),
        ("5 4\n" + "0\n" * 30_000, 1, "lines for one puzzle"),
        (f": rows\n{BLANK_ROWS}", 5, "one before the columns"),
        ("#T\n" + ":\n1\n" * 7, 1, "triddler"),
        ("#d\n a:a black/white <<\n:\n1a\n:\n1a\n:", 2, "glued triangles"),
        ("#d\n a:a blurple\n:\n1a\n:\n1a\n:", 2, "expected a colour"),
        (":\n1r\n:\n1r\n:", 2, "row 1: the colour 'r' is not declared"),
        ("#d\n r:r red\n:\n1\n:\n1\n:", 4, "row 1: no colour"),
        ("https://example.org/pattern.html#15x15%2312345", 1, "a random seed"),
        ("5x4:2.1/1/1", 1, "9 declared, 3 found"),
        ("1:1/1,c", 1, "past the end"),
        ("2:2/2/2/2,A", 1, "stop short"),
        (EXACT["puzzlink"][:-6], 1, "totals disagree"),
        (EXACT["puzzlink"].replace("121g1g", ".21g1g"), 1, "unknown length"),
        (EXACT["puzzlink"].strip() + "z", 1, "more clues than its size"),
        ("https://puzz.link/p?pzprv3/nonogram/4/5/", 1, "pzprv3"),
        ("https://puzz.link/p?nonogram/999999/999999/", 1, "over the limit"),
        (EXACT["puzzlink"] + "https://puzz.link/p?sudoku/9/9/", 2, "not a puzz.link nonogram"),
        ("$1\n1\n1\n1\n", 1, "make no square"),
        (xml(IMAGE, '<!DOCTYPE a [\n<!ENTITY b "c">]>'), 2, "entities may not be defined"),
        (xml(IMAGE, '<?p <!-- ?><!DOCTYPE a [<!ENTITY b "c">]>'), 1, "entities may not be defined"),
        (
            xml('<color name="a" char="x">f00</color><color name="b" char="x">00f</color>'),
            1,
            "two colours",
        ),
        (xml(ONE_CELL.format("<line><count>0</count></line>")), 1, "blotted"),
        (xml(ONE_CELL.format("<line>1</line>")), 1, "row 1: expected a <line> of <count>s"),
        (xml(ONE_CELL.format('<line><count color="red">1</count></line>')), 1, "not declared"),
        (xml(ONE_CELL.format("<line/>") + "\n" + IMAGE), 2, "the goal is 5 wide, not 1"),
        (xml(IMAGE.replace("|.....|", "|....|")), 1, "differ in length"),
        (xml("<title>\n</clues>"), 2, "mismatched tag"),
        (xml(""), 1, "no rows"),
    ],
)
def test_a_wrong_file_gets_the_line_and_the_cause(text, line, cause):
    with pytest.raises(FormatError, match=cause) as caught:
        read(text)
    assert caught.value.line == line


def test_what_pbnsolve_also_takes():
    touching = Puzzle.from_picture(Picture.from_rows(["12"]))
    assert read("#d\n a:a red\n b:b blue\n:\n1a1b\n:\n1a\n1b\n:") == touching
    assert read("rows\n1a1b\ncolumns\n1a\n1b") == touching
    cell = ONE_CELL.format("<line><count>1</count></line>")
    assert read(xml(cell.replace("rows", "Rows"), attributes=' type="Grid"')) == read(xml(cell))


def tournament_file(side, count):
    rng, file = random.Random(side), io.StringIO()
    grids = ([[rng.random() < 0.5 for _ in range(side)] for _ in range(side)] for _ in range(count))
    drawn = [Puzzle.from_picture(Picture.from_rows(grid)) for grid in grids]
    formats.write([Puzzle(each.topology, each.clues) for each in drawn], file, format="taai")
    return file.getvalue()


@pytest.mark.parametrize(
    "text",
    [
        EXACT["puzzlink"],
        "https://puzz.link/p?nonogram/12/12/zzzl1zzzq1k\n",
        tournament_file(25, 1),
        tournament_file(4, 3),
    ],
    ids=["link", "sparse link", "one of a tournament", "several small"],
)
def test_a_file_that_is_cut_off_never_passes_for_another_puzzle(text):
    whole = formats.read_all(io.StringIO(text))
    for end in range(1, len(text)):
        with suppress(FormatError):
            found = formats.read_all(io.StringIO(text[:end]))
            assert found == whole[: len(found)]


@pytest.mark.parametrize("side", [3, 21, 24])
def test_a_whole_tournament_puzzle_of_another_size_is_read(side):
    text = tournament_file(side, 1)
    assert formats.read(io.StringIO(text)) == formats.read(io.StringIO(text[:-1]))


@pytest.mark.parametrize(
    "text",
    ["https://puzz.link/p?nonogram/5/4/", "1:1/1,", "$1\n1\n1", "$1\n1\n\n1\n\n$2\n1\n1\n"],
)
def test_a_doubtful_end_is_refused(text):
    with pytest.raises(FormatError, match="cut off"):
        formats.read_all(io.StringIO(text))


def test_an_end_mark_shows_that_a_tournament_file_is_whole():
    puzzles, file = formats.read_all(io.StringIO("$1\n1\n\n1\n\n$2\n1\n1\n$\n")), io.StringIO()
    formats.write(puzzles, file, format="taai")
    assert (len(puzzles), formats.read_all(io.StringIO(file.getvalue()))) == (2, puzzles)


def test_a_g_file_whose_comments_put_the_columns_first_is_not_transposed_in_silence():
    with pytest.raises(FormatError, match="has its rows first, but these are called columns"):
        formats.read(io.StringIO(": Columns\n1\n1\n: Rows\n2\n: end\n"), format="g")
