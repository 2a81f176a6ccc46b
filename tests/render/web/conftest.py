import os
import shutil

import pytest

from cluegrid import render

BROWSERS = ("chromium", "chromium-browser", "google-chrome")
FLAGS = [
    *("--disable-quic", "--disable-background-networking"),
    *("--disable-gpu", "--disable-software-rasterizer", "--in-process-gpu"),  # half the CPU time
]
SCREENS = {
    "desk": {"viewport": {"width": 640, "height": 520}},
    "laptop": {"viewport": {"width": 1280, "height": 720}},
    "phone": {"viewport": {"width": 320, "height": 600}, "has_touch": True, "is_mobile": True},
}


# Not for the whole session: Playwright keeps an event loop running, which other tests would meet.
@pytest.fixture(scope="package")
def browser():
    path = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, BROWSERS)), None)
    if path is None:
        pytest.skip("there is no Chromium on the PATH, and $CHROMIUM names none")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=FLAGS)


@pytest.fixture(scope="package")
def tabs(browser):
    """One tab for each screen. A new one for every test would take longer than the test."""
    contexts = {
        name: browser.new_context(offline=True, reduced_motion="reduce", **screen)
        for name, screen in SCREENS.items()
    }
    for context in contexts.values():  # time passes only when a test calls `tick()`
        context.add_init_script("setInterval = (tick) => { window.tick = tick }")
    return {name: context.new_page() for name, context in contexts.items()}


@pytest.fixture
def visit(tabs, tmp_path):
    """Open a value's page from a file. A test fails if it requests anything else, or complains."""
    files, requested, complaints = [], [], []
    listeners = {
        "request": lambda request: requested.append(request.url),
        "console": lambda message: complaints.append(message.text),  # also a blocked request
        "pageerror": lambda error: complaints.append(error.message),
    }

    def visit(value, screen="desk"):
        path = tmp_path / f"{len(files)}.html"
        path.write_text(render.html(value))
        files.append(path.as_uri())
        tabs[screen].goto(path.as_uri())
        return tabs[screen]

    for tab in tabs.values():
        for event, listener in listeners.items():
            tab.on(event, listener)
    yield visit
    for tab in tabs.values():
        if tab.url in files:  # so that the next test starts afresh
            tab.evaluate("localStorage.clear()")
        for event, listener in listeners.items():
            tab.remove_listener(event, listener)
    assert (set(requested), complaints) == (set(files), [])
