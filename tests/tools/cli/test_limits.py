"""Hostile files are refused with a message, within a 2 GiB address space."""

import random
import resource

import pytest

SOUND = "(define-model m (chunk-type task n) (add-dm (g n 1)) (goal-focus g) (p a =goal> n 1 ==> -goal>))"
DEEP = 1_000_000
FILES = {
    "empty": b"",
    "binary": random.Random(1).randbytes(100_000),
    "zeros": bytes(100_000),
    "lists": b"(" * DEEP + b")" * DEEP,
    "quotes": b"'" * DEEP + b"x",
    "arrays": b"[" * DEEP + b"]" * DEEP,
    "objects": b'{"a":' * DEEP + b"1" + b"}" * DEEP,
    "closers": b")" * DEEP,
}
READERS = {
    "model": lambda path, sound: ["run", path],
    "state": lambda path, sound: ["run", sound, "--load-state", path],
    "experiment": lambda path, sound: ["simulate", path, "--out", path.parent / "out"],
    "design": lambda path, sound: ["condition", path, "--out", path.parent / "out"],
    "trials": lambda path, sound: ["score", path, "--out", path.parent / "out"],
}


@pytest.fixture
def refusal(cogspan, binary):
    def cap():
        # AddressSanitizer reserves terabytes.
        if "sanitize" not in binary.parts:
            resource.setrlimit(resource.RLIMIT_AS, (2 << 30, 2 << 30))

    def run(*arguments):
        errors = cogspan(*arguments, status=1, preexec_fn=cap).stderr
        assert "error: " in errors
        assert "out of memory" not in errors
        assert len(errors) < 200_000
        return errors

    return run


@pytest.mark.parametrize("reader", READERS)
@pytest.mark.parametrize("kind", FILES)
def test_hostile_file(refusal, tmp_path, reader, kind):
    (tmp_path / "sound.lisp").write_text(SOUND)
    (tmp_path / "hostile").write_bytes(FILES[kind])
    assert "hostile" in refusal(*READERS[reader](tmp_path / "hostile", tmp_path / "sound.lisp"))


def test_a_model_cut_anywhere_is_refused(refusal, tmp_path):
    for length in range(1, len(SOUND), 5):
        (tmp_path / "cut.lisp").write_text(SOUND[:length])
        assert "never closed" in refusal("run", tmp_path / "cut.lisp")


def test_file_size(refusal, tmp_path):
    with open(tmp_path / "huge.lisp", "wb") as file:
        file.truncate(4 << 30)
    assert "file size limit of 256 MiB" in refusal("check", tmp_path / "huge.lisp")


def test_nesting(refusal, model):
    assert "nesting limit of 200" in refusal("check", model(f"(p a ==> !eval! {'(1+ ' * 300}1{')' * 300})"))


def test_lists_that_double(refusal, model):
    globals_ = "(defparameter *x* '(1 1))" + "(defparameter *x* (list *x* *x*))" * 60
    assert "over the limit" in refusal("check", model(globals_))


def test_a_string_that_doubles(refusal, model):
    path = model('(defvar *s* "x") (p a ==> !eval! (setf *s* (concatenate \'string *s* *s*)))')
    assert "bytes in a string" in refusal("run", path, "--trace", "none")


def test_a_loop_that_takes_no_time(refusal, model):
    assert "events within one instant" in refusal("run", model("(sgp :dat 0) (p a ==>)"), "--trace", "none")


def test_diagnostics_are_capped(refusal, model):
    errors = refusal("check", model("(p a =gaol> ==>)\n" * 5000))
    assert errors.count(": error: ") == 100
    assert "more not shown" in errors
