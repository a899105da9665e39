"""ACT-R's own Python interface. The expected shapes are those that ACT-R 7.27.7 gives."""

import os
import re
import shutil
import signal
import subprocess
import sys
import threading
from pathlib import Path

import cogspan as package
import pytest
from cogspan import InputError, actr

sys.path.insert(0, str(Path(__file__).parents[2] / "harness"))
from drivers import BENCHMARK_RESULTS, TYPED, assert_runs_as_the_program_does, conformance_batches, lives

RECALL = """
(sgp :v nil :esc t :lf 0.1)
(chunk-type fact key item)
(add-dm (a) (b) (one key a item "first") (two key b item 2))
(define-chunks (start key a))
(p ask =goal> key =k item nil ==> =goal> item t +retrieval> key =k)
(p hear =goal> item t =retrieval> item =i ==> =goal> item =i)
(goal-focus start)
"""


@pytest.fixture
def load(model):
    def load(body=RECALL, before=""):
        return actr.load_act_r_model(model(body, before="(clear-all) " + before))

    yield load
    for name in list(actr.current_connection.functions):
        actr.remove_command(name)


def run_script(environment, *arguments, status=0, cwd=None):
    command = [sys.executable, "-m", "cogspan.actr", *map(str, arguments)]
    done = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=120, cwd=cwd)
    assert done.returncode == status, done.stderr
    return done


def test_a_script_gets_our_actr_even_with_another_beside_it(root, environment, tmp_path):
    folder = shutil.copytree(root / "examples/actr", tmp_path / "task")
    (folder / "actr.py").write_text("raise SystemExit('this one opens a socket')")
    assert run_script(environment, folder / "typing_task.py").stdout.splitlines() == TYPED


def test_a_script_gets_its_arguments_and_its_neighbours(environment, tmp_path):
    (tmp_path / "neighbour.py").write_text("import actr\nname = actr.__name__")
    (tmp_path / "script.py").write_text(
        "import sys, neighbour\nprint(__name__, sys.argv[1:], neighbour.name)"
    )
    assert run_script(environment, tmp_path / "script.py", "-x").stdout == "__main__ ['-x'] cogspan.actr\n"
    assert "there is no script" in run_script(environment, tmp_path / "none.py", status=1).stderr


@pytest.mark.parametrize("models", conformance_batches(), ids=lambda models: models[0].stem)
def test_a_model_built_by_commands_runs_as_a_compiled_one(cogspan, environment, tmp_path, models):
    (tmp_path / "all.py").write_text(f"""import actr
for path, resets in {[(str(model), resets) for model, resets in lives(models)]}:
    actr.call_command("clear-all")
    actr.load_act_r_model(path)
    for _ in range(resets):
        actr.reset()
    actr.call_command("sgp", ":v", True, ":trace-detail", "medium")
    print("@@run")
    actr.run(10)
    print("@@end")""")
    assert_runs_as_the_program_does(cogspan, models, run_script(environment, tmp_path / "all.py").stdout)


@pytest.mark.parametrize("name", BENCHMARK_RESULTS)
def test_a_benchmarks_experiment_gives_what_act_r_gives(environment, root, tmp_path, name):
    (tmp_path / "two.py").write_text(f"""import sys, actr
sys.path.append({str(root / "tools/benchmarks/experiments")!r})
from {name} import person
actr.set_parameter_value(":seed", [5, 0])
print(person(), person(), actr.get_time())""")
    assert run_script(environment, tmp_path / "two.py").stdout.split() == BENCHMARK_RESULTS[name].split()


def test_results_have_the_shapes_that_drivers_depend_on(load):
    assert load() is True
    seconds, events, stopped = actr.run(5)
    assert (seconds, events > 0, stopped, actr.get_time(), actr.mp_time()) == (0.2, True, None, 200, 0.2)
    assert actr.chunk_slot_value(actr.buffer_read("goal"), "item") == "'first'"
    assert actr.define_chunks(["key", "'word'", "item", "nil"], ["named", "key", "a"]) == ["CHUNK0", "NAMED"]
    assert [actr.chunk_slot_value("chunk0", slot) for slot in ("key", "item")] == ["'word'", None]
    assert (actr.spp("ask", ":u", 3), actr.sdp("one", ":base-level")) == ([[3]], [[0]])
    assert (actr.current_model(), actr.all_productions(), actr.run(0)) == ("TEST", ["ASK", "HEAR"], [None])
    assert actr.set_parameter_value(":no-such", 1) == ":BAD-PARAMETER-NAME"
    assert actr.erase_buffer("goal") == "GOAL-CHUNK0"


