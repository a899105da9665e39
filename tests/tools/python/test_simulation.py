import json
import re
import subprocess
import sys

import numpy as np
import pytest
from cogspan import Button, InputError, ModelWarning, Simulation, String, Text
from simulations import COUNT, run_script

ECHO = """
(define-model echo
  (p look =visual-location> ?visual> state free ==> +visual> cmd move-attention screen-pos =visual-location)
  (p press =visual> value =text ?manual> state free ==> +manual> cmd press-key key =text)
  (p listen =aural-location> location external ?aural> state free ==> +aural> event =aural-location)
  (p say =aural> kind word content =word ?vocal> state free ==> +vocal> cmd speak string =word))
"""


def traced(simulation):
    events = []
    simulation.on_event(events.append)
    return events


def finish(simulation):
    simulation.run(10)
    return simulation.time


def test_the_events_are_those_of_the_command(cogspan, tmp_path):
    (tmp_path / "count.lisp").write_text(COUNT)
    lines = cogspan("run", tmp_path / "count.lisp", "--trace", "jsonl", "--seed", 7).stdout.splitlines()
    expected = [tuple(json.loads(line).values()) for line in lines]
    simulation = Simulation(tmp_path / "count.lisp", seed=7)
    events = traced(simulation)
    assert simulation.run(10) == "idle"
    assert events == [event for event in expected if event[1] != "------"]
    assert simulation.buffer("goal") == {"at": 4, "end": 4}


def test_a_run_ends_at_a_time_or_on_a_condition():
    simulation = Simulation(text=COUNT)
    assert (simulation.run(0.06), simulation.time) == ("time", 0.06)
    assert simulation.run(10, until=lambda: simulation.buffer("goal")["at"] == 3) == "stopped"
    assert simulation.buffer("goal")["at"] == 3
    end = simulation.time + 5
    assert simulation.run(5, full_time=True) == "time"
    assert simulation.time == pytest.approx(end)


def test_a_reset_is_a_new_person_unless_the_seed_is_repeated():
    simulation = Simulation(text=COUNT, seed=3)
    ends = []
    for seed in (3, None, 3, None):
        simulation.reset(seed)
        simulation.run(10)
        ends.append(simulation.time)
    assert ends[0] != ends[1]
    assert ends[:2] == ends[2:]


def test_parameters_are_set_at_a_reset_and_a_bad_one_changes_nothing():
    simulation = Simulation(text=COUNT, parameters={":ans": None, "*step*": np.int64(2)})
    assert (simulation.parameter(":ans"), simulation.parameter("*step*")) == (None, 2)
    simulation.reset(parameters={":lf": 1})
    with pytest.raises(InputError, match=":lf"):
        simulation.reset(parameters={":lf": float("nan")})
    simulation.run(10)
    assert simulation.time == 3.3


def test_the_model_sees_hears_and_answers():
    simulation = Simulation(text=ECHO)
    responses = []
    simulation.on_response(responses.append)
    simulation.show(Text("k", x=10, y=10))
    simulation.schedule(1, lambda: simulation.play_speech("hello"))
    simulation.run(10)
    assert [(response.kind, response.text) for response in responses] == [("key", "k"), ("speech", "hello")]
    assert responses[0].time == 0.395


def test_buttons_and_tones_reach_their_buffers():
    simulation = Simulation(text="(define-model idle)")
    simulation.show(Button("", 10, 10, color="red"))
    simulation.play_tone(440, 0.5)
    simulation.run(0.3)
    assert simulation.buffer("visual-location")["kind"] == "OVAL"
    assert simulation.buffer("aural-location")["kind"] == "TONE"


def test_buffers_and_memory_can_be_read_and_changed():
    simulation = Simulation(text=COUNT)
    simulation.run(10)
    assert simulation.add_chunk({"first": 4, "second": String("Five")}, "d") == "D"
    simulation.modify_buffer("goal", {"end": String("five")})
    assert simulation.run(10) == "idle"
    assert simulation.buffer("goal")["at"] == "Five"
    assert isinstance(simulation.chunk("d")["second"], String)
    simulation.set_buffer("goal", {"at": 0.1, "end": True})
    assert simulation.buffer("goal") == {"at": 0.1, "end": True}
    assert simulation.chunk(simulation.memory()[-1]) == {"at": "Five", "end": "five"}
    simulation.set_buffer("goal", None)
    assert simulation.buffer("goal") is None


def test_rewards_teach_the_model_which_key_to_press():
    simulation = Simulation(
        text="""(define-model choose (sgp :esc t :ul t :egs 0.5)
        (p left ?manual> state free ==> +manual> cmd press-key key "f")
        (p right ?manual> state free ==> +manual> cmd press-key key "j")
        (spp left :u 3))"""
    )
    keys = []
    simulation.on_response(lambda key: (keys.append(key.text), simulation.reward(10 * (key.text == "j"))))
    simulation.run(60)
    assert keys[0] == "f"
    assert set(keys[-50:]) == {"j"}


