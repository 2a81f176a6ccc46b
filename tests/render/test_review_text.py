from cluegrid import Picture, Puzzle, nonogram, render


def test_a_review_marks_the_authors_own_picture():
    review = nonogram.review(Picture.from_rows([".#.", "#.."]))
    assert str(review).splitlines()[:4] == [
        ".? #? .",
        "#? .? .",
        "It is ambiguous: its solutions differ in 4 cells, marked ?.",
        "Line logic stalls at 4 cells, marked ?.",
    ]
    assert review._repr_svg_() == render.svg(review)


def test_it_says_what_is_unproven():
    lines = str(nonogram.review(Picture.from_rows(["#.", ".#"]), timeout=0)).splitlines()
    assert lines[2:] == [
        "Whether it has one solution is not proven.",
        "Its level is at least 1 of 5, for an effort of 0.",
        "Time ran out before these were complete: verdict, stalled, ambiguous, fixes and effort.",
    ]


def test_a_puzzle_with_no_solution_has_no_picture():
    review = nonogram.review(Puzzle.from_clues(rows=[[2], []], columns=[[2], []]))
    assert str(review) == "__\n__\nIt has no solution."