def test_the_functions_that_published_copies_of_actr_py_add(load):
    load(RECALL + "(sgp :bll 0.5)")
    actr.set_base_level("one", 4)
    assert actr.sdp("one", ":reference-count") == [[4]]
    actr.start_hand_at_mouse()
    assert actr.set_cursor_location(3, 4) == [3, 4, 1080]
    assert actr.set_cursor_location(3, 4, 2502) == [3, 4, 2502]
    heard = []
    actr.add_command("note", heard.append)
    actr.schedule_simple_event_now("note", ["hello"])
    actr.run(1)
    assert heard == ["hello"]


def test_a_logical_path_starts_at_actr_home(model, monkeypatch):
    path = model(RECALL, before="(clear-all)")
    monkeypatch.delenv("ACTR_HOME", raising=False)
    with pytest.raises(InputError, match="ACTR_HOME"):
        actr.load_act_r_model("ACT-R:model.lisp")
    monkeypatch.setenv("ACTR_HOME", str(path.parents[1]))
    assert actr.load_act_r_model(f"ACT-R:{path.parent.name};model.lisp")


def test_reset_builds_the_model_that_was_loaded_and_reload_reads_the_file_again(load, model):
    load()
    actr.add_dm(["three", "key", 3])
    model(RECALL + "(add-dm (four key 4))", before="(clear-all)")
    assert actr.reset() and not actr.chunk_p("three") and not actr.chunk_p("four")
    assert actr.reload() and actr.chunk_p("four")


def test_a_callback_changes_a_buffer_before_it_is_harvested(load):
    actr.add_command("mark", lambda: actr.call_command("mod-buffer-chunk", "imaginal", ["item", 7]))
    load("""(sgp :v nil) (chunk-type fact key item) (set-buffer-chunk 'imaginal '(key 1))
        (p use =imaginal> key 1 ==> !eval! ("mark"))""")
    actr.run(1)
    assert len(actr.sdm("key", 1, "item", 7)) == 1


def test_a_button_calls_its_action_and_a_monitor_hears_the_click(load):
    load("""(sgp :v nil :needs-mouse t)
        (p aim =visual-location> ?manual> state free
           ==> +manual> cmd move-cursor loc =visual-location +goal> value 1)
        (p click =goal> value 1 ?manual> state free ==> -goal> +manual> cmd click-mouse)""")
    heard = []
    actr.add_command("note", lambda *arguments: heard.append(arguments))
    actr.monitor_command("click-mouse", "note")
    window = actr.open_exp_window("w", x=100, y=0, width=900)
    actr.add_button_to_exp_window(window, x=600, y=40, width=40, height=20, action=["note", "left", 2])
    actr.install_device(window)
    actr.start_hand_at_mouse()
    actr.run(5)
    assert heard == [("TEST", [720, 50, 1080], "INDEX"), ("left", 2)]


def test_the_results_of_a_similarity_hook_are_cached_over_resets(load):
    asked = []
    actr.add_command("alike", lambda *pair: asked.append(pair))
    load(RECALL + '(sgp :mp 1 :sim-hook "alike" :cache-sim-hook-results t)')
    for _ in range(2):
        actr.reset()
        actr.run(1)
    assert sorted(asked) == [("A", "A"), ("A", "B")]


def test_a_reward_is_monitored_with_both_its_arguments(load):
    load(RECALL + "(sgp :ul t) (spp hear :reward 3)")
    rewards = []
    actr.add_command("note", lambda *arguments: rewards.append(arguments))
    actr.monitor_command("trigger-reward", "note")
    assert actr.schedule_event(1, "trigger-reward", [2, True])
    actr.run(5)
    assert rewards == [(3, None), (2, True)]


