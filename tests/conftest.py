import re
from functools import partial
from itertools import count
from pathlib import Path

import pytest
from hypothesis import HealthCheck, Phase, is_hypothesis_test, settings

from tests import documented_errors

pytest.raises = documented_errors.raises

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    phases=[Phase.explicit, Phase.generate, Phase.shrink],  # explaining a find takes seconds
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")

# These start programs, a browser or a type checker, or shrink what Hypothesis finds.
HEAVY = re.compile("tests/(cli|docs|render/web|strategies|testing|test_examples|test_p)")


def pytest_itemcollected(item):
    is_property = is_hypothesis_test(getattr(item, "obj", None))
    if not (HEAVY.match(item.nodeid) or is_property or item.get_closest_marker("slow")):
        item.add_marker("quick")


@pytest.fixture
def set_clock(monkeypatch):
    """Gives deadlines another clock: any function that returns seconds."""
    return partial(monkeypatch.setattr, "cluegrid._core.deadline.monotonic")


@pytest.fixture
def ticking_clock(set_clock):
    """Deadlines get a clock that moves on a second each time it is read."""
    set_clock(clock := count().__next__)
    return clock


@pytest.fixture
def no_probing(monkeypatch):
    """Whatever line logic leaves open goes straight to SAT."""
    monkeypatch.setattr("cluegrid.nonogram._solve.portfolio.PROBING_FITS", 0)


@pytest.fixture(scope="session")
def reference_data():
    """The folder of other people's puzzles, which is not part of the project."""
    folder = Path(__file__).parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("the reference data is not in ../shared/data")
    return folder
