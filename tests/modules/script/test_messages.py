"""What a modeller is told about mistakes in staging a world, and in requests to see, hear and act."""

import pytest


def request(action):
    return f"(p once ?goal> buffer empty ==> +goal> value 1 {action})"


@pytest.fixture
def model(tmp_path):
    def write(body):
        path = tmp_path / "model.lisp"
        path.write_text(f"(define-model m\n{body})")
        return path

    return write


@pytest.mark.parametrize(
    ("form", "at", "message"),
    [
        ('(add-text-to-exp-window nil "a" :colour \'red)', ":colour", "did you mean ':color'"),
        ("(add-text-to-exp-window nil 7)", "7", "a string in double quotes"),
        ('(add-text-to-exp-window nil "a" :x 1.5)', "1.5", "must be whole"),
        ('(add-text-to-exp-window nil "a" :x 1e20)', "1e20", "1000000"),
        ('(add-text-to-exp-window nil "a" :x)', ":x", "an option and its value"),
        ("(add-text-to-exp-window)", "(", "write (add-text-to-exp-window window text &key"),
        ("(add-line-to-exp-window nil 5 '(1 2))", "5", "a list of x and y"),
        (
            "(add-visicon-features '(screen-x 1 value 2))",
            "'(screen-x",
            "a number for screen-x and for screen-y",
        ),
        ("(add-visicon-features '(screen-x 1 screen-y 2 :width-fn f))", "'(", "lacks the options"),
        ("(add-visicon-features '(isa (visual-location txet) screen-x 1 screen-y 2))", "'(", "'text'"),
        ("(new-tone-sound 440)", "(", "write (new-tone-sound frequency duration"),
        ("(new-tone-sound 440 -1)", "-1", "expected a number"),
        ("(new-word-sound 'sea)", "'sea", "a string in double quotes"),
        ("(schedule-event -1 'clear-exp-window)", "-1", "expected a number"),
        ("(schedule-event 1 'prepare-motor)", "'prepare", "not a macro"),
        ("(schedule-event 1 'new-word-sound :params '(44))", "'(44", "a string in double quotes"),
        ("(schedule-event 1 'new-word-sound :params 44)", "44", "expected a list"),
        ('(start-hand-at-key \'left "retrun")', '"retrun"', "did you mean 'return'"),
        ("(set-hand-location centre 1 2)", "centre", "expected left or right"),
        ("(start-hand-at-mouse 12)", "12", "too many arguments"),
        ('(install-device \'("motor" "cursor" "joystick1"))', "'(", "only the standard window"),
        ('(open-exp-window "a") (open-exp-window "b")', '"b"', "this would be a second"),
        (request("+manual> cmd prepare style ply hand left finger ring"), "+manual>", "lacks 'style ply'"),
        (
            request("+manual> cmd point-hand-at-key hand left to-key a offsets (1)"),
            "+manual>",
            "lacks 'offsets",
        ),
        (
            "(define-chunks (far screen-x 9 screen-y 9))" + request("+manual> cmd move-cursor loc far"),
            "+manual>",
            "'far', which has no distance",
        ),
    ],
)
def test_errors_are_located(cogspan, model, form, at, message):
    first = cogspan("check", model(form), status=1).stderr.splitlines()[0]
    assert f"model.lisp:2:{form.index(at) + 1}: error: " in first
    assert message in first


@pytest.mark.parametrize(
    ("form", "message"),
    [
        (request("+manual> cmd pres-key key a"), "did you mean 'press-key'"),
        (request('+manual> cmd press-key key "spacebar"'), "no key 'spacebar'"),
        (request("+manual> cmd punch hand left"), "punch needs the slot 'finger'"),
        (request("+visual> cmd move-attention"), "needs the slot 'screen-pos'"),
        (request("+vocal> cmd speak string 7"), "must be in double quotes"),
        ("(schedule-event 1 'clear-exp-windo)", "did you mean 'clear-exp-window'"),
        ('(add-word-characters "--")', "not one ASCII character"),
        (request("+aural> kind tone"), "needs the slot 'event'"),
    ],
)
def test_check_warns_of_what_can_do_nothing(cogspan, model, form, message):
    assert message in cogspan("check", model(form)).stderr


@pytest.mark.parametrize(
    ("action", "message"),
    [
        ("+manual> cmd click-mouse", "the hand was not on the mouse"),
        ("+manual> cmd execute", "no movement had been prepared"),
        ('+manual> cmd press-key key "f1"', "'f1' is out of reach"),
        ("+manual> cmd peck hand left finger ring r 1e30 theta 0", "the keyboard has no key"),
        ("+manual> cmd peck hand left finger ring r 30 theta 0", "the keyboard has no key"),
        ("+manual> cmd peck hand left finger ring r -1 theta 0", "not a distance and an angle"),
        ("+visual> cmd move-attention screen-pos red", "was not a location"),
        ("+visual-location> screen-x current", "nothing attended has that slot"),
        ("+temporal> value 1", "stopped the clock"),
    ],
)
def test_a_run_says_why_a_request_came_to_nothing(cogspan, model, action, message):
    trace = cogspan("run", model(request(action))).stdout
    assert "OUTPUT-" not in trace
    assert message in trace


def test_as_in_act_r_the_cursor_does_not_go_to_a_location_with_no_distance(cogspan, model):
    path = model("""(start-hand-at-mouse) (define-chunks (far screen-x 9 screen-y 9)) (goal-focus (value far))
        (p point =goal> value =place ==> -goal> +manual> cmd move-cursor loc =place)""")
    trace = cogspan("run", path).stdout
    assert "OUTPUT-" not in trace
    assert "its location had no distance" in trace


def test_a_word_is_heard_though_half_its_duration_is_not_a_whole_millisecond(events, model):
    path = model("""(sgp :syllable-rate 0.125) (new-word-sound "ab" 0.1)
        (p listen =aural-location> ==> +aural> event =aural-location)
        (p hear =aural> content =word ==> !output! (=word))""")
    # Detected at 0.4, two productions, and 62.5 ms rounded to even.
    assert events(path, "output") == [(0.562, '"ab" ')]


def test_a_movement_can_be_prepared_behind_one_that_began_at_time_0(events, model):
    path = model("""(sgp :dat 0) (prepare-motor punch :hand left :finger index) (goal-focus (value 1))
        (p press =goal> value 1 ==> =goal> value 2 +manual> cmd press-key key "f")
        (p ready =goal> value 2 ?manual> processor free
         ==> =goal> value 3 +manual> cmd prepare style punch hand right finger index)
        (p go =goal> value 3 ?manual> processor free ==> -goal> +manual> cmd execute)""")
    assert events(path, "output-key") == [(0.06, "f"), (0.21, "j")]
