"""A Simulation that is misused, interrupted or abandoned."""

import gc
import os
import signal
import threading
import weakref

import pytest
from cogspan import InputError, Simulation, Text
from simulations import COUNT, run_script

FOREVER = (
    "(define-model forever (chunk-type task n) (goal-focus (isa task n 1)) (p spin =goal> ==> =goal> n 1))"
)


HOOKED = '(define-model m (sgp :chunk-add-hook "added") (chunk-type k a))'


@pytest.mark.parametrize(
    ("misuse", "message"),
    [
        (lambda s: s.buffer("gaol"), "did you mean 'goal'"),
        (lambda s: s.parameter(":anss"), "did you mean ':ans'"),
        (lambda s: s.set_buffer("goal", {"zzz": 1}), "no slot 'zzz'"),
        (lambda s: s.set_buffer("goal", {"at": float("inf")}), "beyond the numbers"),
        (lambda s: s.modify_buffer("imaginal", {"at": 1}), "is empty"),
        (lambda s: s.add_chunk({"first": 9}, "a"), "A is taken"),
        (lambda s: s.run(float("nan")), "0 s or more"),
        (lambda s: s.schedule(-1, print), "0 s or more"),
        (lambda s: s.reset(-1), "seed must be a whole number"),
        (lambda s: s.bind("nothing", print), "calls no host function"),
        (lambda s: s.show(Text("a", font_size=0)), "font_size must be from 1"),
        (lambda s: (s.schedule(0, s.reset), s.run(10)), "while the simulation runs"),
        (lambda s: (s.schedule(0, lambda: s.run(1)), s.run(10)), "while the simulation runs"),
    ],
)
def test_a_misuse_is_an_exception_with_the_reason(misuse, message):
    with pytest.raises(InputError, match=message):
        misuse(Simulation(text=COUNT))


