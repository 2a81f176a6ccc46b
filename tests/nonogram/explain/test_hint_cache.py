"""Hints share their work on each line through a cache, which must never change a hint."""

import pytest

from cluegrid import Rectangle, Status
from cluegrid.nonogram import Worksheet, generate, hint
from cluegrid.nonogram._explain import solve


def all_hints(puzzle, crosses):
    hints = []
    sheet = Worksheet.start(puzzle)
    while sheet.status is Status.PLAYING:
        step = hint(sheet, crosses=crosses)
        hints.append(step)
        for cell, color in step.forced.items():
            if crosses or color:
                sheet = sheet.mark([cell], color)
    return hints


@pytest.mark.parametrize("crosses", [True, False])
@pytest.mark.parametrize("colors", [1, 2])
def test_the_cache_is_immutable_and_bounded_and_changes_no_hint(crosses, colors, monkeypatch):
    puzzle = generate(Rectangle(width=10, height=10), seed=1, colors=colors, level=3)
    cache = {}
    monkeypatch.setattr(solve, "_progress_cache", cache)
    cold = all_hints(puzzle, crosses)
    assert all_hints(puzzle, crosses) == cold
    assert len(set(cache.values())) > 3  # a list anywhere in an entry would not hash

    cache.clear()
    monkeypatch.setattr(solve, "_MOST_CACHED_LINES", 3)
    assert all_hints(puzzle, crosses) == cold
    assert len(cache) <= 3

    monkeypatch.setattr(solve, "_CachedOffer", solve._Offer)
    assert all_hints(puzzle, crosses) == cold
