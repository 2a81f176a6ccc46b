"""Making puzzles from a folder of images, and retouching them."""

import os
from pathlib import Path

import pytest
from PIL import Image, ImageDraw

from cluegrid import Picture, Puzzle, Rectangle, formats, image, nonogram
from tests.cli.programs import main_of
from tests.image.images import drawn, painted

DIAGONAL = "3:1/1/1/1/1/1"


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    return lambda line: (main_of("cluegrid")(line.split()), *capsys.readouterr())


def draw_block(name, ground="white", ink="black"):
    page = Image.new("L", (301, 301), ground)
    ImageDraw.Draw(page).rectangle((50, 100, 250, 250), ink)
    page.save(name)


def test_many_images_are_titled_by_their_names_and_a_bad_one_costs_no_other(run):
    draw_block("a.png")
    draw_block("b.png", "black", "white")
    Path("c.png").write_text("no image")
    status, output, errors = run("from-image *.png --height 3 --crop -o all.xml")
    assert (status, output.count(": unique")) == (2, 2)
    assert "warning" not in errors
    assert "c.png: not an image" in errors
    made = formats.read_all("all.xml")
    assert [(each.metadata["title"], each.topology.width) for each in made] == [("a", 4), ("b", 3)]


@pytest.mark.skipif(os.name != "posix", reason="Windows allows no control code in a name")
def test_an_image_whose_name_is_not_text_needs_a_title(run):
    draw_block("a\x01.png")
    status, _, errors = run("from-image *.png --height 3 -o a.non")
    assert status == 2
    assert errors.endswith("has control codes, or is not UTF-8; pass --title\n")
    assert run("from-image *.png --height 3 -o a.non --title Block")[0] == 0


@pytest.mark.parametrize(
    ("flags", "middle"),
    [
        ("", "####"),
        ("--no-crop", ".##."),
        ("--no-crop --invert", "#..#"),
        ("--threshold 50", "...."),
        ("--outline", "#..#"),
    ],
)
def test_the_flags_reach_the_reader(run, flags, middle):
    page = Image.new("L", (301, 301), "white")
    ImageDraw.Draw(page).rectangle((75, 75, 225, 225), 100)
    page.save("a.jpg")
    run(f"from-image a.jpg --width 4 {flags} -o a.non")
    assert str(formats.read("a.non").goal).split()[1] == middle


def test_a_picture_goes_to_png_and_back_and_can_be_reviewed_there(run):
    picture = Picture.from_rows(["2222", "2.12", "2222"], palette=["#ffffff", "#0000ff", "#aa0000"])
    formats.write(Puzzle.from_picture(picture, metadata={"title": "Box", "author": "Z"}), "a.non")
    assert run("convert a.non box.png") == (
        0,
        "",
        "warning: the png format has no place for the author\n",
    )
    assert run("convert box.png b.non") == (0, "", "")
    again = formats.read("b.non")
    assert (again, again.palette) == (formats.read("a.non"), formats.read("a.non").palette)
    assert "It has one solution." in run("review box.png")[1]


@pytest.mark.parametrize("rows", [["###", "#.#", "###"], ["###", "#.#", "#.#"]])
def test_ink_stays_ink_after_an_editor_has_saved_it(run, rows):
    formats.write(Puzzle.from_picture(Picture.from_rows(rows)), "a.non")
    run("convert a.non a.png")
    Image.open("a.png").copy().save("a.png")
    assert run("check a.png") == (0, "\n".join(["a.png: unique", *rows, ""]), "")


@pytest.mark.parametrize(
    "rows", [["kkkk", "kwwk", "kkkk"], ["www", "wkw"], ["yyyy", "yrry", "yrry", "yyyy"]]
)
def test_convert_and_from_image_read_pixel_art_alike(run, rows):
    drawn(rows).save("a.png")
    run("from-image a.png -o b.non")
    assert run("convert a.png c.non") == (0, "", "")
    assert Path("b.non").read_text() == Path("c.non").read_text()
    assert painted(formats.read("b.non").goal) == painted(image.read("a.png"))


def test_check_from_image_and_review_show_the_same_cells(run):
    drawn(["k...", ".k..", "..k.", "...k"]).save("a.png")
    checked = run("check a.png")[1]
    assert ("2 | .?#?.?.?" in checked, "decide 16 cells" in checked) == (True, True)
    advice = "Use --repair to give it exactly one solution.\n"
    assert run("from-image a.png -o a.non")[1] == checked + advice
    assert run("review a.png")[1].startswith(checked)


def test_clues_alone_are_solved_for_their_picture(run):
    run("convert 3x2:1/2//2/1 a.png")
    assert run("check a.png")[1] == "a.png: unique\n##.\n.#.\n"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("from-image a.png a.png -o b.png", "holds one puzzle, not 2"),
        (f"repair {DIAGONAL} --givens -o b.png", "holds no given cells"),
        ("convert 3x2:1//1/2/ b.png", "has no solution"),
        ("convert a.png a.png", "would overwrite the input"),
        ("repair a.png -o a.png", "would overwrite the input"),
        (f"repair {DIAGONAL} --keep 4,1 -o b.png", "--keep 4,1 is not on the board"),
        (f"repair {DIAGONAL} --keep 1-3,3-1 -o b.png", "no repair that spares the cells to keep"),
    ],
)
def test_what_cannot_be_done_is_named(run, line, cause):
    draw_block("a.png")
    before = Path("a.png").read_bytes()
    status, _, errors = run(line)
    assert (status, cause in errors) == (2, True)
    assert (Path("b.png").exists(), Path("a.png").read_bytes()) == (False, before)


def test_repair_spares_the_cells_to_keep(run):
    formats.write(Puzzle.from_picture(Picture.from_rows(["#.", ".#"])), "a.non")
    assert run("repair a.non --keep 1,1-2 --keep 2,2 -o b.non")[1].endswith("(row,column): 2,1\n")


def test_repair_asks_as_much_as_it_may(run):
    board = Rectangle(width=7, height=6)
    formats.write(nonogram.generate(board, seed=0, density=0.45, technique="lookahead"), "a.non")
    assert run("repair a.non --technique search -o b.non")[1].endswith(
        "search solves it as it is.\n"
    )
    assert "Changed" in run("repair a.non -o b.non")[1]


def test_a_repair_spares_the_cells_to_keep(run):
    image.write(Picture.from_rows(["#.", ".#"]), "a.png")
    for keep, changed in (("1,1-2", "2,1"), ("2,1-2", "1,2")):
        status, output, _ = run(f"from-image a.png --repair --keep {keep} -o a.non")
        assert (status, output.split()[-1]) == (0, changed)
