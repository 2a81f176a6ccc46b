"""What every command promises of its files, its batches and the terminal."""

import errno
import os
import signal
import subprocess
from pathlib import Path
from unittest import mock

import pytest

from cluegrid import BudgetExceededError, Hexagon, Picture, Puzzle, formats, nonogram
from tests.cli.programs import installed, main_of
from tests.nonogram.oracles import random_puzzle

EXAMPLES = Path(__file__).parents[2] / "examples"
STEP, TWO_WAYS, NO_WAY = "3x2:1/2//2/1", "2:1/1/1/1", "3x2:1//1/2/"
WITH_RED = ["#ffffff", "#000000", "#ff0000"]
GOOD, BAD = "rows\n1\ncolumns\n1\n", "rows\nx\ncolumns\n1\n"

posix = pytest.mark.skipif(os.name != "posix", reason="needs a POSIX shell")


@pytest.fixture
def cluegrid(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("a.mine").write_text("3x1x1\nH1H")
    return lambda *words: (main_of("cluegrid")(list(map(str, words))), *capsys.readouterr())


def shell(line, **variables):
    line = line.replace("cluegrid", f"'{installed('cluegrid')}'")
    done = subprocess.run(
        line, shell=True, capture_output=True, text=True, env=os.environ | variables, timeout=60
    )
    return done.returncode, done.stderr


@pytest.mark.parametrize(
    ("words", "file"),
    [
        (["print", STEP, "-o", "b.svg"], "b-1.svg"),
        (["print", STEP, "-o", "b.pdf"], "b.pdf"),
        (["odds", "a.mine", "--svg", "b.svg"], "b.svg"),
        (["convert", STEP, "b.non"], "b.non"),
    ],
)
def test_a_full_disk_leaves_the_old_file(words, file, cluegrid):
    Path(file).write_text("old")
    with mock.patch("os.fsync", side_effect=OSError(errno.ENOSPC, "No space left")):
        status, _, errors = cluegrid(*words)
    assert (status, errors, Path(file).read_text()) == (2, f"{file}: No space left\n", "old")


@posix
def test_dev_stdout_is_appended_to_and_gets_no_report(cluegrid):
    Path("log").write_text("old\n")
    status, report = shell(f"cluegrid repair {STEP} -o /dev/stdout --format pattern >> log")
    assert (status, Path("log").read_text(), "as it is" in report) == (0, f"old\n{STEP}\n", True)


@posix
@pytest.mark.parametrize("command", ["convert {} - --format xml", "solve --json {}"])
def test_unbuffered_output_that_is_cut_short_is_a_failure(command, cluegrid):
    blank = "40x40:" + "/" * 79
    line = f"ulimit -f 1; cluegrid {command.format(blank)} > out"
    assert shell(line, PYTHONUNBUFFERED="1") == (2, "error: File too large\n")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["repair", TWO_WAYS, "-o", "no/a.non"], "there is no folder no"),
        (["repair", TWO_WAYS, "-o", "a.doc"], "names no format"),
        (["repair", TWO_WAYS, "-o", "."], "this is a folder"),
        (["repair", TWO_WAYS, "-o", "kept.non"], "write-protected"),
        (["repair", TWO_WAYS, "--givens", "-o", "a.non"], "no given cells"),
        (["generate", 5, 5, "--colors", 2, "-o", "a.nin"], "no colours"),
        (["generate", 5, 6, "--format", "taai"], "only square"),
        (["repair", "hex.json", "-o", "a.non"], "only a Rectangle"),
        (
            ["repair", "hex.json", "-o", "a.png"],
            "as png: it holds only a Rectangle",
        ),
        (["repair", "given.json", "-o", "a.non"], "no given cells"),
        (["repair", "red.json", "-o", "a.nin"], "no colours"),
        (["generate", 1, 2001], "--limit side=2001"),
        (["print", STEP, "-o", "no/a.pdf"], "there is no folder no"),
        (["odds", "a.mine", "--svg", "a.mine"], "would overwrite the input"),
        (["from-image", "p.png", "-o", "./p.png", "--format", "non"], "would overwrite the input"),
    ],
)
def test_what_can_be_known_at_once_is_refused_before_the_work(words, cause, cluegrid):
    Path("kept.non").touch(0o444)
    Path("p.png").write_bytes((EXAMPLES / "balloon.png").read_bytes())
    formats.write(Puzzle.from_picture(Picture.from_cells(Hexagon(1), [])), "hex.json")
    formats.write(Puzzle.from_picture(Picture.from_rows(["#"]), givens={(0, 0): 1}), "given.json")
    formats.write(Puzzle.from_picture(Picture.from_rows([[2]], palette=WITH_RED)), "red.json")
    work = mock.Mock()
    with mock.patch.multiple(nonogram, repair=work, generate=work, check=work):
        status, output, errors = cluegrid(*words)
    assert (status, output, cause in errors, work.called) == (2, "", True, False)


