"""Each case marks with @@ the place where the caret belongs."""

import pytest

START = "(chunk-type count step total) (add-dm (first step 1)) (p begin =goal> step 1 ==> -goal>)\n"

ERRORS = [
    ("(p a @@=gaol> step 1 ==>)", "there is no buffer 'gaol'; did you mean 'goal'?"),
    ("(p a =goal> @@stpe 1 ==>)", "no chunk type has the slot 'stpe'; did you mean 'step'?"),
    ("(p a =goal> @@flavour 1 ==>)", "nothing fills it"),
    ("(p a =goal> ==> =goal> @@totl 1)", "did you mean 'total'?"),
    ("(p a =goal> isa @@cuont step 1 ==>)", "there is no chunk type 'cuont'; did you mean 'count'?"),
    ("(p a =goal> step =number ==> =goal> total @@=numbr)", "never bound; did you mean '=number'?"),
    ("(p a =goal> - step @@=x ==>)", "the variable =x is never bound"),
    ("(p a !bind! @@=x =y !bind! =y =x ==>)", "the variable =x is never bound"),
    ("(p a =goal> step =x ==> !bind! @@=x 1)", "bound twice"),
    ("(p @@a =goal> step 1 -goal>)", "needs one ==>"),
    ("(p @@=goal> step 1 ==>)", "a production needs a name"),
    ("(p a @@=goal step 1 ==>)", "expected a buffer"),
    ("(p a =goal> @@step ==>)", "has no value after it"),
    ("(p a =goal> step @@'one ==>)", "without the quote"),
    ("(p a =goal> step =x ==> =goal> step @@(+ =x 1))", "compute it with !bind!"),
    ("(p a =goal> > step @@first ==>)", "can never hold"),
    ("(p a =goal> step 1 @@=goal> total 1 ==>)", "appears twice"),
    ("(p a @@+goal> step 1 ==>)", "belongs after ==>"),
    ("(p a ==> @@?goal> state free)", "belongs before ==>"),
    ("(p a ==> @@=retrieval> step 1)", "modified but never matched"),
    ("(p a =goal> ==> =goal> @@- step 1)", "is for tests"),
    ("(p a ==> @@+goal> > step 1)", "cannot have a modifier"),
    ("(p a =retrieval> ==> @@*retrieval> step 1)", "takes no modification requests"),
    ("(p a ?retrieval> state @@fre ==>)", "did you mean 'free'?"),
    ("(p a ?retrieval> @@sate free ==>)", "did you mean 'state'?"),
    ("(p a ==> +retrieval> @@:recently-retreived nil)", "did you mean ':recently-retrieved'?"),
    ("(p a ==> @@+retrieval> :recently-retrieved 3)", "takes t, nil or reset"),
    ("(p a ==> @@!ouptut! 1)", "did you mean 'output'?"),
    ("(p a ==> !eval! @@(sqrt 1 2))", "takes at most 1"),
    ("(p a ==> !eval! (eq 1 @@first))", "write 'first"),
    ("(p a ==> !eval! (@@dolist (x nil)))", "the host program binds"),
    ('(p a ==> !eval! (format nil @@"~a ~a" 1))', "more arguments"),
    ("(p a ==> @@+production> step 1)", "the production buffer, which cogspan lacks"),
    ("(sgp @@:uan t)", "adaptive noise, which cogspan lacks"),
    ('@@(require-extra "emma")', 'lacks the extra "emma"'),
    ("(sgp :ans @@-1)", ":ans must be a number from 0"),
    ("(sgp :lf @@fast)", ":lf must be a number"),
    ("(sgp :rt @@1e60)", ":rt must be a number"),
    ("(sgp :association @@hebian)", "did you mean 'hebbian'?"),
    ("(sgp :esc t @@:lf)", "a parameter and its value"),
    ("(sgp :esc t @@:bll 1)", "must be under 1 unless :ol is nil"),
    ("(sgp @@:seed (1 2 3))", "two whole numbers"),
    ("(spp @@begni :u 1)", "did you mean 'begin'?"),
    ("(spp begin @@:at -1)", ":at must be from 0"),
    ("(spp begin @@:utility 1)", "no parameter :utility"),
    ("(goal-focus @@frist)", "did you mean 'first'?"),
    ("(add-dm (@@first step 2))", "defined already"),
    ("(add-dm (big step @@999999999999999))", "too large"),
    ("(define-chunks (lone step 2)) (set-base-levels (@@lone 1))", "is not in memory"),
    ("(sgp :esc t :bll 0.5) (set-base-levels (first @@-1))", "a count of references"),
    ("(set-similarities (first @@7 -1))", "no chunk '7'"),
    ("(@@add-md (second step 2))", "did you mean 'add-dm'?"),
    ("(@@defp a =goal> step 2 ==> -goal>)", "a production starts with (p name"),
    ("@@(dotimes (i 3) (add-dm-fct `((step ,i))))", "calls 'add-dm-fct' to build the model"),
    ("(defun fill-memory () (add-dm (x step 5))) @@(fill-memory)", "calls 'add-dm' to build the model"),
    ("@@(defvar *made* (add-dm (x step 5)))", "calls 'add-dm' to build the model"),
    ("@@(mapc 'add-dm-fct '(((x step 5))))", "calls 'add-dm-fct' to build the model"),
    ("(defun one (x) (sgp-fct x)) @@(apply #'one '((:lf 2)))", "calls 'sgp-fct' to build the model"),
    ("@@(dolist (c '(first)) (mod-chunk-fct c '(step 2)))", "calls 'mod-chunk-fct' to build"),
    ('@@(format t "~a" (add-dm (x step 5)))', "calls 'add-dm' to build the model"),
    ("(defvar *u* 1) @@(let ((x 2)) (setf *u* x)) (spp-fct `(begin :u ,*u*))", "changes *u*"),
    ("@@(ssp :mcts 2)", "system parameters"),
    (
        "(chunk-type a (x 1)) (chunk-type b (x 2)) (chunk-type (@@c (:include a) (:include b)))",
        "defaults for 'x'",
    ),
    ("(sgp :esc t :bll 0.5) (sdp first :creation-time @@5)", "to 0, not 5"),
    ("(sgp :declarative-num-finsts @@3e9)", "which is too large"),
    ('(p a ==> !eval! (format nil @@"~,2,2f" 1))', "a parameter that cogspan lacks"),
    ("(defvar *pause* 1) (spp-fct `(begin :at ,@@*puase*))", "did you mean '*pause*'?"),
    ("@@(p a =goal> step 2 ==> -goal>\n(p b ==>)", "never closed"),
    ('(p a ==> !output! @@"open)', "this string is never closed"),
    ("@@#| #| |#", "this comment is never closed"),
    ("(sgp @@:anss 0.3)", "there is no parameter :anss; did you mean ':ans'?"),
    ("(sgp @@:gusto 3)", "`cogspan params` lists them"),
    ("(sgp @@:emma t)", "EMMA's eye movements, which cogspan lacks"),
    ("(sgp :declarative-num-finsts @@0)", "a whole number of 1 or more"),
    ("(sgp :esc t :bll 0.5 :ol 2) (sdp first :reference-list @@(-9 -1))", "list the newest first"),
    ('(p a =goal> step =s !eval! @@(eq =s "a") ==>)', "test with equal"),
    ("(p a =goal> step late ==>) (add-dm (@@late step 3))", "move this definition above that use"),
    ("(add-dm (@@red step 3))", "'red' is built in; give this one another name"),
    ("(sgp :esc t :association hebbian) (add-dm (@@red))", "'red' is built in; give this one another name"),
    ("(p a =goal> step @@None ==>)", "write nil for an empty slot"),
    ("(p a ==> +retrieval> - step @@null)", "write nil for an empty slot"),
    ("(p a ==> +visual-location> @@attended nil)", "write :attended"),
    ("(p a ==> +retrieval> @@recently-retrieved nil)", "write :recently-retrieved"),
    ("(p a ==> +visual-location> @@- :attended t)", "a request parameter takes no '-'"),
    ("(p a ==> +retrieval> :recently-retrieved t @@:recently-retrieved nil)", "is given twice"),
]

