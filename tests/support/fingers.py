"""Real touches, several at once, on a Pilot's page."""

import math

PHONES = {"upright": {"width": 390, "height": 720}, "sideways": {"width": 844, "height": 390}}
TOUCH_SCREEN = {"has_touch": True, "is_mobile": True}
PUSH_PIXELS = 50
CREEP_PIXELS = 12


class Fingers:
    """A finger is named for the control that it came down on: a button's label, or "Walk"."""

    def __init__(self, pilot):
        self.pilot = pilot
        self.devtools = pilot.page.context.new_cdp_session(pilot.page)
        self._began, self._down, self._ids = {}, {}, {}

    def _send(self, change, points):
        self.devtools.send("Input.dispatchTouchEvent", {"type": change, "touchPoints": points})

    def down(self, name, at=None):
        if at is None:
            control = (
                self.pilot.page.locator("#stick") if name == "Walk" else self.pilot.button(name)
            )
            control.scroll_into_view_if_needed()  # which also waits for it to stand still
            box = control.bounding_box()
            at = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        self._began[name] = self._down[name] = at | {
            "id": self._ids.setdefault(name, len(self._ids))
        }
        self._send("touchStart", [self._down[name]])

    def push(self, name, dx, dy, pixels=PUSH_PIXELS):
        """Along a direction from where it came down, which it does first if need be."""
        if name not in self._down:
            self.down(name)
        start, scale = self._began[name], pixels / math.hypot(dx, dy)
        self._down[name] = start | {"x": start["x"] + dx * scale, "y": start["y"] + dy * scale}
        self._send("touchMove", [self._down[name]])

    def up(self, *names):
        for name in names:
            self._send("touchEnd", [self._down.pop(name)])

    def tap(self, name, at=None):
        self.down(name, at)
        self.up(name)

    def tap_world(self, x, y):
        self.tap("world", self.pilot.read(f"driftlands.toScreen({x}, {y})"))

    def walk_to(self, x, y, within):
        """It slows near each turn, since a slow page holds the stick for longer than asked."""

        def steer():
            dx, dy = self.pilot.next_leg(x, y)
            self.push("Walk", dx, dy, min(PUSH_PIXELS, CREEP_PIXELS + 3 * math.hypot(dx, dy)))

        there = f"Math.hypot(scene.focus.x - {x}, scene.focus.y - {y}) < {within}"
        while not self.pilot.read(there):
            steer()
            self.pilot.until(there, steer)
            self.up("Walk")
            self.pilot.next_frames()
