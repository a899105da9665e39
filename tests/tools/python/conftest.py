import os
import sys
from pathlib import Path

import pytest

PACKAGES = Path(os.environ.get("COGSPAN_BUILD", Path(__file__).parents[3] / "build")).resolve() / "python"
sys.path.insert(0, str(PACKAGES))

# A build with sanitizers has no Python package.
SANITIZED = "COGSPAN_SANITIZE:BOOL=ON" in (PACKAGES.parent / "CMakeCache.txt").read_text()
collect_ignore_glob = ["test_*.py"] if SANITIZED else []


def pytest_sessionfinish(session):
    if SANITIZED and session.exitstatus == pytest.ExitCode.NO_TESTS_COLLECTED:
        session.exitstatus = pytest.ExitCode.OK


@pytest.fixture(scope="session")
def environment():
    """For another Python process that is to import the package from the build tree."""
    return {**os.environ, "PYTHONPATH": str(PACKAGES)}