def test_an_old_file_in_a_write_protected_folder_is_refused_before_the_work(cluegrid):
    Path("a.non").write_text("old")
    with mock.patch("os.access", lambda path, _: not Path(path).is_dir()):  # root may write in any
        assert cluegrid("generate", 5, 5, "--timeout", 0, "-o", "a.non") == (
            2,
            "",
            "a.non: the folder is write-protected\n",
        )
        assert cluegrid("generate", 5, 5, "-o", os.devnull, "--format", "non")[0] == 0


def test_a_colour_that_no_clue_uses_is_no_cause_for_a_refusal(cluegrid):
    formats.write(Puzzle.from_picture(Picture.from_rows([[1]], palette=WITH_RED)), "a.json")
    assert cluegrid("repair", "a.json", "-o", "a.nin")[0] == 0
    assert cluegrid("solve", "a.nin")[1] == "a.nin: solved\n#\n"


@pytest.mark.usefixtures("ticking_clock")
@pytest.mark.parametrize("file", ["a.png", "a.txt"])
def test_the_search_for_a_picture_to_write_is_bounded(file, cluegrid):
    with pytest.warns(UserWarning, match="no place for the goal"):
        formats.write(random_puzzle(40, seed=1), "a.nin")
    status, _, errors = cluegrid("convert", "a.nin", file)
    assert (status, "none was found in 10 seconds" in errors) == (2, True)
    assert not Path(file).exists()


def test_repair_names_what_failed_and_writes_the_rest_over_no_file(cluegrid):
    Path("in.txt").write_text("\n".join([STEP, NO_WAY, TWO_WAYS]))
    for written in ("a.non.gz", "a.partial.non.gz", "a.partial-2.non.gz"):
        before = {path: path.stat().st_ino for path in Path().iterdir()}
        status, output, errors = cluegrid("repair", "in.txt", "-o", "a.non.gz")
        failure, note = errors.splitlines()
        assert (status, failure.startswith("in.txt, puzzle 2: ")) == (2, True)
        assert (note, output.count("\n")) == (
            f"{written} is incomplete: it holds only 2 puzzles",
            2,
        )
        assert len(formats.read_all(written)) == 2
        assert before == {path: path.stat().st_ino for path in before}


@pytest.mark.parametrize(
    ("failure", "status", "line", "kept"),
    [
        (BudgetExceededError("no answer"), 3, "puzzle 2: no answer", 2),
        (MemoryError(), 2, "puzzle 2: out of memory", 2),
        (KeyboardInterrupt(), 130, "stopped after 1 of 3 puzzles", 1),
    ],
)
def test_generate_keeps_what_it_finished(failure, status, line, kept, cluegrid):
    puzzle = formats.read(EXAMPLES / "teapot.non")
    with mock.patch.object(nonogram, "generate", side_effect=[puzzle, failure, puzzle]):
        done, _, errors = cluegrid("generate", 5, 5, "--count", 3, "-o", "a.non")
    assert (done, errors.splitlines()[0]) == (status, line)
    assert formats.read_all("a.non") == [puzzle] * kept


@pytest.mark.parametrize(("number", "status"), [(signal.SIGINT, 130), (signal.SIGTERM, 143)])
def test_a_second_signal_does_not_cut_short_the_saving(number, status, cluegrid, monkeypatch):
    if signal.getsignal(number) is signal.SIG_IGN:
        pytest.skip("the tests were started with this signal ignored")
    puzzles = [formats.read(EXAMPLES / "teapot.non")]

    def generate(*_, **__):
        return puzzles.pop() if puzzles else signal.raise_signal(number)

    monkeypatch.setattr(nonogram, "generate", generate)
    monkeypatch.setattr(os, "fsync", lambda _: signal.raise_signal(number))
    assert cluegrid("generate", 5, 5, "--count", 3, "-o", "a.non")[0] == status
    assert len(formats.read_all("a.non")) == 1