def test_whynot_dm_draws_each_chunks_noise_as_act_r_does(load):
    load(RECALL + "(sgp :seed (1 0) :ans 0.3 :rt -9)")
    actr.run(5)
    _, drawn = actr.get_parameter_value(":seed")
    assert actr.whynot_dm() == ["ONE"]
    assert actr.get_parameter_value(":seed") == [1, drawn + len(actr.dm())]


def test_the_tracing_parameters_shape_what_is_printed(load, capsys):
    def trace(*settings):
        load()
        actr.call_command("sgp", *settings)
        actr.spp("hear", ":reward", 1)
        capsys.readouterr()
        actr.run(1)
        return capsys.readouterr().out

    assert trace(":v", False) == ""
    low, medium, high = (trace(":v", True, ":trace-detail", detail) for detail in ("low", "medium", "high"))
    assert "PRODUCTION-FIRED ASK" in low and "RETRIEVED-CHUNK" not in low and "RETRIEVED-CHUNK ONE" in medium
    assert "PRODUCTION-SELECTED ASK" in high and "SELECTED" not in medium and "activation" not in medium
    assert re.search(r"ONE +0.000 +0.000", trace(":v", True, ":act", True))
    assert "U(n) = 0.16" in trace(":v", True, ":ul", True, ":ult", True)


@pytest.mark.parametrize("rule", ["hebbian", "attention-network"])
def test_both_mechanisms_learn_as_they_do_in_a_compiled_model(load, model, rule):
    body = RECALL + f"(sgp :ga 1 :association {rule} :rt -5)"
    load(body)
    compiled = package.Simulation(model(body))
    for _ in range(5):
        actr.run_full_time(1)
        actr.goal_focus("start")
        compiled.run(1, full_time=True)
        compiled.command("goal-focus", "start")
    strength = actr.call_command("sji", "a", "one")
    assert strength > 0 and strength == compiled.command("sji", "a", "one")


def test_a_shipped_table_can_be_loaded(load):
    load("(sgp :v nil) (add-dm-from letters)")
    assert len(actr.dm()) == 26 and actr.chunk_slot_value("letters-m", "item") == "'m'"


def test_an_exception_in_a_callback_is_the_callers_and_a_reset_mends_the_model(load):
    load()
    actr.add_command("fail", lambda: 1 / 0)
    actr.schedule_event(0.1, "fail")
    with pytest.raises(ZeroDivisionError):
        actr.run(1)
    with pytest.raises(InputError, match="reset the simulation"):
        actr.run(1)
    actr.reset()
    assert actr.run(1)[0] == 0.2


@pytest.mark.parametrize(
    ("body", "before", "message"),
    [
        ('(load "other.lisp")', "", r"model.lisp:2:1: .*'load' needs a way to load other files"),
        ('(load-act-r-model "other.lisp")', "", "only a driver may call load-act-r-model"),
        ('(sgp :v "trace.txt")', "", ":v cannot name a file"),
        ('(p go ==> !eval! ("load-act-r-code" "other.lisp"))', "", "'load-act-r-code' needs"),
        ("(p go ==> !eval! (reset))", "", "no command or function 'reset' that a model can call"),
        ("(p go ==> !eval! (mine))", "(defun mine () 1)", "model.lisp:1:.*needs a Lisp.*Lisp client"),
        ("(dotimes (i 3) (add-dm (value i)))", "", "Lisp client"),
        ("", "(define-model other)", "several models at once"),
        ("", "(define-module mine nil nil)", "modules written in Lisp"),
        ("", "(defmethod device-handle-keypress ((d list) key))", "ACT-R 6's device methods"),
        ("(sgp :emma t)", "", "EMMA"),
    ],
)
def test_what_a_file_may_not_do_or_we_lack_fails_by_name(load, body, before, message):
    with pytest.raises(InputError, match=message):
        load(body, before)
        actr.run(1)


def test_a_command_that_we_lack_fails_by_name():
    with pytest.raises(InputError, match="no command 'get-history-data'"):
        actr.call_command("get-history-data", "buffer-trace")
    with pytest.raises(AttributeError, match="modules written in Lisp"):
        actr.define_module("mine", [], [])


