import pytest


@pytest.fixture
def window_display():
    from tests.cli.player import invisible_display  # late, as pygame is an extra

    with invisible_display():
        yield