@pytest.mark.parametrize("command", ["check", "solve"])
def test_a_malformed_puzzle_hides_none_of_its_neighbours(command, cluegrid):
    Path("a.non").write_text("====\n".join([GOOD, BAD, GOOD]))
    status, output, errors = cluegrid(command, "a.non")
    names = [line.partition(":")[0] for line in output.splitlines() if ":" in line]
    assert (status, names) == (2, ["a.non, puzzle 1", "a.non, puzzle 3"])
    assert errors == "a.non:7: row 1: cannot read the clue 'x'\n"


@pytest.mark.parametrize(
    ("above", "words"),
    [
        ("# drawn on a train", ["convert", "a.non", "./a.non"]),
        ("# drawn on a train", ["repair", "a.non", "-o", "a.non"]),
        ("by Ann", ["convert", "a.non", "a.non", "--format", "nin"]),
    ],
)
def test_writing_over_the_input_loses_nothing(above, words, cluegrid):
    Path("a.non").write_text(f"{above}\n{GOOD}")
    assert cluegrid("convert", "a.non", "b.non") == (0, "", "")
    assert cluegrid(*words) == (
        2,
        "",
        f"{'./' * ('./a.non' in words)}a.non:1: writing over the input would lose {above!r}; "
        "write to another file\n",
    )
    assert Path("a.non").read_text() == f"{above}\n{GOOD}"


def test_an_input_that_loses_nothing_is_repaired_in_place(cluegrid):
    Path("a.non").write_text("Title Two ways\nrows\n1\n1\ncolumns\n1\n1\n")
    assert cluegrid("repair", "a.non", "-o", "a.non")[0] == cluegrid("check", "a.non")[0] == 0
    assert formats.read("a.non").metadata == {"title": "Two ways"}


def test_a_limit_can_be_changed(cluegrid):
    Path("wide.txt").write_text("2001x1:" + "/" * 2001)
    assert "over the limit" in cluegrid("solve", "wide.txt")[2]
    assert cluegrid("solve", "wide.txt", "--limit", "side=2001")[0] == 0
    assert cluegrid("convert", "wide.txt", "a.non", "--limit", "side=2001") == (0, "", "")
    assert "warning: " in cluegrid("generate", 2, 2, "-o", "a.non", "--limit", "file_bytes=9")[2]
    assert "over the limit of 2 " in cluegrid("odds", "a.mine", "--limit", "side=2")[2]


def test_wildcards_are_expanded_unless_they_name_a_file(cluegrid):
    for name in ("[b].non", "[a].non", "c.non"):
        Path(name).write_text(GOOD)
    assert cluegrid("check", "[?].n*")[1] == "[a].non: unique\n#\n\n[b].non: unique\n#\n"
    assert cluegrid("check", "*.xml")[2].startswith("*.xml: ")


@pytest.mark.parametrize(("platform", "status"), [("win32", 141), ("linux", 2)])
def test_on_windows_a_closed_pipe_is_an_invalid_argument(platform, status, cluegrid):
    cluegrid("check", STEP)  # so that nothing is imported on the wrong platform
    failing = mock.patch.object(nonogram, "check", side_effect=OSError(errno.EINVAL, "Invalid"))
    with mock.patch("sys.platform", platform), failing:
        assert cluegrid("check", STEP)[0] == status


def test_a_title_that_is_not_text_is_refused(cluegrid, capsys):
    with pytest.raises(SystemExit):
        cluegrid("print", STEP, "-o", "a.pdf", "--title", "caf\udce9\x1b")
    errors = capsys.readouterr().err
    assert ("not UTF-8" in errors, errors.replace("\n", "").isprintable()) == (True, True)


def test_control_codes_in_a_file_never_reach_the_terminal(cluegrid):
    puzzle = Puzzle.from_clues(rows=[[1]], columns=[[1]], metadata={"title": "a\0\x1b[2J\x9b"})
    formats.save(puzzle, "a.json")
    for words in (["convert", "a.json", "-"], ["convert", "a.json", "-", "--format", "xml"]):
        status, output, errors = cluegrid(*words)
        assert (status, (output + errors).replace("\n", "").isprintable()) == (0, True)


def test_a_bad_argument_is_not_echoed_to_the_terminal_as_it_is(cluegrid, capsys):
    with pytest.raises(SystemExit):
        cluegrid("odds", "a.mine", "\x1b[2J")
    assert capsys.readouterr().err.endswith("unrecognized arguments: \\x1b[2J\n")