def test_a_listeners_exception_comes_out_of_the_run():
    simulation = Simulation(text=COUNT)
    simulation.schedule(0.1, lambda: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        simulation.run(10)
    simulation.reset()
    assert simulation.run(10) == "idle"


def test_a_simulation_whose_listeners_refer_to_it_is_collected():
    def abandoned():
        simulation = Simulation(text=COUNT)
        simulation.on_response(lambda response: simulation.stop())
        simulation.schedule(1, simulation.stop)
        return weakref.ref(simulation)

    reference = abandoned()
    gc.collect()
    assert reference() is None


def test_an_endless_run_lets_other_threads_work_and_answers_ctrl_c():
    simulation = Simulation(text=FOREVER)
    refusals = []

    def interrupt():
        while not refusals:
            try:
                simulation.memory()
            except InputError as error:
                refusals.append(str(error))
        os.kill(os.getpid(), signal.SIGINT)

    threading.Thread(target=interrupt).start()
    with pytest.raises(KeyboardInterrupt):
        simulation.run(float("inf"))
    assert "running on another thread" in refusals[0]


@pytest.mark.parametrize(
    "meddle",
    [
        lambda s, path: s.load_state(path),
        lambda s, path: s.save_state(path),
        lambda s, path: s.reset(),
        lambda s, path: s.reset(parameters={":dat": 1}),
        lambda s, path: s.run(1),
        lambda s, path: s.bind("added", print),
    ],
)
def test_a_hook_outside_a_run_cannot_pull_the_simulation_away(tmp_path, meddle):
    def hook(chunk):
        with pytest.raises(InputError, match="a bound function"):
            meddle(simulation, tmp_path / "state.json")
        added.append(simulation.chunk(chunk))

    simulation, added = Simulation(text=HOOKED), []
    simulation.bind("added", hook)
    simulation.save_state(tmp_path / "state.json")
    simulation.set_buffer("goal", {"a": "pear"})
    simulation.set_buffer("goal", {"a": "apple"})
    assert (added, simulation.buffer("goal")) == ([{"a": "PEAR"}], {"a": "APPLE"})


def test_a_step_that_an_exception_cut_short_cannot_be_built_on(tmp_path):
    simulation = Simulation(text=HOOKED)
    simulation.bind("added", lambda chunk: 1 / 0)
    simulation.set_buffer("goal", {"a": 1})
    with pytest.raises(ZeroDivisionError):
        simulation.set_buffer("goal", {"a": 2})
    for go_on in (lambda: simulation.run(1), lambda: simulation.save_state(tmp_path / "state.json")):
        with pytest.raises(InputError, match="half done.*reset the simulation"):
            go_on()
    simulation.reset()
    assert simulation.run(1) == "idle"


@pytest.mark.parametrize(
    "setup",
    [
        "",
        "s.on_event(lambda event: None)",
        "s.on_event(lambda event: time.sleep(0.001))",
        "s.reset(parameters={':cycle-hook': 'h'}); s.bind('h', lambda name: time.sleep(0.001))",
        "s.schedule(1, threading.Event().wait)",
    ],
)
def test_python_exits_cleanly_while_a_daemon_thread_runs(environment, setup):
    script = f"""
import cogspan, threading, time
s = cogspan.Simulation(text="(define-model m (p a ==> !eval! (+ 1 (mp-time))))")
{setup}
def work():
    while True: s.run(100)
threading.Thread(target=work, daemon=True).start()
class Lingering:
    def __del__(self, sleep=time.sleep): sleep(0.1)  # lets the thread ask for the GIL while Python ends
time.lingering = Lingering()
time.sleep(0.1)
"""
    run_script(script, environment)


@pytest.mark.parametrize("call", ["associations()", "set_buffer('goal', None)", "save_state('/dev/null')"])
def test_ctrl_c_ends_a_call_that_the_network_makes_endless(environment, call):
    script = f"""
import cogspan, signal
s = cogspan.Simulation(text="(define-model m (sgp :esc t :association attention-network :ga 1)"
                            "(chunk-type k a) (add-dm (x a 1)) (goal-focus (a x)))")
s.run(1e9, full_time=True)
signal.signal(signal.SIGALRM, signal.default_int_handler)
signal.setitimer(signal.ITIMER_REAL, 0.1)
try:
    s.{call}
except KeyboardInterrupt:
    print("interrupted")
"""
    assert run_script(script, environment) == "interrupted\n"


@pytest.mark.parametrize(
    ("misuse", "message"),
    [
        (lambda s: Simulation(5), "a path must be a str or a pathlib.Path, not 5"),
        (lambda s: Simulation(text=b"()"), "text must be a str"),
        (lambda s: Simulation(text=COUNT, parameters=[":ans", 1]), "parameters must be a dict"),
        (lambda s: s.reset(parameters={1: 2}), "a name in parameters must be a str, not 1"),
        (lambda s: s.run("5"), "seconds must be a number, not '5'"),
        (lambda s: s.run(5, until=[]), "until must be a function"),
        (lambda s: s.schedule(None, print), "delay must be a number"),
        (lambda s: s.schedule(1, None), "action must be a function"),
        (lambda s: s.show(["a"]), "an item to show must be a str, a Text or a Button"),
        (lambda s: s.show(Text("a", x="left")), "x must be a number"),
        (lambda s: s.play_tone("A4", 1), "hertz must be a number"),
        (lambda s: s.play_speech(None), "must be a number"),
        (lambda s: s.on_response([]), "listener must be a function"),
        (lambda s: s.on_event(None), "listener must be a function"),
        (lambda s: s.bind(print, print), "name must be a str"),
        (lambda s: s.buffer(0), "name must be a str"),
        (lambda s: s.chunk(None), "name must be a str"),
        (lambda s: s.parameter(1), "name must be a str"),
        (lambda s: s.set_buffer("goal", "g"), "slots must be a dict"),
        (lambda s: s.modify_buffer("goal", {1: 2}), "a name in slots must be a str"),
        (lambda s: s.add_chunk({"at": {1}}), "a model takes None, a bool, a number, a str or a list"),
        (lambda s: s.reward("1"), "value must be a number"),
        (lambda s: s.save_state(None), "a path must be"),
    ],
)
def test_a_wrong_type_is_named(misuse, message):
    with pytest.raises(TypeError, match=message):
        misuse(Simulation(text=COUNT))
