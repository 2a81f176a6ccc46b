import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cluegrid import History, IllegalMoveError


@given(st.lists(st.sampled_from(["push", "undo", "redo"])))
def test_it_behaves_like_a_list_with_a_cursor(steps):
    history, line, cursor = History(-1), [-1], 0
    for number, step in enumerate(steps):
        allowed = {"undo": cursor > 0, "redo": cursor < len(line) - 1}
        assert (history.can_undo, history.can_redo) == (allowed["undo"], allowed["redo"])
        if step == "push":
            history, line, cursor = history.push(number), [*line[: cursor + 1], number], cursor + 1
        elif allowed[step]:
            history = getattr(history, step)()
            cursor += 1 if step == "redo" else -1
        else:
            with pytest.raises(IllegalMoveError, match=f"nothing to {step}"):
                getattr(history, step)()
        assert history.current == line[cursor]
        assert (list(history), len(history), bool(history)) == (
            line[: cursor + 1],
            cursor + 1,
            True,
        )


def test_a_long_history_compares_hashes_and_pickles():
    history = History(0)
    for number in range(1, 20_000):
        history = history.push(number)
    history = history.undo().undo()
    copy = pickle.loads(pickle.dumps(history))
    assert copy == history != history.redo()
    assert len(copy) == len(list(copy)) == 19_998
    assert hash(copy) == hash(history)
    assert (copy.undo().current, copy.redo().current) == (19_996, 19_998)
    assert repr(copy) == "<History at 19997: 19997 to undo, 2 to redo>"
