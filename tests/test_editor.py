"""The example editor, on SDL's dummy display."""

import sys
from pathlib import Path

import pygame
import pytest

from cluegrid import Hexagon, Picture, Puzzle, Rectangle, formats, nonogram
from examples import editor

DIAGONAL = Puzzle.from_picture(Picture.from_rows(["#...", ".#..", "...."]))


class Author:
    """Works an editor by its events."""

    def __init__(self, name):
        file = editor.File(Path(name))
        self.window = editor.Editor(file, file.open(Rectangle(width=4, height=3)))

    @property
    def rows(self):
        return str(self.window.puzzle.goal).split()

    def send(self, kind, **details):
        pygame.event.post(pygame.Event(kind, details))
        self.window.frame()

    def pixel(self, cell):
        xs, ys = zip(*self.window.layout.outline(cell), strict=True)
        return [int(sum(along) / len(along) * self.window.scale) for along in (xs, ys)]

    def drag(self, first, *others, button=pygame.BUTTON_LEFT):
        self.send(pygame.MOUSEBUTTONDOWN, pos=self.pixel(first), button=button)
        for cell in others:
            self.send(pygame.MOUSEMOTION, pos=self.pixel(cell))
        self.send(pygame.MOUSEBUTTONUP, button=button)

    def press(self, key, held=pygame.KMOD_CTRL):
        self.send(pygame.KEYDOWN, key=pygame.key.key_code(key), mod=held)

    def review(self):
        reviewer = self.window.reviewer
        self.window.frame()
        while reviewer.job:
            reviewer.job.wait()
            self.window.frame()
        return reviewer.review

    def sees(self, cell):
        return "#" + bytes(self.window.screen.get_at(self.pixel(cell)))[:3].hex()


@pytest.fixture
def edit(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    authors = []
    yield lambda name: authors.append(Author(name)) or authors[-1]
    for author in authors:
        author.window.reviewer.pool.terminate()
    pygame.quit()


def test_a_drag_paints_or_erases_and_is_one_step_to_undo(edit):
    author = edit("new.non")
    author.drag((0, 0), (0, 3), (2, 3))
    author.drag((0, 1), (0, 2))
    author.drag((1, 0), (1, 3), button=pygame.BUTTON_RIGHT)
    assert author.rows == ["#..#", "....", "...#"]
    for key in "zzzzy":
        author.press(key)
    assert author.rows == ["####", "...#", "...#"]
    author.press("s")
    assert str(formats.read("new.non").goal).split() == author.rows


def test_the_review_is_drawn_and_never_that_of_an_earlier_picture(edit):
    formats.write(DIAGONAL, "a.non")
    author = edit("a.non")
    review = author.review()
    assert "They differ in 4 cells." in dict(editor.findings(review))
    fix = review.fixes[0]
    assert author.sees(fix.cell) == DIAGONAL.palette[fix.color]
    author.drag(fix.cell)
    assert author.window.reviewer.review is None
    assert list(dict(editor.findings(author.review()))) == ["One solution. Level 1 of 5."]
    author.drag((2, 3))
    author.press("z")  # while that is under review
    assert isinstance(author.review().verdict, nonogram.Unique)


def test_colours_credits_and_givens_survive_on_any_board(edit):
    board = Hexagon(2)
    first, second, *_ = board.cells()
    picture = Picture.from_cells(board, {first: 1}, palette=["#ffffff", "#112233", "#ff0000"])
    credits = {"title": "T", "author": "A"}
    formats.write(Puzzle.from_picture(picture, givens={second: 0}, metadata=credits), "a.json")
    author = edit("a.json")
    author.press("tab", 0)
    author.drag(second)
    author.press("s")
    saved = formats.read("a.json")
    assert (saved.metadata, saved.palette, saved.givens) == (credits, picture.palette, {second: 2})


def test_closing_with_unsaved_work_warns_first(edit):
    author = edit("new.non")
    for cell in (0, 0), (0, 1):
        author.drag(cell)
        author.send(pygame.QUIT)
        assert (author.window.is_open, author.window.note) == (True, editor.UNSAVED)
    author.send(pygame.QUIT)
    assert not author.window.is_open


@pytest.mark.parametrize(
    ("name", "before", "meanwhile", "cause"),
    [
        ("a.non", "# a remark\n", "", "would lose '# a remark'"),
        ("a.non", "", "\n", "another program has changed"),
        ("a.nin", "", "", "no place for the goal"),
    ],
)
def test_a_save_that_would_lose_something_is_refused_but_a_copy_is_not(
    edit, name, before, meanwhile, cause
):
    formats.write(Puzzle(DIAGONAL.topology, DIAGONAL.clues), name)
    path = Path(name)
    path.write_text(before + path.read_text())
    Path("a-2.json").touch()
    author = edit(name)
    path.write_text(text := path.read_text() + meanwhile)
    author.drag((2, 3))
    author.press("s")
    assert cause in author.window.note
    assert not author.window.is_saved
    author.press("s", pygame.KMOD_CTRL | pygame.KMOD_SHIFT)
    assert formats.read("a-3.json").goal == author.window.puzzle.goal
    author.send(pygame.QUIT)
    assert (path.read_text(), author.window.is_open) == (text, False)


def test_a_file_is_replaced_only_on_request(edit):
    formats.write(DIAGONAL, "a.png")
    author = edit("a.png")
    author.drag((2, 3))
    for key, is_saved in ("s", False), ("s", False), ("r", True):
        author.press(key)
        assert formats.read("a.png").goal[2, 3] == is_saved == author.window.is_saved


@pytest.mark.parametrize(
    ("name", "cause"),
    [("a.doc", "names no format"), ("no/a.non", "no folder"), (".", ""), ("b.non", "no solution")],
)
def test_a_file_that_cannot_be_opened_is_named(tmp_path, monkeypatch, capsys, name, cause):
    monkeypatch.chdir(tmp_path)
    formats.write(Puzzle.from_clues(rows=[[2], []], columns=[[1], [], [1]]), "b.non")
    monkeypatch.setattr(sys, "argv", ["editor.py", name])
    with pytest.raises(SystemExit, match="2"):
        editor.main()
    assert cause in capsys.readouterr().err.split(f"cannot open {Path(name)}: ")[1]
