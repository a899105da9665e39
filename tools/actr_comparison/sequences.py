"""Gives random sequences of commands to ACT-R and to cogspan's Lisp client, and compares each result."""

import math
import random
import re
import subprocess
import tempfile
from collections import Counter
from pathlib import Path

from .events import RefusedError
from .reference import LOADER, lisp_string, require_single_threaded

LENGTH = 40
VALUES = ["a", "b", "c", "d", "1", "2", "2.5", '"x"', "nil"]
CHUNKS = ["a", "b", "c", "d", "f0", "f1", "f2", "g0", "g1", "n0", "n1", "n2"]
FACTS = ["f0", "f1", "f2", "n0", "n1"]
SLOTS = ["key", "item", "step"]
BUFFERS = ["goal", "imaginal", "retrieval"]
PRODUCTIONS = ["ask", "hear", "miss", "hold", "see", "press", "extra"]
PARAMETERS = {
    ":ans": "nil 0.3",
    ":blc": "0 1.5",
    ":dat": "0.05 0.08",
    ":declarative-num-finsts": "2 4",
    ":egs": "0 0.5",
    ":er": "t nil",
    ":ga": "0 1",
    ":imaginal-delay": "0.1 0.2",
    ":iu": "0 2",
    ":lf": "0.1 0.4 fast",
    ":mp": "nil 1.5",
    ":no-such": "1",
    ":rt": "-1 0.5",
    ":ul": "t nil",
}
RULES = """
(p ask =goal> step a key =k ?retrieval> state free ==> =goal> step b +retrieval> key =k)
(p hear =goal> step b =retrieval> item =i ==> =goal> step c item =i !eval! (note 'heard =i))
(p miss =goal> step b ?retrieval> buffer failure ==> =goal> step d -retrieval>)
(p hold =goal> step c item =i ?imaginal> state free ==> =goal> step a key =i +imaginal> key =i item b)
(p see =visual-location> ?visual> state free ==> +visual> cmd move-attention screen-pos =visual-location)
(p press =visual> text t value =v ?manual> state free ==> +manual> cmd press-key key =v)
"""

