import re

import pytest

from tests.cli.programs import run, start
from tests.cli.test_beesweeper import PROMPT, answers

PLUS = ("--plus", "--seed", 1)
NEW_COMMANDS = ["HELP", "HINT", "ODDS", "UNDO", "REDO", "NEWHEX", "SAVE", "LOAD"]


def ask(shell, command):
    shell.stdin.write(f"{command}\n".encode())
    shell.stdin.flush()
    answer = b""
    while not answer.endswith(PROMPT.encode()):
        answer += (more := shell.stdout.read1())
        assert more, "the shell has ended"
    return answer.decode().removesuffix(PROMPT).rstrip()


def test_without_plus_there_is_nothing_more():
    assert set(answers("NEWREC 3 2 2", *NEW_COMMANDS)[1:]) == {"Error! Invalid command.\n"}
    for option in ("--cascade", "--no-guess"):
        status, _, errors = run("beesweeper", option)
        assert (status, "need --plus" in errors) == (2, True)


def test_help_names_every_command():
    (text,) = answers("help", options=PLUS)
    assert all(name in text for name in [*NEW_COMMANDS, "NEWREC", "UNMARK", "QUIT"])


def test_undo_takes_back_even_a_losing_move():
    none, start, lost, undone, first, redone, last = answers(
        "UNDO", "NEWREC 3 2 2", "REVEAL C 1", "UNDO", "UNDO", "REDO", "REDO", options=PLUS
    )
    assert lost.endswith("Sorry, you lose.\n")
    assert (undone, redone) == (start, lost)
    assert [none, first, last] == [
        "Error! No active game running.\n",
        "Error! Nothing to undo.\n",
        "Error! Nothing to redo.\n",
    ]


def test_a_hexagons_cell_is_named_by_the_letter_above_it():
    _, _, marked, gap, *errors = answers(
        "NEWHEX 1 3", "MARK D 1", "MARK A 2", "MARK B 2", "NEWHEX 0 1", "NEWHEX 1 7", options=PLUS
    )
    assert marked == "    A B C D E\n  1   *   F\n  2 F   *   *\n  3   *   *\nFlowers left: 1\n"
    assert gap == "Error! Invalid arguments: there is no cell B 2\n"
    assert errors == ["Error! Invalid input\n", "Error! Not enough fields for bees.\n"]


def test_odds_and_a_guess():
    *_, odds, hint = answers("NEWREC 3 2 2", "REVEAL A 1", "MARK C 1", "ODDS", "HINT", options=PLUS)
    assert odds.split() == "A B C 1 1 33% F50% 2 33% 33% 50% Flowers left: 1".split()  # noqa: SIM905
    assert hint == "No move is certain. The best guess is C 1, once it is unmarked.\n"


def test_cascade_opens_an_area():
    moves = ("NEWREC 9 9 1", "REVEAL A 1")
    assert answers(*moves, options=PLUS)[-1].count("*") == 80
    assert answers(*moves, options=(*PLUS, "--cascade"))[-1].count("*") == 1


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(("board", "first"), [("NEWREC 8 8 16", "A 1"), ("NEWHEX 4 14", "I 5")])
def test_following_the_hints_wins_a_no_guess_game(board, first, seed):
    with start("beesweeper", "--plus", "--no-guess", "--seed", seed) as shell:
        shell.stdout.read(len(PROMPT))
        ask(shell, board)
        answer = ask(shell, f"REVEAL {first}")
        while answer.splitlines()[-1].startswith("Flowers left"):
            sentence = ask(shell, "HINT")
            assert not re.search("mine|flag", sentence)
            cell, verdict = re.search(r"So (\w+ \d+).*? (safe|a bee|bees)", sentence).groups()
            answer = ask(shell, f"{'REVEAL' if verdict == 'safe' else 'MARK'} {cell}")
    assert answer.endswith("you win!")


def test_a_no_guess_board_is_laid_at_the_first_reveal_and_keeps_the_flowers():
    moves = ["NEWREC 9 9 30", "MARK E 5", "REVEAL E 5", "HINT", "REVEAL A 1", "UNDO", "REVEAL I 9"]
    *_, marked, hint, first, _, last = answers(*moves, options=(*PLUS, "--no-guess"))
    assert (marked, hint[:15]) == ("Error! Not possible.\n", "Reveal any cell")
    assert ("  1 0 *" in first, "0\nFlowers left: 29" in last) == (True, True)


def test_no_such_board_leaves_the_game_as_it_was():
    start, error, board = answers(
        "NEWREC 3 3 1", "REVEAL B 2", "PRINT", options=(*PLUS, "--no-guess")
    )
    assert (error.startswith("Error! Found no board"), board) == (True, start)


def test_flowers_do_not_win_on_a_board_that_is_yet_to_be_laid():
    tries = [move for at in "ABC" for move in (f"MARK {at} 1", f"UNMARK {at} 1")]
    assert "win" not in "".join(answers("NEWREC 3 1 1", *tries, options=(*PLUS, "--no-guess")))


def test_a_hint_says_when_wrong_flowers_stand_in_its_way():
    moves = ["NEWREC 6 4 4", "REVEAL A 1", *(f"MARK F {row}" for row in range(1, 5)), "HINT"]
    hint = answers(*moves, options=("--plus", "--cascade", "--no-guess", "--seed", 0))[-1]
    assert re.search(r"bees?\. No flower is left", hint)


def test_save_and_load(tmp_path):
    game, notes = tmp_path / "my game", tmp_path / "notes"
    notes.write_text("precious")
    moves = ["NEWHEX 2 3", "MARK C 1", f"SAVE {game}", f"SAVE {game}", f"SAVE {notes}"]
    _, marked, first, second, refused = answers(*moves, options=PLUS)
    assert first == second == f"Saved to {game}.\n"
    assert (refused.endswith("not overwritten.\n"), notes.read_text()) == (True, "precious")
    moves = [f"LOAD {game}", f"LOAD {notes}", f"LOAD {tmp_path / 'none'}", "LOAD", "PRINT"]
    loaded, *errors, board = answers(*moves, options=PLUS)
    assert loaded == board == marked
    assert [error[:7] for error in errors] == ["Error! "] * 3
