"""The warning before a land leaves, in the browser's real session."""

from tests.support.scenes import Scene
from tests.support.stepped_browser import BrowserClient


def test_those_on_a_land_are_warned_once_in_words_and_sound_with_no_time(run_js):
    scene = Scene()
    closes_at, warning_s = scene.visit().closes_at, int(scene.content.client.leaving_warning_s)
    ada = BrowserClient(run_js, scene)

    def told(x, left_s):
        run_js("(x) => session.body.place({ x, y: 0.5 })", x)
        scene.jump_to(closes_at - left_s)
        scene.step(2)
        return run_js("session.departure.words"), ada.cues.count({"type": "warning"})

    assert told(30.5, warning_s + 2) == (None, 0)
    assert told(0.5, warning_s) == (None, 0)
    title = scene.content.lands[scene.view.lands[0].layout.template].title
    words = f"{title} is about to drift away. The tide will carry you home."
    assert told(30.5, warning_s - 1) == told(17.5, 3) == (words, 1)
    assert told(30.5, 0) == (None, 1)
    assert scene.place(ada).docking is None
