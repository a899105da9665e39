import pytest

READER = """(define-model reader
  (p look =visual-location> kind text color black ?visual> state free
   ==> +visual> cmd move-attention screen-pos =visual-location)
  (p type =visual> value =key ?visual> buffer requested ?manual> state free
   ==> +manual> cmd press-key key =key))"""
LISTENER = """(define-model listener
  (p listen =aural-location> location external ?aural> state free ==> +aural> event =aural-location)
  (p ignore-self =aural-location> location self ==>)
  (p say-word =aural> kind word content =word ?vocal> state free ==> +vocal> cmd speak string =word)
  (p say-high =aural> kind tone > content 1000 ?vocal> state free ==> +vocal> cmd speak string "high"))"""
CHOOSER = """(define-model chooser (sgp :esc t :ul t :egs 0.5)
  (p left =visual-location> color black ?manual> state free ==> +manual> cmd press-key key "f")
  (p right =visual-location> color black ?manual> state free ==> +manual> cmd press-key key "j"))"""
# Look, attend and answer; then a punch of three features.
READING_TIME = 0.05 + 0.085 + 0.05 + 0.15 + 0.06


@pytest.fixture
def trials(simulate, tmp_path):
    def run(table, design, model=READER, **options):
        (tmp_path / "t.csv").write_text(table)
        (tmp_path / "m.lisp").write_text(model)
        design = {"trials": "t.csv", "stimuli": [{"text": "$show"}]} | design
        return simulate(design, file={"task": "trials", "model": "m.lisp"}, **options)

    return run


def test_accuracy_and_times_by_condition(trials, lab):
    table = "kind,show,key\nsame,j,J\nsame,k,k\nother,j,k\nblank,,k\n"
    out = trials(table, {"conditions": ["kind"], "correct": "$key", "reset": True, "blocks": 2})
    assert out.values("accuracy") == [0, 0, 1]
    assert out.values("accuracy", "n", kind="same") == [12]
    assert out.values("omission_rate") == [1, 0, 0]
    assert out.values("correct_latency_s") == pytest.approx([READING_TIME])
    scored = lab("score", "out/trials.csv", "--by", "kind", out="again")
    assert scored.files()["summary.csv"] == out.files()["summary.csv"]


def test_a_table_from_r_or_pandas(trials):
    design = {"conditions": ["key"], "correct": "$right", "reset": True}
    out = trials("key,show,right\n1,1,1.0\n2,2,NA\n", design)
    assert out.values("accuracy", key="1") == [1]
    assert len(out.values("accuracy")) == 1
    assert "R's mark for none" in trials("key,show,right\n1,NA,1\n", design, status=1).stderr


def test_latency_counts_from_the_response_period(trials):
    design = {"stimuli": [{"text": "$show", "onset_s": "$at"}], "response_from_s": 1, "conditions": ["at"]}
    out = trials("show;at\nj;0\nj;1\nj;1,5\n", design | {"reset": True})
    assert out.values("latency_s") == pytest.approx([READING_TIME, READING_TIME + 0.5])
    assert "outside a trial's response period" in out.stderr


def test_a_stimulus_leaves_after_its_duration(trials):
    design = {"stimuli": [{"text": "j", "duration_s": "$for"}], "conditions": ["for"], "reset": True}
    assert trials("for\n0.01\n0.5\n", design).values("omission_rate") == [1, 0]


@pytest.mark.parametrize("rest", [0, 0.2])
def test_the_same_stimulus_twice_running_is_seen_twice(trials, rest):
    assert trials("show\nj\n", {"blocks": 5, "rest_s": rest, "correct": "j"}).values("accuracy") == [1]


def test_keys_may_be_written_as_in_psychopy(trials):
    assert trials("show,key\nf,['f']\nj,'j'\n", {"correct": "$key"}).values("accuracy") == [1]


def test_a_slow_response_is_not_cut_off_unless_a_limit_is_given(trials):
    slow = READER.replace("key =key))", "key =key) (spp type :at 40))")
    assert trials("show\nj\n", {"correct": "j"}, slow).values("accuracy") == [1]
    assert trials("show\nj\n", {"correct": "j", "time_limit_s": 30}, slow).values("accuracy") == [0]


