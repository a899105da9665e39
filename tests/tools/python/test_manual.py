import re
import subprocess
import sys


def test_the_manuals_python_runs(root, environment, tmp_path):
    blocks = re.findall(r"```python\n(.*?)```", (root / "docs/do/python.md").read_text(), re.S)
    local = [block for block in blocks if "distributed" not in block]
    assert len(local) == 2
    for folder in ("models", "examples"):
        (tmp_path / folder).symlink_to(root / folder)
    output = subprocess.check_output([sys.executable, "-c", "\n".join(local)], cwd=tmp_path, env=environment)
    assert output.startswith(b"j 0.")
    assert (tmp_path / "fitted/report.html").exists()


def test_the_stubs_name_all_that_the_core_has(root):
    from cogspan import _core

    stubs = set(
        re.findall(r"(?:def|class) ([A-Za-z]\w*)", (root / "tools/python/cogspan/_core.pyi").read_text())
    )
    classes = [_core.Participant, _core.Job, _core.Session, _core.Recording]
    names = {name for owner in [_core, *classes] for name in vars(owner) if not name.startswith("_")}
    assert stubs == names - {"version"}
