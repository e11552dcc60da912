"""A standard gamepad, plugged into a Pilot's page."""

A, B, LB, RB, LT, RT, BACK, START, L3 = 0, 1, 4, 5, 6, 7, 8, 9, 10
UP, DOWN, LEFT, RIGHT = 12, 13, 14, 15
MOST_STEPS = 12
_PLUG_IN = """() => {
  const buttons = Array.from({ length: 16 }, () => ({ pressed: false }));
  window.pad = { mapping: "standard", axes: [0, 0, 0, 0], buttons };
  navigator.getGamepads = () => [null, pad];
}"""
_WAY_TO = """(target) => {
  if (target === document.activeElement) return null;
  const [to, from] = [target, document.activeElement].map((it) => it.getBoundingClientRect());
  return to.left >= from.right ? 15 : to.right <= from.left ? 14 : to.y > from.y ? 13 : 12;
}"""


class Gamepad:
    def __init__(self, pilot):
        self.pilot = pilot
        pilot.page.evaluate(_PLUG_IN)

    def down(self, button):
        self.pilot.page.evaluate(f"pad.buttons[{button}].pressed = true")
        self.pilot.next_frames()

    def up(self, button):
        self.pilot.page.evaluate(f"pad.buttons[{button}].pressed = false")
        self.pilot.next_frames()

    def tap(self, *buttons):
        for button in buttons:
            self.down(button)
            self.up(button)

    def steer_to(self, name):
        """With the d-pad, to a button of the menu."""
        for _ in range(MOST_STEPS):
            if (way := self.pilot.button(name).evaluate(_WAY_TO)) is None:
                return
            self.tap(way)
        raise AssertionError(f"The d-pad does not reach {name}")

    def choose(self, name):
        self.steer_to(name)
        self.tap(A)
