"""Real touches, several at once, on a Pilot's page."""

import math
import time

PHONES = {"upright": {"width": 390, "height": 720}, "sideways": {"width": 844, "height": 390}}
TOUCH_SCREEN = {"has_touch": True, "is_mobile": True}
PUSH_PIXELS = 50
TAP_S = 0.02


class Fingers:
    """A finger is named for the control that it came down on: a button's label, or "Walk"."""

    def __init__(self, pilot):
        self.pilot = pilot
        self.devtools = pilot.page.context.new_cdp_session(pilot.page)
        self._began, self._down, self._ids = {}, {}, {}

    def _send(self, change, points, **more):
        self.devtools.send(
            "Input.dispatchTouchEvent", {"type": change, "touchPoints": points} | more
        )

    def _middle_of(self, name):
        control = self.pilot.page.locator("#stick") if name == "Walk" else self.pilot.button(name)
        return self.pilot.middle_of(control)

    def down(self, name, at=None):
        at = at or self._middle_of(name)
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

    def tap(self, name, at=None, times=1):
        """The touches bear their own times, so a slow machine cannot make a long press of a tap."""
        point = (at or self._middle_of(name)) | {"id": self._ids.setdefault(name, len(self._ids))}
        now_s = time.time()
        for n, change in enumerate(["touchStart", "touchEnd"] * times):
            self._send(change, [point], timestamp=now_s + n * TAP_S)

    def pinch(self, x, y):
        for n, change in enumerate(["touchStart", *["touchMove"] * 4, "touchEnd"], 1):
            self._send(
                change, [{"x": x + side * n * 20, "y": y, "id": 21 + side} for side in (-1, 1)]
            )
        self.pilot.next_frames()

    def tap_world(self, x, y):
        self.tap("world", self.pilot.read(f"driftlands.toScreen({x}, {y})"))

    def stride_toward(self, x, y):
        dx, dy = self.pilot.next_leg(x, y)
        self.down("Walk", {"x": 70, "y": self.pilot.page.viewport_size["height"] - 70})
        with self.pilot.stride(math.hypot(dx, dy), "touchmove"):
            self.push("Walk", dx, dy)
        self.up("Walk")
