import sys
from pathlib import Path

import pytest

sys.path.insert(0, str(Path(__file__).parents[2] / "harness"))
from pages import Page, start_browser


@pytest.fixture(scope="session")
def browser():
    with start_browser() as started:
        yield started


@pytest.fixture
def page(browser):
    """Every test also holds that the console stays empty, and that nothing is fetched."""
    page = Page(browser)
    yield page
    assert page.complaints() == []


@pytest.fixture
def inspect(cogspan, page, tmp_path):
    """Records a run, and opens its page."""

    def record(*arguments, address="", status=0):
        done = cogspan("inspect", *arguments, "--out", tmp_path / "run.html", status=status)
        page.open(tmp_path / "run.html", address)
        return done

    return record


@pytest.fixture(scope="session")
def busy(root):
    return root / "tests/release/0.2.0/states/busy.lisp"
