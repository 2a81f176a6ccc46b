import pytest


@pytest.fixture
def window_display():
    from tests.apps.player import invisible_display  # late, as pygame is an extra

    with invisible_display():
        yield