# Each <word> stands for a random choice, which Writer makes.
COMMANDS = """
(ran (run <seconds>))
(ran (run <seconds>))
(ran (run <seconds>))
(ran (run-full-time <seconds>))
(ran (run-until-time (+ (mp-time) <seconds>)))
(let ((end (+ (mp-time-ms) 300))) (second (ran (run-until-condition (lambda (next) (> next end))))))
(progn (setf *events* nil) (reset))
(list (mp-time) (get-time) (sgp :seed))
(list (act-r-random 100) (act-r-random 1.0) (act-r-noise 0.5) (permute-list '(a b a c 1)))
(sgp <setting>)
(sgp <setting> <setting>)
(sgp <parameter> <parameter>)
(define-chunks (<new> <pair>))
(add-dm (<new> key <value> item <value>))
(length (add-dm (key <value> item <value>)))
(add-dm-chunks <new>)
(length (merge-dm (key <name> item <name>)))
(chunk-p <chunk>)
(chunk-slot-value <chunk> <slot>)
(set-chunk-slot-value <chunk> <slot> <value>)
(mod-chunk <chunk> <pair>)
(contents (copy-chunk <chunk>))
(equal-chunks <fact> <chunk>)
(mapcar 'contents (dm))
(mapcar 'contents (sdm <pair>))
(dm <chunk> <chunk>)
(mapcar 'contents (simulate-retrieval-request key <name>))
(goal-focus <goal>)
(progn (mod-focus step <name>) t)
(progn (mod-focus key <name> step a) t)
(contents (buffer-read '<buffer>))
(buffer-slot-value '<buffer> '<slot>)
(contents (set-buffer-chunk '<buffer> '<chunk>))
(contents (set-buffer-chunk '<buffer> '(key <name> step <name>) nil))
(contents (overwrite-buffer-chunk '<buffer> '<goal>))
(contents (mod-buffer-chunk '<buffer> '(<pair>)))
(contents (clear-buffer '<buffer>))
(contents (erase-buffer '<buffer>))
(set-buffer-failure '<buffer>)
(query-buffer '<buffer> '(<query>))
(progn (module-request 'retrieval (define-chunk-spec key <name>)) t)
(chunk-spec-slot-spec (define-chunk-spec - key <value> item <value>))
(keep-event (schedule-set-buffer-chunk '<buffer> '<goal> <delay> :priority <priority>))
(keep-event (schedule-mod-buffer-chunk 'goal '(step <name>) <delay>))
(keep-event (schedule-clear-buffer '<buffer> <delay> :priority <priority>))
(keep-event (schedule-module-request 'retrieval (define-chunk-spec item <name>) <delay>))
(keep-event (schedule-event-relative <delay> 'note :params '(<value>) :priority <priority>))
(keep-event (schedule-event-relative <delay> "note" :params '(<value>) :maintenance t))
(keep-event (schedule-event-now (lambda () (note (contents (buffer-read '<buffer>)))) :priority <priority>))
(keep-event (schedule-event-relative <delay> (lambda () (mod-buffer-chunk 'goal '(step <name>)))))
(keep-event (schedule-event-relative <delay> 'trigger-reward :params '(<number>)))
(keep-event (schedule-periodic-event 0.4 'note :initial-delay <delay> :maintenance t))
(keep-event (schedule-break-relative <delay>))
(and *events* (delete-event (pop *events*)))
(sdp <fact> :activation :base-level)
(sdp <fact> :creation-time :last-retrieval-activation :last-retrieval-time)
(sdp <fact> :permanent-noise <number>)
(sdp <fact> :creation-time -<count>)
(get-base-level <fact>)
(set-base-levels (<fact> <count> -<count>))
(set-all-base-levels <count> -<count>)
(set-similarities (<name> <name> -0.3))
(similarity <name> <name>)
(add-sji (<name> <fact> <number>))
(progn (reset-declarative-finsts) t)
(spp <production> :u <number>)
(spp <production> :at 0.1 :reward <number>)
(spp <production> :u :at :utility)
(spp :u)
(pdisable <production>)
(penable <production>)
(all-productions)
(p extra =goal> step <name> ==> =goal> step <name> !eval! (note (buffer-slot-value 'imaginal 'key)))
(trigger-reward <number>)
(progn (setf *items* nil) (install-device (setf *window* (open-exp-window "w"))))
(and *window* (install-device *window*))
(and *window* (keep-item (add-text-to-exp-window *window* "<letter>" :x <pixels> :y <pixels>)))
(and *window* (keep-item (add-text-to-exp-window *window* "<letter>" :x <pixels> :y <pixels>)))
(and *items* (remove-items-from-exp-window *window* (pop *items*)))
(and *items* (modify-text-for-exp-window (first *items*) :x <pixels> :text "<letter>") t)
(and *window* (clear-exp-window *window*))
""".strip().splitlines()


class Writer:
    def __init__(self, seed: int, number: int) -> None:
        self.random = random.Random(f"{seed} {number}")

    def choose(self, kind: str) -> str:
        pick = self.random.choice
        if kind == "setting":
            name = pick(list(PARAMETERS))
            return f"{name} {pick(PARAMETERS[name].split())}"
        if kind == "pair":
            return f"{pick(SLOTS)} {pick(VALUES)}"
        if kind == "pixels":
            return str(self.random.randrange(250))
        return pick(
            {
                "buffer": BUFFERS,
                "chunk": CHUNKS,
                "count": ["1", "3", "20"],
                "delay": ["0", "0.05", "0.13", "0.7"],
                "fact": FACTS,
                "goal": ["g0", "g1"],
                "letter": list("jkf"),
                "name": VALUES[:4],
                "new": CHUNKS[-3:],
                "number": ["-1", "0.5", "3"],
                "parameter": list(PARAMETERS),
                "priority": ["0", "5", "-2000", ":max", ":min"],
                "production": PRODUCTIONS,
                "query": ["state free", "buffer empty", "- buffer full", "buffer requested", "state error"],
                "seconds": ["0.05", "0.3", "1", "2.5"],
                "slot": SLOTS,
                "value": VALUES,
            }[kind]
        )

    def fill(self, template: str) -> str:
        return re.sub(r"<(\w+)>", lambda match: self.choose(match[1]), template)

    def sequence(self) -> list[str]:
        pick = self.random.choice
        learning = pick(["", ":bll 0.5", ":bll 0.5 :ol nil", ":bll 0.4 :ol 2"])
        model = f"""(define-model m
          (sgp :v nil :cmdt nil :esc t :lf 0.2 :rt -1 {learning} :mas {pick(["nil", "2.5"])})
          (sgp <setting> <setting> :cycle-hook note)
          (chunk-type thing key item step) (define-chunks a b c d)
          (add-dm (f0 key a item <name>) (f1 key <name> item c) (f2 key b item <value>))
          (define-chunks (g0 key a step a) (g1 key <name> step <name>))
          {RULES} (goal-focus g0))"""
        start = [
            "(setf *notes* nil *events* nil *items* nil *window* (clear-all))",
            " ".join(self.fill(model).split()),
            f"(sgp :seed ({self.random.randrange(1, 10**6)} 0))",
        ]
        # ACT-R's whynot overwrites the variables of a production that is about to fire, so it comes last.
        return start + [self.fill(pick(COMMANDS)) for _ in range(LENGTH)] + ["(ran (run 1))", "(whynot)"]


