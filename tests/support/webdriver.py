"""Firefox and WebKit, driven by WebDriver, since Playwright drives only its own builds of them."""

import os
import subprocess
from contextlib import contextmanager
from types import SimpleNamespace

from selenium import webdriver
from selenium.webdriver import Keys
from selenium.webdriver.common.actions.action_builder import ActionBuilder

from tests.support.pilot import BE_FRUGAL, PATIENCE_S, Pilot
from tests.support.tools import program

# Firefox is told that this name is loopback. It is no secure context, just as a LAN address is not.
LAN_NAME = "driftlands.test"
_KEYS = {"Escape": Keys.ESCAPE, "Enter": Keys.RETURN, "ArrowDown": Keys.ARROW_DOWN}
_GATHER_ERRORS = """
  window.errors = [];
  console.error = (...words) => errors.push(words.join(" "));
  addEventListener("error", ({ message, filename, lineno }) =>
    errors.push(`${message} at ${filename}:${lineno}`));
  addEventListener("unhandledrejection", ({ reason }) => errors.push(String(reason)));
"""


@contextmanager
def firefox(window):
    options = webdriver.FirefoxOptions()
    options.binary_location = os.path.realpath(program("firefox-esr"))
    options.add_argument("-headless")
    options.set_preference("network.dns.localDomains", LAN_NAME)
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as driver:
        yield DrivenPilot(driver, window, LAN_NAME)


@contextmanager
def webkit(window):
    """It has no headless mode, so it gets a screen of its own."""
    driver_path = program("WebKitWebDriver")
    command = [
        program("Xvfb"),
        "-displayfd",
        "1",
        "-nolisten",
        "tcp",
        "-screen",
        "0",
        "1280x900x24",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            environment = os.environ | {
                "DISPLAY": f":{screen.stdout.readline().strip()}",
                "WEBKIT_DISABLE_COMPOSITING_MODE": "1",  # there is no GPU
            }
            service = webdriver.WebKitGTKService(driver_path, env=environment)
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
                yield DrivenPilot(driver, window, "127.0.0.1")
        finally:
            screen.terminate()


class DrivenPage:
    """As much of Playwright's page as a Pilot uses."""

    def __init__(self, driver, host_name):
        self.driver, self._host_name = driver, host_name
        self._earlier_errors = []
        self.keyboard = SimpleNamespace(
            down=lambda code: self._act(lambda it: it.key_action.key_down(_key(code))),
            up=lambda code: self._act(lambda it: it.key_action.key_up(_key(code))),
            press=lambda code: self.keyboard.type([_key(code)]),
            type=lambda keys: self._act(lambda it: it.key_action.send_keys(keys)),
        )
        self.mouse = SimpleNamespace(
            move=lambda x, y: self._act(lambda it: it.pointer_action.move_to_location(x, y)),
            down=lambda: self._act(lambda it: it.pointer_action.pointer_down()),
            up=lambda: self._act(lambda it: it.pointer_action.pointer_up()),
        )

    @property
    def errors(self):
        return self._earlier_errors + self.driver.execute_script("return window.errors ?? []")

    def goto(self, link):
        self._load(lambda: self.driver.get(link.replace("127.0.0.1", self._host_name)))

    def reload(self):
        self._load(self.driver.refresh)

    def evaluate(self, source, argument=None):
        return self.driver.execute_script(f"return ({source})(arguments[0])", argument)

    def _load(self, navigate):
        self._earlier_errors = self.errors
        navigate()
        self.driver.execute_script(_GATHER_ERRORS + BE_FRUGAL)

    def _act(self, plan):
        plan(actions := ActionBuilder(self.driver, duration=0))
        actions.perform()


def _key(code):
    return _KEYS.get(code) or code.removeprefix("Key").lower()


class DrivenPilot(Pilot):
    def __init__(self, driver, window, host_name):
        driver.set_script_timeout(PATIENCE_S)
        driver.set_window_size(**window)
        self.page = DrivenPage(driver, host_name)

    @property
    def errors(self):
        return self.page.errors

    def click(self, name):
        named = f"(it.getAttribute('aria-label') ?? it.innerText).includes({name!r})"
        usable = "!it.disabled && it.getClientRects().length"
        self.until(
            f"[...document.querySelectorAll('button')].findLast((it) => {named} && {usable})"
        ).click()

    def expect(self, text):
        self.until(f"document.body.innerText.includes({text!r})")
