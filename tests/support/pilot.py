"""Plays the real page with real key and mouse events, steering by what it shows."""

import math
import time
from contextlib import contextmanager

PATIENCE_S = 90
WINDOW = {"width": 1280, "height": 720}
LONGEST_STRIDE_UNITS = 3
FEW_PIXELS = 0.3  # a device scale factor, since software rendering pays by the pixel
# With no GPU a page would take both cores of a small machine. So it gets 20 frames a second. Its
# world is drawn, and can be read and clicked, but is never composited. Its sound is never mixed.
BE_FRUGAL = """(() => {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync("#world { opacity: 0 }");
  document.adoptedStyleSheets = [sheet];
  window.AudioContext = class extends AudioContext {
    constructor() { super().suspend(); }
    async resume() {}
  };
  const [request, waiting] = [requestAnimationFrame, []];
  let dueMs = 0;
  const frame = (nowMs) => {
    dueMs = nowMs + 40;
    for (const callback of waiting.splice(0)) callback(nowMs);
  };
  window.requestAnimationFrame = (callback) =>
    waiting.push(callback) === 1 && setTimeout(() => request(frame), dueMs - performance.now());
})()"""
_NEXT_FRAMES = "() => new Promise((go) => requestAnimationFrame(() => requestAnimationFrame(go)))"
_WATCH_COMMANDS = """() => {
  const { connection } = driftlands.session;
  const submit = connection.submit.bind(connection);
  window.submitted = [];
  connection.submit = (command) => (submitted.push(command.type), submit(command));
}"""
# The page lets go of the controls itself, in the frame that ends the stride, when it has gone
# far enough or has stopped getting anywhere. So a slow test cannot overshoot, nor a slow page lag.
_BEGIN_STRIDE = """([type, count, units]) => {
  const where = () => ({ ...driftlands.scene?.focus });
  const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
  const frame = () => new Promise(requestAnimationFrame);
  const pressed = new Promise((go) => {
    const heard = () => --count || go(removeEventListener(type, heard));
    count ? addEventListener(type, heard) : go();
  });
  const start = where();
  window.stride = pressed.then(async () => {
    for (let stuck = 0; stuck < 5 && apart(start, where()) < units; ) {
      const before = where();
      await frame();
      if (apart(before, where()) < 0.005) stuck += 1;
    }
    dispatchEvent(new Event("blur"));
  });
}"""
_MIDDLE_AT_REST = """async (control) => {
  control.scrollIntoViewIfNeeded();
  const before = JSON.stringify(control.getBoundingClientRect());
  for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
  const box = control.getBoundingClientRect();
  const middle = { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  return box.width > 0 && JSON.stringify(box) === before && middle;
}"""
_NEXT_LEG = """async ([x, y]) => {
  const { slide } = await import("./js/rules/collision.js");
  const [{ ground }, from] = [driftlands.session.mirror, driftlands.scene.focus];
  const cellOf = (at) => `${Math.floor(at.x)},${Math.floor(at.y)}`;
  const ways = new Map([[cellOf({ x, y }), { x, y, next: null }]]);
  for (const next of ways.values()) {
    for (const [dx, dy] of [[1, 0], [-1, 0], [0, 1], [0, -1]]) {
      const [cx, cy] = [Math.floor(next.x) + dx, Math.floor(next.y) + dy];
      const way = { x: cx + 0.5, y: cy + 0.5, next };
      if (ground.walkable(cx, cy) && !ways.has(cellOf(way))) ways.set(cellOf(way), way);
    }
  }
  const isClear = (to) => {
    const end = slide(ground, from, to.x - from.x, to.y - from.y, 0.35);
    return Math.hypot(end.x - to.x, end.y - to.y) < 0.01;
  };
  const here = ways.get(cellOf(from));
  let way = here.next ?? here;
  // Caught on a corner: two keys at once slide round it.
  if (!isClear(way)) return [Math.sign(way.x - from.x), Math.sign(way.y - from.y)];
  while (way.next && isClear(way.next)) way = way.next;
  return [way.x - from.x, way.y - from.y];
}"""


