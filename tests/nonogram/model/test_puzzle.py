import pickle

import pytest

from cluegrid import Hexagon, InvalidPuzzleError, Picture, Puzzle, Rectangle, UnknownCellError
from cluegrid.nonogram import Run, solve
from tests.boards import Woven

PICTURE = Picture.from_rows(["##.", ".#."])
ROWS, COLUMNS = [[2], [1]], [[1], [2], []]


def puzzle(rows=ROWS, columns=COLUMNS, **options):
    return Puzzle.from_clues(rows=rows, columns=columns, **options)


def test_every_way_to_write_a_picture_gives_the_same_value():
    board = Rectangle(width=3, height=2)
    assert {
        Picture.from_rows([[1, 1, 0], [0, 1, 0]]),
        Picture.from_rows(["X10", "0X."], palette=["#FFFFFF", "#123456"]),
        Picture.from_cells(board, [(0, 0), (0, 1), (1, 1)]),
        Picture.from_cells(board, PICTURE),
        pickle.loads(pickle.dumps(PICTURE)),
    } == {PICTURE}
    assert Picture.from_rows(["##", "..", "#."]) != PICTURE


def test_a_hexagons_rows_are_ragged():
    picture = Picture.from_cells(Hexagon(1), {(1, -1): 2, (-1, 0): 1})
    assert picture.to_rows() == [[0, 2], [1, 0, 0], [0, 0]]


def test_equality_is_about_the_clues_and_the_givens():
    assert {
        Puzzle.from_picture(PICTURE, metadata={"title": "Step"}),
        puzzle(columns=[[Run(1, 1)], (2,), [0]]),
        Puzzle(Rectangle(width=3, height=2), ROWS + COLUMNS, givens={}),
        pickle.loads(pickle.dumps(puzzle())),
    } == {puzzle()}
    assert puzzle(givens={(0, 0): 1}) != puzzle()


def test_a_puzzle_keeps_its_own_copy_of_what_it_was_given():
    givens, metadata = {(0, 0): 1}, {"title": "Step"}
    made = puzzle(givens=givens, metadata=metadata, goal=PICTURE)
    givens.clear()
    metadata.clear()
    for each in (made, pickle.loads(pickle.dumps(made))):
        assert (each.givens, each.metadata, each.goal) == ({(0, 0): 1}, {"title": "Step"}, PICTURE)
    with pytest.raises(TypeError):
        made.metadata["title"] = "Other"
    assert repr(made) == "<Puzzle 'Step' on Rectangle(width=3, height=2)>"


def test_colours_touch_and_the_palette_reaches_the_solution():
    palette = ("#ffffff", "#ff0000", "#000000")
    made = Puzzle.from_picture(Picture.from_rows(["112", ".22"], palette=palette))
    assert made.clues[0] == (Run(2, 1), Run(1, 2))
    assert made.palette == solve(made).palette == palette


def test_the_stock_palette_tells_every_colour_apart():
    assert len(set(Picture.from_rows([range(300)]).palette)) == 300


def test_totals_are_not_compared_along_an_axis_that_misses_or_repeats_cells():
    class Uneven(Woven):
        def lines(self):
            return [type(line)(f"axis {line.index}", 0, line.cells) for line in super().lines()]

    assert Puzzle(Uneven("abc", "ab"), [[3], [2]]).clues == ((Run(3),), (Run(2),))


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: puzzle(rows=[[2], [2, 1]]), "row 2 needs 4 cells, but has only 3"),
        (lambda: puzzle(columns=[[1], [3], []]), "column 2 needs 3 cells, but has only 2"),
        (lambda: puzzle(rows=[[2], [2]]), "the totals disagree: rows 4, columns 3"),
        (
            lambda: puzzle(rows=[[2], [Run(1, 2)]]),
            "totals for colour 1 disagree: rows 2, columns 3",
        ),
        (lambda: Puzzle(Hexagon(0), [[1], [1], []]), "rows 1, diagonals 1, antidiagonals 0"),
        (lambda: puzzle(rows=[[2], [-1]]), "row 2: a run must be"),
        (lambda: puzzle(rows=[2, 1]), "row 1: a clue must be a list of runs, not 2"),
        (lambda: puzzle(rows=["2", "1"]), "row 1: a clue must be a list"),
        (lambda: puzzle(rows=[Run(2), Run(1)]), "row 1: a clue must be a list"),
        (lambda: puzzle(rows=[]), "height must be"),
        (lambda: Puzzle(Hexagon(0), [[1]]), "3 lines need as many clues, not 1"),
        (lambda: puzzle(goal=Picture.from_rows(["##.", "#.."])), "goal contradicts column 1"),
        (lambda: puzzle(goal=Picture.from_rows(["##"])), "the goal is on Rectangle"),
        (lambda: puzzle(goal=PICTURE, givens={(0, 0): 0}), r"contradicts the given cell \(0, 0\)"),
        (lambda: puzzle(givens={(0, 0): -1}), "a given colour"),
        (lambda: puzzle(metadata={"year": 1999}), "metadata maps text to text"),
        (lambda: puzzle(palette=["#ffffff"]), "no entry for colour 1"),
        (lambda: puzzle(palette=["white", "black"]), "not 'white'"),
        (lambda: Picture.from_rows(["#?"]), r"row 1 holds '\?'"),
        (lambda: Picture.from_rows([[0], [-1]]), "a colour in row 2"),
        (lambda: Picture.from_rows([[0xFF0000]]), "colours count from 1"),
        (lambda: Picture.from_rows(["##", "#"]), "row 2 has 1 cell"),
    ],
)
def test_a_mistake_is_refused_with_its_place(make, cause):
    with pytest.raises(InvalidPuzzleError, match=cause):
        make()


