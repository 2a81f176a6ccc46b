from xml.etree import ElementTree

import attrs

from cluegrid import Hexagon, Picture, Puzzle, nonogram, render


def test_a_review_marks_the_authors_own_picture():
    review = nonogram.review(Picture.from_rows([".#.", "#.."]))
    assert render.text(review, brief=True).splitlines() == [
        "    1 2 3",
        "1 | .?#?.",
        "2 | #?.?.",
        "It has more than one solution.",
        "The clues do not decide 4 cells, marked ?.",
    ]
    assert str(review).startswith(render.text(review, brief=True) + "\nAny one of")
    assert review._repr_svg_() == render.svg(review)
    labels = ElementTree.fromstring(render.svg(review)).findall("{*}text")
    assert [label.text for label in labels if label.text.isdigit()] == list("12123")


def test_a_wide_picture_comes_in_bands_that_fit_a_terminal():
    rows = ["." * 98 + "#.", "." * 99 + "#"]
    lines = str(nonogram.review(Picture.from_rows(rows))).splitlines()
    assert max(map(len, lines)) < 110
    *numbers, first, second = lines[4:9]
    at = first.index("#")
    assert ("".join(line[at] for line in numbers), second[at : at + 4]) == (" 99", ".?#?")


def test_a_hexagon_has_no_columns_so_each_row_counts_its_cells():
    ring = Picture.from_cells(Hexagon(1), [(0, -1), (1, 0), (-1, 1)])
    assert str(nonogram.review(ring)).splitlines()[:3] == [
        "1 |   #?  .?    ? at 1-2",
        "2 | .?  .~  #?  ? at 1, 3",
        "3 |   #?  .?    ? at 1-2",
    ]


def test_it_says_what_is_unproven():
    picture = Picture.from_rows(["#.", ".#"])
    assert str(nonogram.review(picture, timeout=0)).splitlines()[3:] == [
        "Time ran out before it was proved to have one solution.",
        "Time ran out before every change was tried.",
        "Its level is at least 1 of 5; time ran out.",
    ]
    cut_short = attrs.evolve(nonogram.review(picture), unproven=("ambiguous",))
    assert "at least 4 cells, marked ?; time ran out." in str(cut_short)


def test_a_level_that_was_never_measured_is_not_blamed_on_time():
    all_given = Puzzle.from_picture(Picture.from_rows(["#"]), givens={(0, 0): 1})
    unmeasured = attrs.evolve(nonogram.review(all_given), unproven=("effort",))
    assert str(unmeasured).endswith("\nIts level was not measured.")


def test_a_puzzle_with_no_solution_has_no_picture():
    review = nonogram.review(Puzzle.from_clues(rows=[[2], []], columns=[[2], []]))
    assert str(review) == "    1 2\n1 | _ _\n2 | _ _\nIt has no solution."