WARNINGS = [
    ("(sgp @@:cst t :crt nil)", "no effect on results: :cst :crt"),
    ("(sgp-fct '(@@:do-not-harvest retrieval))", "not hold for the 'p'"),
    ("(sgp :esc t @@:mas 2)", "not hold for the 'add-dm'"),
    ("(set-base-levels-fct '((first 5))) (sgp :esc t @@:bll 0.5)", "not hold for the 'set-base-levels'"),
    ("(spp (begin :reward 1)) (sgp :esc t @@:ul t)", "not hold for the ':reward'"),
    ('(new-word-sound "sea") (sgp @@:syllable-rate 0.4)', "not hold for the 'new-word-sound'"),
    ("(sgp @@:ans 0.3)", ":ans has no effect unless :esc is on"),
    ("(sgp :esc t @@:ga 1)", ":ga has no effect unless :mas is on"),
    ("(sgp :esc t @@:ol nil)", ":ol has no effect unless :bll is on"),
    ("(sgp :esc t :association hebbian @@:mas 2)", "unless :association is fan"),
    ("(sgp :esc t) @@(set-similarities (first first -1))", "no effect unless :mp is on"),
    ("@@(set-base-levels (first 1))", "no effect unless :esc is on"),
    ("(spp begin @@:reward 1)", "no effect unless :esc and :ul are on"),
    ("(spp begin @@:fixed-utility t)", "no effect unless :esc and :ul are on"),
    ("(sgp :esc t @@:md -2)", "no effect unless :mp is on"),
    ("(sgp @@:vpft t)", "no effect unless :randomize-time is on"),
    ("(sgp :esc t :association attention-network) @@(add-sji (first first 1))", "learns all its links"),
    ("(sgp :esc t :bll 0.5) (sdp first @@:reference-list (-1))", "ignored while :ol is t"),
    ("(sgp :esc t :bll 0.5 :ol nil) (sdp first @@:reference-count 3)", "ignored while :ol is nil"),
    ("(spp @@vanished :u 1)", "so this is ignored"),
    ("(p a =goal> step @@frist ==>)", "becomes a chunk with no slots; did you mean 'first'?"),
    ("(p @@begin ==>)", "replaces the first"),
    ("@@(dm)", "only prints in ACT-R"),
    ("(add-dm (@@red))", "as in ACT-R, this definition is ignored"),
    ("(sgp @@:declarative-finst-span 9)", "no effect unless a production has :recently-retrieved"),
    ("(sgp :esc t @@:lf 2)", "no effect unless a production has +retrieval>"),
    ("(sgp @@:imaginal-delay 1)", "no effect unless a production has +imaginal>"),
    ("(sgp @@:motor-burst-time 1)", "no effect unless a production has +manual>"),
    ("(sgp :esc t @@:sim-hook like)", "no effect unless :mp is on"),
    ("(sgp :esc t @@:association attention-network)", "give one a weight, such as :ga 1"),
]