def test_a_mistake_that_act_r_only_warns_of_gives_nil(load, capsys):
    load()
    assert actr.mod_chunk("one", "key", 2) is None and actr.goal_focus("nothing") is None
    assert capsys.readouterr().out.count("#|Warning") == 2


def test_threads_share_the_model(load):
    load(RECALL + "(p again =goal> - item nil - item t ==> =goal> item nil)")
    actr.add_command("tick", lambda name: actr.get_time())
    actr.set_parameter_value(":cycle-hook", "tick")

    def add_chunks():
        for number in range(300):
            actr.add_dm(["item", number])

    threads = [threading.Thread(target=add_chunks) for _ in range(3)]
    for thread in threads:
        thread.start()
    while any(thread.is_alive() for thread in threads):
        actr.run(1)
    actr.set_parameter_value(":cmdt", False)
    assert len(actr.sdm("key", "nil", "-", "item", "nil")) == 900


def test_ctrl_c_ends_a_run(load):
    load("(sgp :v nil) (p spin ==>)")
    threading.Timer(0.1, os.kill, [os.getpid(), signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        actr.run(1e11)


@pytest.mark.parametrize("seed", ["", ":seed (1 0)"])
def test_each_person_of_a_sweep_has_repeatable_noise_of_their_own(load, seed):
    load(RECALL + f"(sgp :ans 0.3 :rt -9 {seed})")
    latencies = []

    def experiment(parameters):
        actr.reset()
        actr.set_parameter_value(":lf", parameters[":lf"])
        latencies.append(actr.run(100)[0])
        return {"measure": "latency", "value": latencies[-1]}

    first, again = (package.sweep(experiment, {":lf": [1, 2]}, subjects=20) for _ in range(2))
    assert first.equals(again) and len(set(latencies)) > 20
    afterwards = {experiment({":lf": 1})["value"] for _ in range(5)}
    assert (len(afterwards) == 1) == bool(seed)


def test_the_manuals_sweep_runs(root, environment, tmp_path):
    (block,) = re.findall(r"```python\n(.*?)```", (root / "docs/do/from-act-r.md").read_text(), re.S)
    (tmp_path / "examples").symlink_to(root / "examples")
    subprocess.run([sys.executable, "-c", block], cwd=tmp_path, env=environment, check=True)
    assert (tmp_path / "attention/summary.csv").read_text().count("seconds") == 3


def test_the_bold_response_is_that_of_the_program(load, model):
    load()
    actr.record_history("retrieval")
    actr.run_full_time(12)
    ((buffer, *response),) = actr.predict_bold_response(output=False)
    compiled = package.Simulation(model(RECALL), parameters={":bold": True})
    compiled.run(12, full_time=True)
    assert buffer == "RETRIEVAL" and max(response) > 0
    assert response == pytest.approx(list(compiled.bold()["retrieval"]), abs=1e-6)


def test_a_reset_reads_a_global_again_and_keeps_what_comes_before_it(load):
    load(
        '(chunk-type fact key) (add-dm (one key "text")) (sgp-fct (list :lf *lf*)) (incf *lf*)',
        "(defvar *lf* 1)",
    )
    for expected in 2, 3, 4, 5:
        actr.reset()
        assert (actr.get_parameter_value(":lf"), actr.chunk_slot_value("one", "key")) == (expected, "'text'")


def test_whynot_dm_has_the_request_though_its_string_has_left_the_model(load, capsys):
    load("(sgp :v nil) (chunk-type fact key)")
    actr.call_command("module-request", "retrieval", ["key", "'" + "sought" + "'"])
    actr.run(1)
    for i in range(3000):
        actr.chunk_p(f"'{i}{'x' * 1000}'")
    actr.whynot_dm()
    assert 'key "sought"' in capsys.readouterr().out


def test_a_command_takes_its_options_as_keywords_too(load):
    load()
    window = actr.open_exp_window("w")
    actr.install_device(window)
    actr.call_command("add-text-to-exp-window", window, "a", x=10, font_size=24)
    actr.run(0.01)
    assert "(318 312 1080)" in " ".join(actr.printed_visicon().split())
    with pytest.raises(InputError, match="there is no option ':font-sise'"):
        actr.call_command("add-text-to-exp-window", window, "a", font_sise=24)
    with pytest.raises(TypeError):
        actr.call_command()
