"""Lisp around a model is refused if it could change a result, and skipped if it could not."""

import pytest

GLOBALS = "(defparameter *lf* 0.5) (defparameter *keys* '(1 2))"
MODEL = """(define-model m (sgp-fct (list :esc t :lf *lf*)) (chunk-type f k) (add-dm (a k 1)) INSIDE
  (p ask ?goal> buffer empty !eval! (member 1 *keys*) ==> +goal> +retrieval> k 1))"""


@pytest.fixture
def file(tmp_path):
    """The Lisp under test is on line 2 if it comes before the model, 3 if inside it, and 5 if after it."""

    def write(place, lisp):
        parts = {"before": "", "inside": "", "after": ""} | {place: lisp}
        path = tmp_path / "model.lisp"
        path.write_text(
            "\n".join([GLOBALS, parts["before"], MODEL.replace("INSIDE", parts["inside"]), parts["after"]])
        )
        return path

    return write


LINES = {"before": 2, "inside": 3, "after": 5}
ANYWHERE = [
    ("(when t (setf *lf* 1))", "changes *lf*, which the model uses"),
    ("(incf *lf*)", "changes *lf*"),
    ("(pop *keys*)", "changes *keys*"),
    ("(setf (nth 0 *keys*) 3)", "changes *keys*"),
    ("(eval-when (:execute) (defparameter *lf* 1))", "changes *lf*"),
    ("(set '*lf* 1)", "calls 'set', which could change the model"),
    ('(load "params.lisp")', "'load' needs a way to load other files"),
    ('(when t (load "params.lisp"))', "'load' needs a way to load other files"),
    ("(eval '(sgp :lf 1))", "'eval' needs"),
    ("(when t (set-parameter-value :epl t))", "calls 'set-parameter-value' to build"),
    ("(define-module-fct 'mine nil nil)", "modules written in Lisp"),
    ("(init-memory)", "calls 'init-memory', which could change the model"),
    ("(defvar *x* (init-memory))", "calls 'init-memory'"),
    ("(defmacro slow () '(sgp :lf 1)) (slow)", "calls 'slow'"),
    ("(defvar *f* 'reset) (funcall *f*)", "calls a function that it computes"),
    ("(defun setup () (reset) (set-base-levels (a 2)) (run 1)) (setup)", "calls 'set-base-levels'"),
    ("(defmethod setup :after ((x t)) (spp ask :at 1)) (cond (t (setup 1)))", "calls 'spp'"),
    ('(add-act-r-command "mk" (lambda () (add-dm (c k 1)))) (call-act-r-command "mk")', "calls 'add-dm'"),
    ('(call-act-r-command "goal-focus" \'a)', "calls 'goal-focus'"),
    (
        '(defun next () (clear-exp-window)) (add-act-r-command "next" \'next)'
        '(monitor-act-r-command "output-key" "next")',
        "calls 'clear-exp-window'",
    ),
    ("(defun goal-focus-fct (x) x)", "redefines 'goal-focus-fct'"),
]
IN_ONE_PLACE = [
    ("before", "(sgp :lf 1)", "ACT-R ignores 'sgp' before define-model"),
    ("after", "(setf *lf* 1)", "with the earlier value of *lf*"),
    ("after", "(sgp :lf 1) (reset) (run 1)", "resets the model, which undoes"),
    ("after", "(run 1) (sgp :lf 1) (run 1)", "runs the model, which the file then goes on to change"),
    ("after", "(with-model other (sgp :lf 1))", "several models at once"),
]


@pytest.mark.parametrize(
    ("place", "lisp", "message"), [(place, *case) for place in LINES for case in ANYWHERE] + IN_ONE_PLACE
)
def test_lisp_that_could_change_a_result_is_refused(cogspan, file, place, lisp, message):
    path = file(place, lisp)
    lines = cogspan("run", path, status=1).stderr.splitlines()
    errors = [line for line in lines if line.startswith(f"{path}:{LINES[place]}:") and " error: " in line]
    assert any(message in line for line in errors), lines


@pytest.mark.parametrize(
    ("place", "lisp"),
    [
        ("before", '(in-package :cl-user) (load "~/actr7/load-act-r.lisp") (sgp :v nil)'),
        ("before", "(defvar *seen* (make-hash-table :test 'equal)) (setf (gethash *lf* *seen*) 1)"),
        (
            "before",
            "(defstruct trial word) (defvar *trials* (mapcar (lambda (w) (make-trial :word w)) '(a)))",
        ),
        (
            "before",
            '(defun trial () (reset) (setf *lf* 9) (goal-focus a) (run 1)) (add-act-r-command "t" \'trial)',
        ),
        ("before", "#-cogspan (when t (setf *lf* 9))"),
        ("inside", '(let ((p 1) (sgp `(add-dm ,*lf*))) (case p ((1 2) (format t "~a" sgp))))'),
        ("inside", "(sgp :bold-inc 1 :emma nil) #-cogspan (install-device *joystick*)"),
        (
            "after",
            "(defun go (n) (dotimes (i n) (reset) (sgp :v nil) (run 1) (push (mp-time) *times*))) (go 9)",
        ),
        ("after", "(run 1) (sgp :v t) (sdp a) (setf *unused* 2)"),
        (
            "after",
            '(defun key (m k) (setf *key* k)) (add-act-r-command "k" \'key)'
            '(monitor-act-r-command "output-key" "k")',
        ),
    ],
)
def test_lisp_that_could_not_is_skipped(events, file, place, lisp):
    assert events(file(place, lisp), "retrieved-chunk") == [(0.55, "A")]


@pytest.mark.parametrize(
    ("place", "lisp"), [("before", "(when t (setf *lf* 1))"), ("after", "(setf *lf* 1)")]
)
def test_a_setting_settles_what_the_global_is(events, file, place, lisp):
    assert events(file(place, lisp), "retrieved-chunk", "--set", "*lf*=0.2") == [(0.25, "A")]


def test_a_function_that_was_harmless_before_the_model_is_judged_again_after_it(cogspan, model):
    path = model("", before="(defun start () (connect)) (start)")
    cogspan("check", path)
    path.write_text(path.read_text() + "(start)")
    assert f"{path}:4:1: error: this Lisp calls 'connect'" in cogspan("check", path, status=1).stderr
