"""Three ways to play a page with real input. A cell is its index."""

from random import Random

from cluegrid import Hexagon, Picture, Puzzle, Rectangle
from examples.triangles import Triangles

BOARDS = {
    "rectangle": Rectangle(width=4, height=3),
    "hexagon": Hexagon(radius=2),
    "own": Triangles(side=4),
}


def status(page):
    return page.evaluate("document.querySelector('[data-status]').dataset.status")


def shown(page):
    return page.evaluate("[...document.querySelectorAll('[data-cell]')].map(c => c.dataset.shows)")


def focused(page):
    return page.evaluate("Number(document.activeElement.dataset.cell ?? -1)")


def middles(page, selector="[data-cell] > :first-child"):
    return page.evaluate(
        """selector => [...document.querySelectorAll(selector)].map(element => {
            const { x, y, width, height } = element.getBoundingClientRect();
            return [x + width / 2, y + height / 2];
        })""",
        selector,
    )


def settle(page):
    """Let the page answer a scroll or a resize, which it does with its next frame."""
    page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")


def touched(page):
    return [cell for cell, shows in enumerate(shown(page)) if shows not in ("unmarked", "hidden")]


def time_after(page, seconds):
    page.evaluate("seconds => { while (seconds--) tick() }", seconds)
    return page.inner_text("#timer")


def scroll_to(page, cell):
    centre = "cell => cell.scrollIntoView({ block: 'center', inline: 'center' })"
    page.eval_on_selector(f"[data-cell='{cell}']", centre)
    settle(page)
    return middles(page, f"[data-cell='{cell}']")[0]


def under(page, point):
    """Return the line of the clue that is seen at a point, or else the cell, or else nothing."""
    closest = "document.elementFromPoint(...point)?.closest('[data-line],[data-cell]')"
    return page.evaluate(f"point => ({{ ...{closest}?.dataset }})", point)


def is_in_sight(page, cell):
    return under(page, middles(page, f"[data-cell='{cell}']")[0]).get("cell") == str(cell)


def noisy(topology):
    draws = Random(1)
    filled = [cell for cell in topology.cells() if draws.random() < 0.7]
    return Puzzle.from_picture(Picture.from_cells(topology, filled))


class Mouse:
    screen = "desk"

    def __init__(self, page):
        self.page, self.places = page, middles(page)

    def button(self, selector):
        self.page.mouse.click(*middles(self.page, selector)[0])

    def pick(self, color):
        self.button(f"#tools [value='{color}']")

    def use(self, cell):
        self.page.mouse.click(*self.places[cell])

    def flag(self, cell):
        self.page.mouse.click(*self.places[cell], button="right")

    cross = flag

    def hold(self, cells):
        self.page.mouse.move(*self.places[cells[0]])
        self.page.mouse.down()
        self.page.mouse.move(*self.places[cells[-1]])

    def drag(self, cells):
        self.hold(cells)
        self.page.mouse.up()

    def cross_out(self, cells):
        self.page.mouse.move(*self.places[cells[0]])
        self.page.mouse.down(button="right")
        self.page.mouse.move(*self.places[cells[-1]])
        self.page.mouse.up(button="right")

    def pinch(self, point):
        """Zoom to twice the size, as a trackpad does."""
        self.page.mouse.move(*point)
        self.page.keyboard.down("Control")
        for step in (25, 25, 20):
            self.page.mouse.wheel(0, -step)
        self.page.keyboard.up("Control")


class Finger(Mouse):
    screen = "phone"

    def __init__(self, page):
        super().__init__(page)
        self.devtools = page.context.new_cdp_session(page)  # Playwright itself can only tap

    def touch(self, kind, *points):
        touches = [{"x": x, "y": y} for x, y in points]
        self.devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})

    def button(self, selector):
        self.page.touchscreen.tap(*middles(self.page, selector)[0])

    def use(self, cell):
        self.page.touchscreen.tap(*self.places[cell])

    def flag(self, cell):
        self.pick("flag")
        self.use(cell)
        self.pick("reveal")

    def cross(self, cell):
        self.pick(0)
        self.use(cell)

    def drag(self, cells):
        self.touch("touchStart", self.places[cells[0]])
        for cell in cells[1:]:
            self.touch("touchMove", self.places[cell])
        self.touch("touchEnd")

    def cross_out(self, cells):
        self.pick(0)
        self.drag(cells)

    def pinch(self, point):
        x, y = point
        self.touch("touchStart", (x - 30, y))
        self.touch("touchStart", (x - 30, y), (x + 30, y))
        for reach in (50, 60):
            self.touch("touchMove", (x - reach, y), (x + reach, y))
        self.touch("touchEnd")


class Keys:
    screen = "desk"

    def __init__(self, page):
        self.page, self.places, self.press = page, middles(page), page.keyboard.press

    def go(self, cell):
        """Steer by eye, as a player would: first to the cell's height, and then across."""
        for _ in self.places:
            if (at := focused(self.page)) == cell:
                return
            dx, dy = (a - b for a, b in zip(self.places[cell], self.places[at], strict=True))
            if at < 0 or abs(dy) > 5:
                self.press("ArrowDown" if dy > 0 else "ArrowUp")
            else:
                self.press("ArrowRight" if dx > 0 else "ArrowLeft")
        raise AssertionError(f"the arrows do not lead to cell {cell}")

    def button(self, selector):
        for _ in range(10):
            self.press("Tab")
            if self.page.evaluate("s => document.activeElement.matches(s)", selector):
                return self.press("Enter")
        raise AssertionError(f"Tab does not lead to {selector}")

    def pick(self, color):
        self.press(str(color))

    def use(self, cell, key="Space"):
        self.go(cell)
        self.press(key)

    def flag(self, cell):
        self.use(cell, "f")

    def cross(self, cell):
        self.use(cell, "x")

    def drag(self, cells):
        for cell in cells:
            self.use(cell)


PLAYERS = [Mouse, Finger, Keys]
