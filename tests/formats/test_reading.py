"""Reading on past a malformed puzzle, and refusing to write over what else a file holds."""

import io

import pytest

from cluegrid import FormatError, Picture, Puzzle, formats

PUZZLES = [
    Puzzle.from_picture(Picture.from_rows(rows))
    for rows in (["#..", "...", "..."], ["###", "...", "..."], ["##.", "...", "..."])
]


def written(puzzles, name):
    file = io.StringIO()
    formats.write(puzzles, file, format=name)
    return file.getvalue()


def read_on(text):
    errors = {}
    return formats.read_all(io.StringIO(text), on_error=errors.__setitem__), errors


@pytest.mark.parametrize(
    ("name", "right", "wrong"),
    [
        ("non", "rows\n3", "rows\n9"),
        ("non", "rows\n3", "3"),
        ("xml", ">3<", ">9<"),
        ("xml", ">3</count>", ">3</cont>"),
        ("xml", ">3<", ">3 & 4<"),
        ("xml", ">3<", ">&three;<"),
        ("pattern", "/3/", "/x/"),
        ("puzzlink", "1g3", "1g!"),
        ("taai", "\n3\n", "\n9\n"),
        ("json", "[3]", "[3"),
    ],
)
def test_a_malformed_puzzle_hides_none_of_its_neighbours(name, right, wrong):
    text = written(PUZZLES, name)
    assert text.count(right) == 1
    text = text.replace(right, wrong)
    found, errors = read_on(text)
    assert found == PUZZLES[::2]
    with pytest.raises(FormatError) as caught:
        formats.read_all(io.StringIO(text))
    assert {place: str(error) for place, error in errors.items()} == {1: str(caught.value)}


def test_a_set_that_is_cut_off_keeps_its_whole_puzzles_and_their_credits():
    text = written(PUZZLES, "xml").replace("<puzzleset>", "<puzzleset><author>Ann</author>")
    found, errors = read_on(text[:-50])
    assert (found, found[0].metadata) == (PUZZLES[:2], {"author": "Ann"})
    assert "ends early" in errors[2].reason
    found, errors = read_on(text.replace("</puzzleset>", ""))
    assert (found, list(errors)) == (PUZZLES, [3])


def test_a_fault_of_the_whole_file_is_still_raised():
    with pytest.raises(FormatError, match="any known format"):
        read_on("Dear diary")


@pytest.mark.parametrize("name", ["non", "xml", "g", "nin", "mk", "cwd", "pattern", "taai", "json"])
def test_nothing_is_dropped_from_our_own_files(name, tmp_path):
    picture = Picture.from_rows(["12", "2."] if name in ("non", "xml", "g") else ["##", "#."])
    credits = {"title": 'No. "1" #2'} if name in ("non", "xml", "g") else {}
    text = written(Puzzle.from_picture(picture, metadata=credits), name)
    (path := tmp_path / f"a.{name}").write_text(text)
    formats.check_rewrite(path)


@pytest.mark.parametrize(
    ("name", "old", "new", "named"),
    [
        ("non", "rows\n", "# by hand\nrows\n", "# by hand"),
        ("non", "rows\n", "maxrule 3\nrows\n", "maxrule 3"),
        ("non", "rows\n1", "rows\n1 # rows", "1 # rows"),
        ("non", "goal", 'saved "1????????"\ngoal', "saved"),
        ("xml", "<puzzleset>", "<puzzleset><title>All</title>", "<title>All"),
        ("xml", "</puzzle>", "<!-- hi --></puzzle>", "<!-- hi"),
        ("xml", "</puzzle>", '<solution type="saved"/></puzzle>', "saved"),
        ("g", ": end\n", ": end\nThanks\n", "Thanks"),
        ("nin", "3 3", "Dot\n3 3", "Dot"),
        ("pattern", "3x3", "Dot 3x3", "Dot"),
        ("taai", "$1", "Round one\n$1", "Round one"),
    ],
)
def test_a_rewrite_that_would_lose_something_is_refused(name, old, new, named, tmp_path):
    (path := tmp_path / f"a.{name}").write_text(written(PUZZLES[0], name).replace(old, new))
    assert formats.read(path) == PUZZLES[0]
    with pytest.raises(FormatError, match=f"would lose .*{named}.*; write to another file"):
        formats.check_rewrite(path)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("rows\n1\n" + "columns\n" * 1900, "columns: no clues follow"),
        ("====\n" * 30_000 + "rows\n1\ncolumns\n1", "lines for one puzzle"),
        (f"<puzzleset>{('<b>' + '<a/>' * 1000 + '</b>') * 60}</puzzleset>", "unknown elements"),
        ('{"format":"cluegrid","clues":[' + "[]," * 200_000 + "[]]}", "lists and strings"),
        ("1 1\n" + "1 " * 2_000_000, "characters for one puzzle"),
        ("<puzzle " + "".join(f'a{n}="" ' for n in range(110_000)) + "/>", "attributes"),
        ("rows = [" + "[1]," * 20_000, "lists and words"),
        (f"rows: {'1 ' * 999}\ncols: 1 1", "cells a side"),
        (('"#", ' * 999 + "\n") * 9, "cells a side"),
        ("#" * 20_000, "characters in a line"),
        ("# " * 5000 + "\n#" * 1000, "cells in a table"),
    ],
    ids=[
        "headings",
        "rules",
        "elements",
        "lists",
        "numbers",
        "xml",
        "python",
        "inline",
        "quoted",
        "row",
        "ragged",
    ],
)
def test_a_flood_of_nothing_is_refused(text, cause):
    with pytest.raises(FormatError, match=cause):
        formats.read_all(io.StringIO(text), limits=formats.Limits(side=100))


def test_other_letters_for_the_colours_are_no_loss(tmp_path, request):
    path = tmp_path / "boat.non"
    text = (request.config.rootpath / "examples" / "sailboat.non").read_text(encoding="utf-8")
    path.write_text(text, encoding="utf-8")
    formats.check_rewrite(path)
    path.write_text(text + "# k r b\n", encoding="utf-8")
    with pytest.raises(FormatError, match="would lose '# k r b'"):
        formats.check_rewrite(path)