def results(loads: list[str], forms: list[str]) -> list[str]:
    with tempfile.TemporaryDirectory() as folder:
        path, batch = Path(folder, "forms.lisp"), Path(folder, "batch.lisp")
        path.write_text("\n".join(forms), encoding="utf-8")
        driver = f"(load {lisp_string(Path(__file__).with_suffix('.lisp'))})"
        batch.write_text(
            "\n".join([*loads, driver, f"(run-sequences {lisp_string(path)})"]), encoding="utf-8"
        )
        command = ["sbcl", "--noinform", "--no-userinit", "--non-interactive", "--load", str(batch)]
        done = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace", check=False)
    lines = [line[3:] for line in done.stdout.splitlines() if line.startswith("@@ ")]
    if len(lines) != len(forms):
        raise RefusedError(
            f"{loads[-1]} stopped after {len(lines)} of {len(forms)} forms:\n{done.stderr[-1000:]}"
        )
    return lines


def agree(first: str, second: str) -> bool:
    """Numbers may differ in the last digits of single precision."""

    def same(a: str, b: str) -> bool:
        try:
            return a == b or math.isclose(float(a), float(b), rel_tol=1e-5, abs_tol=1e-5)
        except ValueError:
            return False

    words = [re.findall(r"[()]|[^\s()]+", text) for text in (first, second)]
    return len(words[0]) == len(words[1]) and all(map(same, *words))


def compare_sequences(actr: Path, client: Path, count: int, seed: int, keep: Path | None) -> int:
    require_single_threaded(actr)
    sequences = [Writer(seed, number).sequence() for number in range(count)]
    forms = [form for sequence in sequences for form in sequence]
    theirs = results(["(push :dont-compile-actr *features*)", f"(load {lisp_string(actr / LOADER)})"], forms)
    ours = results([f"(load {lisp_string(client)})"], forms)
    tally: Counter[str] = Counter()
    for number, sequence in enumerate(sequences):
        start = number * len(sequence)
        for index, (form, expected, found) in enumerate(
            zip(sequence, theirs[start:], ours[start:], strict=False)
        ):
            if expected.startswith("(ERROR"):
                tally["cut"] += 1
                break
            tally["results"] += 1
            if not agree(expected, found):
                tally["differing"] += 1
                print(
                    f"sequence {number}, form {index}: {form}\n"
                    f"  ACT-R:   {expected:.300}\n  cogspan: {found:.300}"
                )
                if keep:
                    keep.mkdir(parents=True, exist_ok=True)
                    Path(keep, f"sequence-{seed}-{number}.lisp").write_text(
                        "\n".join(sequence[: index + 1]) + "\n"
                    )
                break
    print(f"{tally['differing']} of {count} sequences differ, over {tally['results']} results.")
    print(f"{tally['cut']} were compared only until ACT-R signalled an error.")
    return 1 if tally["differing"] else 0
