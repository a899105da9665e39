"""python3 -m cogspan.actr [SCRIPT [ARG]...] runs a script, or a prompt, where `import actr` gets ours."""

import code
import os
import runpy
import sys

from cogspan import actr

sys.modules["actr"] = actr
del sys.argv[0]
if not sys.argv:
    sys.argv.append("")
    code.interact("cogspan stands for ACT-R here, and actr is imported.", local={"actr": actr}, exitmsg="")
elif not os.path.exists(sys.argv[0]):
    sys.exit(f"there is no script {sys.argv[0]}\nusage: python3 -m cogspan.actr [SCRIPT [ARG]...]")
else:
    sys.path[0] = os.path.dirname(os.path.realpath(sys.argv[0]))
    runpy.run_path(sys.argv[0], run_name="__main__")