def marked(model, text):
    before = (START + text).rpartition("@@")[0]
    line, column = before.count("\n") + 2, len(before.rpartition("\n")[2]) + 1
    path = model(START + "".join(text.rsplit("@@", 1)))
    return path, f"{path}:{line}:{column}: "


@pytest.mark.parametrize(("text", "message"), ERRORS)
def test_error(cogspan, model, text, message):
    path, place = marked(model, text)
    lines = cogspan("check", path, status=1).stderr.splitlines()
    assert any(line.startswith(place + "error: ") and message in line for line in lines), lines


@pytest.mark.parametrize(("text", "message"), WARNINGS)
def test_warning(cogspan, model, text, message):
    path, place = marked(model, text)
    lines = cogspan("check", path).stderr.splitlines()
    assert any(line.startswith(place + "warning: ") and message in line for line in lines), lines


def test_a_sound_model_earns_no_message(cogspan, model):
    done = cogspan("check", model(START + "(sgp :esc t :egs 0.2 :epl nil) (goal-focus first)"))
    assert done.stderr == ""
    assert "ok, 1 production, 1 chunk in memory" in done.stdout


def test_the_caret_stands_under_the_fault_after_tabs_and_accents(cogspan, model):
    path = model('\t(p é ==> !output! "ü" +gaol>)')
    assert cogspan("check", path, status=1).stderr.splitlines() == [
        f"{path}:2:24: error: there is no buffer 'gaol'; did you mean 'goal'?",
        '  \t(p é ==> !output! "ü" +gaol>)',
        "  \t" + " " * 22 + "^",
    ]


