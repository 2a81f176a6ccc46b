"""A long search in one thread must not hold up another, whose `timeout=` would run out."""

from threading import Thread, current_thread, main_thread

import pytest

from cluegrid import Picture, minesweeper, nonogram
from cluegrid.minesweeper import View

SEARCHES = {
    "odds": lambda: minesweeper.probabilities(View.from_rows([".1.1..."], mines=2)),
    "layouts": lambda: list(minesweeper.solutions(View.from_rows([".1."], mines=1))),
    "level": lambda: nonogram.review(Picture.from_rows(["#"])).level,
    "hint": lambda: nonogram.hint(nonogram.Puzzle.from_clues(rows=[[1], [1]], columns=[[1], [1]])),
}


@pytest.mark.parametrize("name", SEARCHES)
def test_another_thread_gets_its_answer_wherever_a_search_pauses(name, set_clock):
    search, answers = SEARCHES[name], []

    def clock():
        if current_thread() is main_thread():
            other = Thread(target=lambda: answers.append(search()))
            other.start()
            other.join(30)
            assert not other.is_alive(), "it waits for a lock that this thread holds"
        return 0

    set_clock(clock)
    answer = search()
    assert answers
    assert answers == [answer] * len(answers)