def frugal_context(browser, **options):
    """A browser profile for tests that play, rather than look. Its screenshots have no world."""
    options = {"viewport": WINDOW, "device_scale_factor": FEW_PIXELS} | options
    context = browser.new_context(**options)
    context.add_init_script(BE_FRUGAL)
    return context


class Pilot:
    """`errors` gathers uncaught exceptions and console errors."""

    def __init__(self, page):
        self.page, self.errors = page, []
        page.set_default_timeout(PATIENCE_S * 1000)
        page.on("pageerror", lambda error: self.errors.append(error.stack or str(error)))
        page.on("console", lambda line: line.type == "error" and self.errors.append(line.text))

    def join(self, link, name, **options):
        query = "".join(f"&{key}={value}" for key, value in options.items())
        self.page.goto(link.replace("#", f"?name={name}{query}#"))
        return self.aboard()

    def aboard(self):
        self.until("driftlands.state === 'open' && session.joined && scene && !mirror.charting")
        return self

    def read(self, expression):
        """JavaScript that may use `session`, `mirror`, `scene` and `own`, one's ScenePlayer."""
        return self.page.evaluate(
            f"""() => {{
              if (!window.driftlands) return null;
              const {{ session, scene }} = driftlands;
              const [mirror, own] = [session?.mirror, scene?.players.find((each) => each.own)];
              return {expression};
            }}"""
        )

    def until(self, expression, meanwhile=lambda: None):
        deadline_s = time.monotonic() + PATIENCE_S
        while not (value := self.read(expression)):
            assert time.monotonic() < deadline_s, (expression, self.errors, self.read("own"))
            meanwhile()
            self.next_frames()
        return value

    def next_frames(self):
        self.page.evaluate(_NEXT_FRAMES)

    def next_leg(self, x, y):
        """The longest straight walk on the way there."""
        return self.page.evaluate(_NEXT_LEG, [x, y])

    @contextmanager
    def stride(self, units, event, count=1):
        """Around the presses that start one, of which the page will hear as that many events."""
        self.page.evaluate(_BEGIN_STRIDE, [event, count, min(LONGEST_STRIDE_UNITS, units / 2)])
        yield
        self.page.evaluate("() => stride")

    def stride_toward(self, x, y):
        dx, dy = self.next_leg(x, y)
        legs = [(dx, "KeyD" if dx > 0 else "KeyA"), (dy, "KeyS" if dy > 0 else "KeyW")]
        keys = [key for length, key in legs if abs(length) > max(abs(dx), abs(dy)) / 2]
        with self.stride(math.hypot(dx, dy), "keydown", len(keys)):
            for key in keys:
                self.page.keyboard.down(key)
        for key in keys:
            self.page.keyboard.up(key)

    def walk_to(self, x, y, within=0.8, by=None):
        there = f"Math.hypot(scene.focus.x - {x}, scene.focus.y - {y}) < {within}"
        self.until(there, lambda: (by or self).stride_toward(x, y))

    def aim_at(self, x, y):
        """The camera leans toward the aim, so this follows the place until both are at rest."""

        def point():
            self.page.mouse.move(**self.read(f"driftlands.toScreen({x}, {y})"))
            self.next_frames()

        point()
        self.until(f"Math.hypot(scene.aim?.x - {x}, scene.aim?.y - {y}) < 0.15", point)

    def strike_until(self, expression):
        self.page.mouse.down()
        self.until(expression)
        self.page.mouse.up()

    def button(self, name):
        return self.page.get_by_role("button", name=name).last

    def middle_of(self, control):
        """Once it is in view and stands still. It is looked for again if its panel is redrawn."""
        deadline_s = time.monotonic() + PATIENCE_S
        while not (middle := control.evaluate(_MIDDLE_AT_REST)):
            assert time.monotonic() < deadline_s, control
        return middle

    def click(self, name):
        self.button(name).click()

    def hold(self, name, until):
        self.button(name).hover()
        self.strike_until(until)

    def watch_commands(self):
        self.page.evaluate(_WATCH_COMMANDS)
        return self

    def commands(self):
        """The types of those sent since it was last asked."""
        return self.page.evaluate("submitted.splice(0)")

    def expect(self, text):
        self.page.get_by_text(text).locator("visible=true").first.wait_for()