def test_every_problem_of_every_file_comes_in_one_pass_and_in_order(cogspan, model):
    first = model(START + "(p a =goal> stpe 1 ==>\n(p b =gaol> step =x ==> =goal> step =x)\n(sgp :lf -1)")
    second = model("(goal-focus none)", name="second.lisp")
    errors = [
        line for line in cogspan("check", first, second, status=1).stderr.splitlines() if "error" in line
    ]
    assert [line.split(": error")[0].rpartition("/")[2] for line in errors] == [
        "model.lisp:3:1",
        "model.lisp:3:13",
        "model.lisp:4:6",
        "model.lisp:5:10",
        "second.lisp:2:13",
    ]


def test_a_broken_production_stops_the_run(cogspan, model):
    done = cogspan("run", model(START + "(goal-focus first) (p a =gaol> ==>)"), status=1)
    assert done.stdout == ""


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        (":anss=1", "did you mean ':ans'?"),
        ("ans=1", "did you mean ':ans'?"),
        (":ans=nan", ":ans must be a number"),
        (":lf=inf", ":lf must be a number"),
        (":ans=0,3", ":ans must be a number"),
        (":uan=t", "lacks adaptive noise"),
        ("begni:u=1", "did you mean 'begin'?"),
        ("begin:at=nan", ":at must be"),
        ("*pause*=nan", "is a number, so it cannot be set to nan"),
        ("*puase*=1", "did you mean '*pause*'?"),
    ],
)
def test_bad_setting(cogspan, model, setting, message):
    path = model(START + "(defvar *pause* 1) (spp-fct `(begin :at ,*pause*))")
    assert message in cogspan("check", path, "--set", setting, status=1).stderr


def test_a_reward_given_as_a_setting_needs_utility_learning(cogspan, model):
    assert "begin:reward has no effect" in cogspan("check", model(START), "--set", "begin:reward=1").stderr


@pytest.mark.parametrize(
    ("forms", "setting", "message"),
    [
        ("(defvar *n* 1)", "*n*=2", "*n* has no effect, since the model never uses it"),
        ("(defvar *n* 1) (defvar *twice* (* 2 *n*))", "*n*=2", "*n* has no effect"),
        ("(spp begin :at 0.1)", ":dat=1", ":dat has no effect while every production has its own :at"),
        ("(spp begin :u 1)", ":iu=1", ":iu has no effect while every production has its own :u"),
        ("(sgp :esc t)", ":mas=3", ":mas has no effect on retrieval unless a buffer that the model uses"),
    ],
)
def test_a_setting_that_can_have_no_effect_is_reported(cogspan, model, forms, setting, message):
    assert message in cogspan("check", model(START + forms), "--set", setting).stderr


@pytest.mark.parametrize(
    ("forms", "settings"),
    [
        ("(defvar *n* 1) (defvar *twice* (* 2 *n*)) (spp-fct `(begin :u ,*twice*))", ["*n*=2"]),
        ("(sgp :esc t :ga 1)", [":mas=3"]),
        ("(sgp :esc t) (p a ==> +imaginal> step first)", [":mas=3"]),
        ("(sgp :dat 0.2)", [":dat=0.1"]),
        ("(sgp :esc t :bll 0.5 :ol nil :dat 0.050 :pas 0.1)", []),
        ("(define-chunks none) (p a =goal> step none ==>)", []),
        ('(p a !eval! (eql (char "ab" 0) #\\a) !eval! (member "a" \'(#\\a)) ==>)', []),
    ],
)
def test_what_is_not_ambiguous_earns_no_message(cogspan, model, forms, settings):
    assert cogspan("check", model(START + forms), *(f"--set={one}" for one in settings)).stderr == ""


def test_a_bad_request_parameter_from_a_variable_is_placed_at_its_production(cogspan, model):
    path = model(START + "(goal-focus (total first))\n(p ask =goal> total =x ==> +retrieval> :rt-value =x)")
    message = f"{path}:4:4: error: at 0.050 s, :rt-value takes a number, not FIRST"
    assert message in cogspan("run", path, status=1).stderr
