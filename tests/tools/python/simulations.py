"""What the tests of Simulation share."""

import subprocess
import sys

COUNT = """
(defvar *step* 1)
(define-model count
  (sgp :esc t :lf 0.05 :ans 0.2 :rt -9)
  (chunk-type order first second)
  (chunk-type task at end)
  (add-dm (a isa order first 1 second 2) (b isa order first 2 second 3) (c isa order first 3 second 4)
          (g isa task at 1 end 4))
  (goal-focus g)
  (p ask =goal> at =n - end =n ?retrieval> state free buffer empty !eval! (> *step* 0)
     ==> +retrieval> first =n)
  (p step =goal> at =n =retrieval> second =m ==> =goal> at =m !output! (=m)))
"""


def run_script(script, environment):
    done = subprocess.run(
        [sys.executable, "-c", script], env=environment, capture_output=True, text=True, timeout=300
    )
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout
