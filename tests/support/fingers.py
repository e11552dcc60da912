"""Real touches, several at once, on a Pilot's page."""

import math

PHONES = {"upright": {"width": 390, "height": 720}, "sideways": {"width": 844, "height": 390}}
TOUCH_SCREEN = {"has_touch": True, "is_mobile": True}
PUSH_PIXELS = 50


class Fingers:
    """A finger is named for the control that it came down on: a button's label, or "Walk"."""

    def __init__(self, pilot):
        self.pilot = pilot
        self._devtools = pilot.page.context.new_cdp_session(pilot.page)
        self._down, self._ids = {}, {}

    def _send(self, change, points):
        self._devtools.send("Input.dispatchTouchEvent", {"type": change, "touchPoints": points})

    def down(self, name, at=None):
        if at is None:
            control = (
                self.pilot.page.locator("#stick") if name == "Walk" else self.pilot.button(name)
            )
            box = control.bounding_box()
            at = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        self._down[name] = at | {"id": self._ids.setdefault(name, len(self._ids))}
        self._send("touchStart", [self._down[name]])

    def push(self, name, dx, dy, pixels=PUSH_PIXELS):
        """Along a direction from where it came down, which it does first if need be."""
        if name not in self._down:
            self.down(name)
        start, scale = self._down[name], pixels / math.hypot(dx, dy)
        self._send(
            "touchMove", [start | {"x": start["x"] + dx * scale, "y": start["y"] + dy * scale}]
        )

    def up(self, *names):
        for name in names:
            self._send("touchEnd", [self._down.pop(name)])

    def tap(self, name, at=None):
        self.down(name, at)
        self.up(name)

    def tap_world(self, x, y):
        self.tap("world", self.pilot.read(f"driftlands.toScreen({x}, {y})"))
