"""The inspector's page, in a browser as its user has it, or unpacked."""

import base64
import itertools
import json
import re
import sys
import zlib
from pathlib import Path

from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By

sys.path.insert(0, str(Path(__file__).parents[2] / "tools/benchmarks"))
from browser import await_page, open_page, start_browser  # noqa: F401


def unpacked(page):
    packed = re.search(r'id="recording"[^>]*>([^<]*)<', page)[1]
    return json.loads(zlib.decompress(base64.b64decode(packed + "==")))


def recorded_rows(page, name):
    """A table of the recording, as a dict for each row."""
    recording = unpacked(page)

    def cells(column):
        ((kind, numbers),) = column.items()
        if kind == "texts":
            return [recording["texts"][number] for number in numbers]
        sums = itertools.accumulate(number or 0 for number in numbers)
        return [
            n if kind == "numbers" or n is None else total for n, total in zip(numbers, sums, strict=True)
        ]

    columns = recording["rows"][name]
    return [dict(zip(columns, row, strict=True)) for row in zip(*map(cells, columns.values()), strict=True)]


class Page:
    def __init__(self, browser):
        self.browser = browser

    def open(self, path, address=""):
        open_page(self.browser, path, address)

    def go(self, address):
        script = (
            "addEventListener('hashchange', () => arguments[1](), {once: true}); location.hash = arguments[0]"
        )
        self.browser.execute_async_script(script, address)

    def texts(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map(each => each.textContent)"
        return self.browser.execute_script(script, selector)

    def text(self, selector):
        (only,) = self.texts(selector)
        return only

    def titles(self, selector):
        return self.browser.execute_script(
            "return [...document.querySelectorAll(arguments[0])].map(each => each.title)", selector
        )

    def table(self, selector):
        script = """return [...document.querySelectorAll(arguments[0])]
            .map(row => [...row.cells].map(cell => cell.innerText))"""
        return self.browser.execute_script(script, f"{selector} tbody tr")

    def find(self, selector):
        return self.browser.find_element(By.CSS_SELECTOR, selector)

    def click(self, selector):
        self.find(selector).click()

    def press(self, *keys):
        ActionChains(self.browser).send_keys(*keys).perform()

    @property
    def line(self):
        """The present line of the trace: its time, and the rest."""
        parts = (self.text(f".line[aria-current] .{part}") for part in ["time", "event", "detail"])
        return float(next(parts)), " ".join(parts).strip()

    def complaints(self):
        """What has come to the console, and what has been asked of anything but the page's own file."""
        messages = (json.loads(entry["message"])["message"] for entry in self.browser.get_log("performance"))
        asked = [
            each["params"]["request"]["url"]
            for each in messages
            if each["method"] == "Network.requestWillBeSent"
        ]
        foreign = [url for url in asked if not re.match(r"data:|about:|file:.*\.html(#|$)", url)]
        return [entry["message"] for entry in self.browser.get_log("browser")] + foreign
