"""Models as people write and save them."""

import pytest

COUNT = """(clear-all)
(define-model count
(sgp :esc t :lf .5) #| a #| nested |# comment |#
(chunk-type order "One number and the next" from to)
(add-dm (one isa order from 1 to 2) (two "the last" isa order from 2 to "trois é"))
(declare-buffer-usage goal order :all)
(p ask "Find the next number" ; and nothing else
   =goal> isa order from =n
   ?retrieval> state free buffer empty
 ==>
   +retrieval> isa order from =n)
(p say =goal> =retrieval> to =n ==> =goal> from =n !output! (=n))
(goal-focus-fct (car (define-chunks (isa order from 1)))))
"""


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text,
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: "\ufeff" + text,
        lambda text: text.replace("   ", "\t"),
        lambda text: text.replace("   ", "\u00a0"),
        lambda text: text.upper().replace("TROIS É", "trois é"),
        lambda text: text.replace(".5", "5d-1"),
        lambda text: text.replace(".5", "1/2"),
        lambda text: '(defun f (x) (char= x #\\( #\\; #\\")) #+allegro (sgp :lf 9)\n' + text,
    ],
)
def test_the_way_a_file_is_saved_changes_nothing(events, tmp_path, save):
    path = tmp_path / "count.lisp"
    path.write_bytes(save(COUNT).encode())
    assert events(path, "output") == [(0.6, "2 "), (1.2, '"trois é" ')]


@pytest.mark.parametrize(("encoding", "place"), [("latin-1", ":5:80:"), ("utf-16", ":1:1:")])
def test_another_encoding_is_named_as_the_cause(cogspan, tmp_path, encoding, place):
    path = tmp_path / "count.lisp"
    path.write_bytes(COUNT.encode(encoding))
    assert f"{place} error: this is not UTF-8 text" in cogspan("check", path, status=1).stderr


def test_other_lisp_is_skipped_with_one_note_and_never_run(cogspan, model, tmp_path):
    lisp = """(defun task () (run 10))
        (with-open-file (s "made" :direction :output))
        #.(run-program "touch" (list "made"))"""
    done = cogspan("run", model("", before=lisp), cwd=tmp_path)
    assert done.stderr.count("note:") == 1
    assert "skipped 3 forms of Lisp" in done.stderr
    assert not (tmp_path / "made").exists()


def test_check_lists_host_names_and_run_refuses_them(cogspan, model):
    path = model(
        '(sgp :sim-hook "likeness")\n(p a ==> !eval! ("record" 1) !eval! (setf *done* (delete-file "x")))'
    )
    listed = cogspan("check", path).stdout
    assert all(name in listed for name in ["likeness (line 2)", "record (line 3)", "*done*", "delete-file"])
    assert (
        f"{path}:3:17: error: the model needs 'record', which is unbound"
        in cogspan("run", path, status=1).stderr
    )


def test_a_global_that_another_file_defines_must_be_set(cogspan, events, model):
    path = model("(p a ==> !stop!) (spp-fct `(a :at ,(* 2 *pause*)))")
    assert "--set for:\n    *pause* (line 2)" in cogspan("check", path).stdout
    assert "*pause* has no value" in cogspan("run", path, status=1).stderr
    assert events(path, "production-fired", "--set", "*pause*=0.3") == [(0.6, "A")]


@pytest.mark.parametrize(("setting", "time"), [(":er=t", 0.2), ("*pause*=0.4", 0.4), ("A:at=0.7", 0.7)])
def test_settings_win_over_the_file(events, model, setting, time):
    path = model("(p a ==> !stop!) (spp-fct (list 'a :at *pause*))", before="(defparameter *pause* 0.2)")
    assert events(path, "production-fired", "--set", setting) == [(time, "A")]


@pytest.mark.parametrize(("version", "winner", "fired"), [(7, "A-HOUSE", "AS-HOUSE"), (6, "YAWL", "AS-BOAT")])
def test_isa_tests_the_type_only_as_in_act_r_6(events, model, version, winner, fired):
    path = model("""(chunk-type house size) (chunk-type boat size) (chunk-type (yacht (:include boat)))
        (add-dm (a-house isa house size 1) (yawl isa yacht size 1))
        (p ask ?retrieval> buffer empty state free ==> +retrieval> isa boat size 1)
        (p as-boat =retrieval> isa boat ==> !stop!) (p as-house =retrieval> isa house ==> !stop!)""")
    setting = ["--set", f":act-r-version={version}"]
    assert events(path, "retrieved-chunk", *setting) == [(0.05, winner)]
    assert events(path, "production-fired", *setting)[-1] == (0.1, fired)


def test_act_r_6_spreads_from_the_goal(events, model):
    path = model("""(sgp :esc t :mas 2 :act-r-version 6) (chunk-type fact about) (define-chunks cue)
        (add-dm (known isa fact about cue)) (goal-focus (isa fact about cue))
        (p ask ?retrieval> buffer empty state free ==> +retrieval> isa fact)""")
    # exp(-(2 - ln 2)) = 0.271
    assert events(path, "retrieved-chunk") == [(0.321, "KNOWN")]


@pytest.mark.parametrize(
    ("settings", "time"),
    [
        ("(sdp known :base-level 1)", 0.418),
        # ln(4 / 0.5) - 0.5 ln 100.05
        ("(sgp :bll 0.5) (sdp (known :reference-count 4 :creation-time -100))", 1.3),
        # ln(4.05^-0.5 + 25.05^-0.5)
        ("(sgp :bll 0.5 :ol nil) (sdp-fct '(known :reference-list (-25 -4)))", 1.485),
    ],
)
def test_sdp(events, model, settings, time):
    path = model(f"""(sgp :esc t :rt -2) (chunk-type fact n) (add-dm (known n 1)) {settings}
        (p ask ?retrieval> buffer empty state free ==> +retrieval> n 1)""")
    assert events(path, "retrieved-chunk") == [(time, "KNOWN")]
