"""Three ways to play a page with real input. A cell is its index."""

from cluegrid import Hexagon, Rectangle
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
