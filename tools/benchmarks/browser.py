"""Headless Chromium, for the inspector's benchmark and its tests."""

import os
import shutil
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.support.wait import WebDriverWait

FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--window-size=1366,860",
]


def start_browser() -> webdriver.Chrome:
    """It logs the console and the network."""
    driver = shutil.which("chromedriver")
    if driver is None:
        raise SystemExit("chromedriver is not on the path; Debian's package is chromium-driver")
    options = webdriver.ChromeOptions()
    for flag in FLAGS:
        options.add_argument(flag)
    if os.geteuid() == 0:  # Chromium does not start as root otherwise
        options.add_argument("--no-sandbox")
    options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
    return webdriver.Chrome(service=Service(driver), options=options)


def await_page(browser: webdriver.Chrome) -> None:
    WebDriverWait(browser, 30, 0.01).until(
        lambda _: browser.execute_script("return 'ready' in document.body.dataset")
    )


def open_page(browser: webdriver.Chrome, path: Path, address: str = "") -> None:
    browser.get("about:blank")  # or a change of address alone would not load the page again
    browser.get(path.resolve().as_uri() + address)
    await_page(browser)