def test_a_cell_off_the_board_is_unknown():
    with pytest.raises(UnknownCellError):
        puzzle(givens={(2, 0): 1})
    with pytest.raises(UnknownCellError):
        PICTURE[-1, 0]


@pytest.mark.parametrize("sign", [1, -1])
@pytest.mark.parametrize("power", [31, 32, 63, 100, 20_000])  # the last is too long to print
@pytest.mark.parametrize("goal", [None, Picture.from_rows(["#"])])
def test_a_huge_or_negative_number_is_refused(sign, power, goal):
    number = sign * 2**power
    for clue in ([number], [(1, number)], [1, number], [(1, 1, number)], number):
        with pytest.raises(InvalidPuzzleError):
            Puzzle.from_clues(rows=[clue], columns=[clue], goal=goal)
    with pytest.raises(InvalidPuzzleError):
        Puzzle.from_clues(rows=[[1]], columns=[[1]], goal=goal, givens={(0, 0): number})
    with pytest.raises(InvalidPuzzleError):
        Picture.from_rows([[number]])


def test_replace_changes_what_is_passed_and_keeps_the_rest():
    blue = ("#ffffff", "#0000ff")
    red = ("#ffffff", "#ff0000")
    old = puzzle(goal=PICTURE, givens={(0, 0): 1}, metadata={"title": "Old"}, palette=blue)

    def parts(made):
        assert (made.topology, made.clues, made.goal) == (old.topology, old.clues, PICTURE)
        assert made.goal.palette == made.palette
        return made.metadata, made.palette, made.givens

    assert parts(old.replace(metadata={"author": "A"})) == ({"author": "A"}, blue, old.givens)
    assert parts(old.replace(palette=["#FFFFFF", "#FF0000"])) == (old.metadata, red, old.givens)
    assert parts(old.replace(givens={(1, 0): 0})) == (old.metadata, blue, {(1, 0): 0})
    assert parts(old.replace(metadata={}, givens={})) == ({}, blue, {})
    assert parts(old.replace()) == parts(old) == ({"title": "Old"}, blue, {(0, 0): 1})
    assert puzzle(palette=blue).replace(givens={(0, 0): 1}).palette == blue


def test_replace_keeps_a_subclass():
    class Daily(Puzzle):
        pass

    assert type(Daily.from_picture(PICTURE).replace(metadata={"title": "Monday"})) is Daily


@pytest.mark.parametrize(
    ("change", "error", "cause"),
    [
        ({"metadata": {"year": 1999}}, InvalidPuzzleError, "metadata maps text to text"),
        ({"metadata": "Title"}, TypeError, "metadata must be a Mapping"),
        ({"palette": ["#ffffff"]}, InvalidPuzzleError, "no entry for colour 1"),
        ({"palette": ["white", "black"]}, InvalidPuzzleError, "not 'white'"),
        ({"givens": {(0, 0): 0}}, InvalidPuzzleError, "contradicts the given cell"),
        ({"givens": {(0, 0): True}}, InvalidPuzzleError, "a given colour must be an integer"),
        ({"givens": {(5, 5): 1}}, UnknownCellError, "5, 5"),
        ({"givens": [(0, 0)]}, TypeError, "givens must be a Mapping"),
    ],
)
def test_replace_checks_as_the_constructor_does(change, error, cause):
    with pytest.raises(error, match=cause):
        puzzle(goal=PICTURE).replace(**change)