def test_host_functions_and_hooks_are_bound_and_outlast_a_reset():
    model = COUNT.replace("!output! (=m)", "!bind! =x (twice =m) !output! (=x)")
    simulation = Simulation(text=model, parameters={":cycle-hook": "fired"})
    with pytest.raises(InputError, match=r"<model>:\d+:\d+: error: the model needs 'twice'"):
        simulation.run(10)
    fired, events = [], traced(simulation)
    simulation.bind("twice", lambda n: 2 * n)
    simulation.bind("fired", fired.append)
    simulation.reset(parameters={":lf": 0.1})
    simulation.run(10)
    assert [event.detail.strip() for event in events if event.event == "output"] == ["4", "6", "8"]
    assert fired == ["ASK", "STEP"] * 3


def test_learned_associations_are_a_table():
    simulation = Simulation(
        text=ECHO.replace(
            "echo",
            "echo (sgp :esc t :mas 2) (chunk-type pair of) (add-dm (one isa pair) (two isa pair of one))",
        )
    )
    links = simulation.associations().set_index(["source", "target"])
    assert links.loc[("ONE", "TWO"), "strength"] == pytest.approx(2 - np.log(2))


def test_learned_productions_and_the_bold_response_can_be_read(root):
    person = Simulation(root / "tests/conformance/compile-retrieval.lisp", parameters={":bold": "t"})
    assert person.learned_productions() == ""
    person.run(10)
    assert "(p PRODUCTION0" in person.learned_productions()
    assert person.bold()["time"].tolist() == [1, 3, 5, 7, 9]
    assert person.bold()["retrieval"].max() > 0


def test_a_learning_rule_that_never_spreads_says_so_once():
    text = """(define-model flat (sgp :esc t :rt -9 :lf 0.05 :association hebbian :retrieval-activation 1)
        (chunk-type word name) (add-dm (one name "one"))
        (p again ?retrieval> state free ==> +retrieval> name "one"))"""
    simulation = Simulation(text=text)
    with pytest.warns(ModelWarning, match="no activation spread.*:al-spread-chunks t") as told:
        for _ in range(20):
            simulation.run(0.2)
        assert list(simulation.associations()["target_slots"]) == ['name "one"']
    assert len(told) == 1


def test_a_saved_run_goes_on_as_an_unbroken_one(tmp_path):
    whole, first, second = (Simulation(text=COUNT, seed=seed) for seed in (4, 4, 5))
    expected, before, after = traced(whole), traced(first), traced(second)
    whole.run(10)
    first.run(0.2)
    first.save_state(tmp_path / "state.json")
    second.load_state(tmp_path / "state.json")
    second.run(10)
    assert before and after and before + after == expected


def test_a_hook_may_add_to_the_memory_that_is_being_searched():
    simulation = Simulation(text=COUNT, parameters={":esc": True, ":lf": 0, ":bl-hook": "meddle"})
    simulation.bind("meddle", lambda name: [simulation.add_chunk({"first": 9}) for _ in range(50)] and 1)
    before = len(simulation.memory())
    assert simulation.run(10) == "idle"
    assert len(simulation.memory()) >= before + 100


def test_a_command_changes_one_person_until_the_reset(capsys):
    simulation, fired = Simulation(text=COUNT), []
    assert simulation.command("sgp", ":cycle-hook", fired.append, ":dat", 0.1)[1] == 0.1
    assert simulation.command("add-dm", ["extra", "first", 7]) == ["EXTRA"]
    assert simulation.command("dm", "extra") == ["EXTRA"]
    assert capsys.readouterr().out == "EXTRA\n   FIRST  7\n"
    simulation.run(0.1)
    assert len(fired) == 1
    simulation.reset()
    simulation.run(0.1)
    assert (len(fired), simulation.chunk("extra"), simulation.parameter(":dat")) == (1, None, 0.05)


@pytest.mark.parametrize("name", ["reset", "load-act-r-model", "no-such"])
def test_a_simulation_has_no_drivers_commands(name):
    with pytest.raises(InputError, match=f"no command '{name}'"):
        Simulation(text=COUNT).command(name)


def test_a_state_is_not_saved_without_what_a_command_has_changed(tmp_path):
    simulation = Simulation(text=COUNT)
    simulation.command("sgp", ":dat", 0.1)
    with pytest.raises(InputError, match="cannot hold what sgp has done"):
        simulation.save_state(tmp_path / "state.json")


