"""python3 -m cogspan.actr [SCRIPT [ARG]...] runs a script, or a prompt, where `import actr` gets ours."""

import atexit
import code
import os
import runpy
import sys

from cogspan import _core, actr

USAGE = "usage: python3 -m cogspan.actr [--inspect FILE.html] [SCRIPT [ARG]...]"

sys.modules["actr"] = actr
del sys.argv[0]
page = None
if sys.argv[:1] == ["--inspect"]:
    if len(sys.argv) < 2:
        sys.exit(USAGE)
    page = os.path.abspath(sys.argv[1])
    del sys.argv[:2]
if sys.argv and not os.path.exists(sys.argv[0]):
    sys.exit(f"there is no script {sys.argv[0]}\n{USAGE}")
if page is not None:
    try:
        _core.require_place_for_page(page)
    except actr.InputError as fault:
        sys.exit(str(fault))
    atexit.register(actr.record().save, page)

if sys.argv:
    sys.path[0] = os.path.dirname(os.path.realpath(sys.argv[0]))
    runpy.run_path(sys.argv[0], run_name="__main__")
else:
    sys.argv.append("")
    code.interact("cogspan stands for ACT-R here, and actr is imported.", local={"actr": actr}, exitmsg="")