def test_levels_that_are_written_differently_stay_apart(trials):
    out = trials("version,show\n1.1,j\n1.10,j\nA,j\na,j\n", {"conditions": ["version"]})
    assert [row["version"] for row in out.table("summary.csv") if row["measure"] == "latency_s"] == [
        "1.1",
        "1.10",
        "A",
        "a",
    ]


def test_sounds_and_spoken_responses(trials):
    stimuli = [{"word": "$word"}, {"tone": "$hz", "duration_s": 0.1}]
    table = "word,hz,say\nCat,,cat\n,2000,high\n"
    assert trials(table, {"stimuli": stimuli, "correct": "$say", "rest_s": 5}, LISTENER).values(
        "accuracy"
    ) == [1]


def test_rewards_teach_a_choice(trials):
    design = {"responses": ["f", "j"], "correct": "j", "reward": {"right": 10, "wrong": 0}, "blocks": 3}
    out = trials("show\n" + "x\n" * 20, design | {"by_block": True}, CHOOSER)
    assert out.values("response_rate", response="j", block=3) == [1]
    assert 0 < out.values("response_rate", response="f", block=1)[0] < 0.5


def test_phases_keep_their_order_and_blocks_are_shuffled(trials):
    table = "phase,blocks,scored,show\nwarm,2,no,a\n" + "".join(f"test,3,yes,{key}\n" for key in "sdfjkl")
    rows = trials(table, {"phase": "$phase", "blocks": "$blocks", "scored": "$scored"}).table("trials.csv")
    assert [int(row["trial"]) for row in rows[:18]] == list(range(3, 21))
    blocks = ["".join(row["response"] for row in rows[start : start + 6]) for start in range(0, 54, 6)]
    assert {"".join(sorted(block)) for block in blocks} == {"dfjkls"}
    assert len(set(blocks)) > 6


@pytest.mark.parametrize(
    ("table", "design", "message"),
    [
        ("shown\nj\n", {}, "t.csv has no column 'show'; did you mean 'shown'?"),
        ("show,t\nj,soon\n", {"time_limit_s": "$t"}, "t.csv:2:3: error: 't' must be a plain number"),
        ("show\nj\n", {"correct": "$show", "responses": ["f"]}, "t.csv:2:1: error: the right response"),
        ("show,n\nj,1\n", {"conditions": ["n"]}, "already have a column 'n'"),
        ("show\nj\n", {"stimuli": [{"tone": 440}]}, 'a tone needs a "duration_s"'),
        ("show\nj\n", {"reset": True, "reward": {"right": 1}}, "can have no effect"),
        ("show,x\n,1\n", {}, "this stimulus is empty in every trial"),
        ("show\n", {}, "no trials under the header"),
        ("row,show,limit\nhome,f,1.5\nTotal,,1.5\n", {}, "t.csv:3:1: error: this looks like a row of totals"),
        ("row,show\nhome,f\nSumme,\n", {}, "t.csv:3:1: error: this row shows nothing"),
        ("show,key\nj,left\n", {"correct": "$key"}, "row 1, 'left', is no key's name"),
        ("show,key\nj,\"['f', 'j']\"\n", {"correct": "$key"}, "a list of several"),
    ],
)
def test_a_faulty_design_gets_a_located_message(trials, table, design, message):
    assert message in trials(table, design, status=1).stderr


@pytest.mark.parametrize("rule", ["fan", "hebbian"])
def test_the_fan_effect(lab, root, rule):
    (found,) = lab("simulate", root / f"models/fan/{rule}.json").record()["comparisons"]
    assert found["points"] == 18
    assert found["r_squared"] >= 0.864**2
    assert found["rmse"] <= 0.053


def test_paired_associates(lab, root):
    found = lab("simulate", root / "models/paired-associates/paired-associates.json").record()["comparisons"]
    assert [(c["measure"], c["points"]) for c in found] == [("accuracy", 8), ("correct_latency_s", 7)]
    assert min(c["r_squared"] for c in found) >= 0.98**2