def test_explain_has_the_buffers_the_productions_and_the_last_retrieval():
    simulation = Simulation(text=COUNT)
    simulation.run(0.06)
    assert re.search(
        r"^Buffers\n  goal .*\nProductions\n.*Last retrieval, started at 0.050",
        simulation.explain(),
        re.S,
    )


def test_faults_are_located_and_warnings_are_warnings():
    with pytest.raises(InputError, match=r"<model>:1:\d+: error: .*\n.*\n.*\^"):
        Simulation(text="(define-model m (p x =gaol> ==>))")
    with pytest.warns(ModelWarning, match=":mp") as caught:
        Simulation(text="(define-model m (sgp :mp 1))")
    assert caught[0].filename == __file__
    ask = "(p ask ?imaginal> buffer empty ==> +imaginal> n 1)"
    hasty = Simulation(text=f"(define-model m (chunk-type task n)\n{ask})")
    with pytest.warns(
        ModelWarning, match=r"<model>:2:\d+: .*production 'ask'.*busy \(2 times, first at 0.100 s"
    ):
        hasty.run(0.15)


def test_the_example_shows_priming(root, environment):
    example = root / "examples/python/lexical_decision.py"
    assert len(example.read_text().splitlines()) < 60
    lines = subprocess.check_output([sys.executable, example], env=environment, text=True).splitlines()
    rows = {tuple(line.split(",")[:2]): [float(x) for x in line.split(",")[2:]] for line in lines[1:]}
    assert all(correct > 0.9 for correct, _ in rows.values())
    assert rows["True", "3"][1] < rows["True", "1"][1] < rows["False", "1"][1]


def test_people_differ_by_default_and_their_seeds_repeat_them(events, tmp_path):
    people = [Simulation(text=COUNT) for _ in range(4)]
    people[0].reset()
    assert len({person.seed for person in people}) == 4
    ends = [finish(person) for person in people]
    assert len(set(ends)) > 1
    assert [finish(Simulation(text=COUNT, seed=person.seed)) for person in people] == ends
    (tmp_path / "count.lisp").write_text(COUNT)
    assert events(tmp_path / "count.lisp", "stopped", "--seed", people[0].seed)[0][0] == ends[0]
    assert Simulation(text=COUNT, parameters={":seed": 8}).seed == 8


def test_resets_are_the_commands_repetitions(events, tmp_path):
    (tmp_path / "count.lisp").write_text(COUNT)
    simulation = Simulation(text=COUNT, seed=3)
    for time, _ in events(tmp_path / "count.lisp", "stopped", "--seed", 3, "--repeat", 4):
        assert finish(simulation) == time
        simulation.reset()


def test_a_script_repeats_but_its_worker_processes_differ(environment):
    script = """
import cogspan, multiprocessing
def seed(_):
    return cogspan.Simulation(text="(define-model m)").seed
print(seed(0), seed(0))
with multiprocessing.get_context("fork").Pool(2, maxtasksperchild=1) as pool:
    print(len(set(pool.map(seed, range(4), chunksize=1))))
"""
    assert run_script(script, environment) == "1 2\n4\n"


def test_a_seed_gives_a_loaded_person_the_commands_new_noise(events, tmp_path):
    (tmp_path / "count.lisp").write_text(COUNT)
    simulation = Simulation(text=COUNT, seed=1)
    simulation.run(0.01)
    simulation.save_state(tmp_path / "state.json")
    unbroken = finish(simulation)
    simulation.load_state(tmp_path / "state.json", seed=9)
    ((end, _),) = events(
        tmp_path / "count.lisp", "stopped", "--load-state", tmp_path / "state.json", "--seed", 9
    )
    assert finish(simulation) == end != unbroken


def test_saving_keeps_a_file_of_the_users_own(tmp_path):
    (tmp_path / "data.json").write_text("{}")
    with pytest.raises(InputError, match="not a saved state that cogspan wrote"):
        Simulation(text=COUNT).save_state(tmp_path / "data.json")
    assert (tmp_path / "data.json").read_text() == "{}"


def test_a_bound_function_plays_a_sound_within_its_instant():
    simulation = Simulation(text="(define-model m (p beep ==> !eval! (beep)))")
    simulation.bind("beep", lambda: simulation.play_tone(440, 0.5))
    simulation.run(0.1)
    assert simulation.buffer("aural-location")["onset"] == 50


def test_steps_add_up_to_a_run(root):
    model = root / "tests/release/0.1.0/states/busy.lisp"
    whole, stepped, events = Simulation(model, seed=1), Simulation(model, seed=1), []
    whole.on_event(events.append)
    whole.run(1)
    steps = []
    while stepped.time <= 1:
        steps += stepped.step()
    assert len(events) > 20
    assert [event for event in steps if event.time <= 1] == events
    idle = Simulation(text="(define-model idle)")
    idle.run(1)
    assert idle.step() is None
