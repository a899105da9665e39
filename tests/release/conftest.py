from pathlib import Path

import pytest

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/results"))


@pytest.fixture(params=RELEASES, ids=lambda release: release.name)
def release(request):
    return request.param
