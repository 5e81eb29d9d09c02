"""Play a whole game on the phone page in Firefox and in WebKit, which is Safari's engine.

    xvfb-run .venv/bin/python -m scripts.browsers [FOLDER FOR SCREENSHOTS]

It needs the `browsers` extra, geckodriver, and Debian's firefox-esr, webkit2gtk-driver and xvfb.
"""

import json
import os
import shutil
import sys
import tempfile
import time
from contextlib import ExitStack, suppress
from glob import glob
from pathlib import Path

from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait
from selenium.webdriver.webkitgtk.service import Service as WebKitService

from tests.support.browsers import PHONES
from tests.support.programs import PATIENCE, Program, fichead


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr")
    # Whatever is not for loopback goes to a port where nothing listens.
    options.set_preference("network.proxy.type", 1)
    for scheme in ("http", "ssl"):
        options.set_preference(f"network.proxy.{scheme}", "127.0.0.1")
        options.set_preference(f"network.proxy.{scheme}_port", 9)
    return webdriver.Firefox(options, webdriver.FirefoxService(shutil.which("geckodriver")))


def webkit():
    options = webdriver.WebKitGTKOptions()
    options.binary_location = glob("/usr/lib/*/webkit2gtk-*/MiniBrowser")[0]  # noqa: PTH207
    options.add_argument("--automation")
    return webdriver.WebKitGTK(options, WebKitService(shutil.which("WebKitWebDriver")))


def find(browser, selector):
    wait = WebDriverWait(browser, PATIENCE, poll_frequency=0.05)
    return wait.until(lambda _: browser.find_element(By.CSS_SELECTOR, selector))


def main(pictures):
    with tempfile.TemporaryDirectory() as home, ExitStack() as stack:
        os.environ |= {"FICHEAD_DISCOVERY": "off", "FICHEAD_HOME": home}
        options = ["--no-seat", "--players", 2, "--rule", "first-out", "--stay"]
        host = Program(home, "host", *PHONES, *options)
        stack.callback(host.kill)
        url = host.next("listening")["phone_url"]
        browsers = {
            "Firefox": stack.enter_context(firefox()),
            "WebKit": stack.enter_context(webkit()),
        }
        for name, browser in browsers.items():
            browser.set_window_size(500, 860)
            browser.get(url)
            find(browser, "#your-name").send_keys(name)
            find(browser, "form .primary").click()
            find(browser, ".question .primary").click()
        moves = dict.fromkeys(browsers, 0)
        for _ in range(100_000):
            if host.all("game_over"):
                break
            for name, browser in browsers.items():
                with suppress(WebDriverException):  # it is not this one's turn
                    button = browser.find_element(By.CSS_SELECTOR, "#plain-move:enabled")
                    if pictures and moves[name] == 3:
                        browser.get_screenshot_as_png()  # a covered window moves only when asked
                        time.sleep(1)
                        browser.save_screenshot(str(pictures / f"{name}.png"))
                    button.click()
                    moves[name] += 1
        for name, browser in browsers.items():
            print(
                f"{name} {browser.capabilities['browserVersion']}: {find(browser, '.winner').text}"
            )
        report = json.loads(fichead("audit", host.next("game_over")["transcript"], "--json").stdout)
        print(f"The game is {report['verdict']}.")
        return report["verdict"] != "fair"


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]) if sys.argv[1:] else None))
