"""The `status` option of the strategies for games."""

from hypothesis import strategies as st

from cluegrid._core.checks import expect
from cluegrid._core.status import Status


def statuses(status: Status | None, *possible: Status, fresh: bool) -> st.SearchStrategy[Status]:
    """Check the option. With None, any of those that the game can have is drawn."""
    expect(fresh, bool, "fresh")
    expect(status, Status, "status", optional=True)
    if status not in (None, *possible):
        raise ValueError(f"this game is never {status and status.value}")
    if fresh and status not in (None, Status.PLAYING):
        raise ValueError("a fresh game is still being played")
    return (
        st.sampled_from(possible)
        if status is None and not fresh
        else st.just(status or Status.PLAYING)
    )
