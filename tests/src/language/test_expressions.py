from pathlib import Path

import pytest


def test_expressions_give_what_lisp_gives(events, model):
    lines = Path(__file__).with_name("expressions.txt").read_text(encoding="utf-8").splitlines()
    cases = dict(line.split(" => ") for line in lines[1:])
    actions = "\n".join(f'!eval! (model-output "~s" {expression})' for expression in cases)
    results = [detail for _, detail in events(model(f"(p all ==> {actions} !stop!)"), "output")]
    assert dict(zip(cases, results, strict=True)) == cases


def test_a_condition_fails_on_nil_and_waits_for_its_variables(events, model):
    path = model("""(chunk-type task n double) (goal-focus (n 2 double 4))
        (p never !bind! =m (and (> =n 5) 1) =goal> n =n ==> !stop!)
        (p wrong =goal> n =n double =d !bind! =d (* 3 =n) ==> !stop!)
        (p right !eval! (evenp =d) =goal> n =n double =d !safe-bind! =d (* 2 =n)
         ==> !output! (=sum at =now) !bind! =sum (+ =n =d) !bind! =now (mp-time) -goal>)
        (spp (never wrong) :u 1)""")
    assert events(path, "output") == [(0.05, "6 AT 0.05 ")]


def test_globals_change_during_a_run_and_start_afresh_in_the_next(events, model):
    path = model(
        '(p count !eval! (< *n* 2) ==> !eval! (model-output "n is ~d" (incf *n*)))', before="(defvar *n* 0)"
    )
    assert [detail for _, detail in events(path, "output", "--repeat", 2)] == ["n is 1", "n is 2"] * 2


@pytest.mark.parametrize(
    ("expression", "message"),
    [
        ("(/ 1 0)", "in /: division by zero"),
        ("(+ 1 'a)", "in +: A is not a number"),
        ("(sqrt -1)", "not a finite real number"),
        ("(* 1e30 1e30)", "not a finite real number"),
        ("(expt 10 20)", "over the limit"),
        ('(subseq "ab" 1 5)', "no characters from 1 to 5"),
    ],
)
def test_a_fault_at_run_time_is_located_and_ends_the_run(cogspan, model, expression, message):
    path = model(f"(p a ==> !eval! {expression})")
    errors = cogspan("run", path, status=1).stderr
    assert f"{path}:2:17: error: at 0.050 s" in errors
    assert message in errors


@pytest.mark.parametrize(
    ("first", "setting", "shown"),
    [('"a"', "left key", '"left key"'), ('"a"', '"Q"', '"Q"'), ('"a"', "7", '"7"'), ("'a", "'b", "B")],
)
def test_a_setting_is_read_as_the_kind_of_value_that_it_replaces(events, model, first, setting, shown):
    path = model('(p a ==> !eval! (model-output "~s" *x*) !stop!)', before=f"(defvar *x* {first})")
    assert events(path, "output", "--set", f"*x*={setting}") == [(0.05, shown)]


def test_a_list_can_be_set(cogspan, events, model):
    path = model("(p a ==> !eval! (print (nth 1 *x*)) !stop!)", before="(defvar *x* '(a b))")
    assert events(path, "output", "--set", "*x*=(c d)") == [(0.05, "D")]
    assert "is a list" in cogspan("run", path, "--set", "*x*=c", status=1).stderr


def test_act_r_6_tests_the_type_and_not_its_defaults(cogspan, events, model):
    path = model("""(sgp :act-r-version 6) (chunk-type task (step start)) (chunk-type other step)
        (add-dm (old isa task step done) (now isa task step late)) (goal-focus now)
        (p wrong =goal> isa other ==> -goal>)
        (p ask =goal> isa task ==> +retrieval> isa task - step late +goal> isa task)
        (p made =goal> isa task step start ==> -goal>) (spp made :u 1)""")
    assert [name for _, name in events(path, "production-fired")] == ["ASK", "MADE"]
    assert [name for _, name in events(path, "retrieved-chunk")] == ["OLD"]
    assert "wants a chunk of the type other" in cogspan("explain", path, "--at", 0.01).stdout
