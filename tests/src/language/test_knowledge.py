"""Tables of knowledge, as add-dm-from loads them."""

import json
import re

import pytest

ANIMALS = "item,class,legs,weight kg\ncat,mammal,4,4.5\nsea horse,fish,,0.01\nÉmeu,bird,2,40\n"


@pytest.fixture
def table(tmp_path):
    """Writes a table, and returns the option that supplies it."""

    def write(text, name="animals"):
        (tmp_path / f"{name}.csv").write_bytes(text.encode())
        return "--knowledge", f"{name}={tmp_path}/{name}.csv"

    return write


@pytest.fixture
def recall(cogspan, model):
    """The chunk that one request retrieves, as explain shows it. There must be no warning."""

    def run(commands, request, *options, goal=""):
        path = model(
            f"{commands} (chunk-type task asked cue) (goal-focus (isa task {goal}))"
            f"(p ask =goal> asked nil ==> =goal> asked t +retrieval> {request})"
        )
        done = cogspan("explain", path, "--at", 100, *options)
        assert done.stderr == ""
        name, *slots = re.search(r"^  retrieval +(.*)", done.stdout, re.M)[1].split("  ")
        return name, dict(slot.split(" ", 1) for slot in slots)

    return run


def test_a_row_becomes_a_chunk(recall):
    name, slots = recall("(add-dm-from words letters digits)", 'item "CAT"')
    assert name == "WORDS-CAT"
    assert slots == {
        "item": '"cat"',
        "kind": "WORD",
        "syllables": "1",
        "phonemes": "3",
        "onset": "/K/",
        "vowel": "/AE/",
        "rhyme": "/AE-T/",
        "sound": "/K-AE-T/",
        "frequency": "18",
    }


def test_every_shipped_row_is_compiled_in(cogspan, model, tmp_path):
    done = cogspan("check", model("(add-dm-from words) (add-dm-from-fct '(LETTERS digits))"), cwd=tmp_path)
    assert done.stdout.endswith("1236 chunks in memory\n") and done.stderr == ""


def test_an_item_is_a_string_even_if_it_is_a_digit(recall):
    assert recall("(add-dm-from digits)", 'item "7"')[0] == "DIGITS-7"
    assert recall("(add-dm-from digits)", "item 7")[0] == "failure"
    assert recall("(add-dm-from digits)", "onset nil")[0] == "DIGITS-8"


def test_later_commands_apply_to_the_chunks(recall):
    commands = "(sgp :esc t) (add-dm-from letters) (set-all-base-levels 1) (set-base-levels (letters-p 2))"
    assert recall(commands, "rhyme /iy/")[0] == "LETTERS-P"
    assert recall(commands + "(set-all-base-levels -1)", "rhyme /iy/")[0] == "failure"


def test_partial_matching_uses_the_features(recall):
    commands = "(sgp :esc t :mp 2 :rt -1) (add-dm-from letters digits)"
    assert recall(commands, "kind digit rhyme /eh-k-s/")[0] == "failure"
    similar = commands + "(set-similarities (/eh-k-s/ /ih-k-s/ -0.1))"
    assert recall(similar, "kind digit rhyme /eh-k-s/")[0] == "DIGITS-6"


def test_activation_spreads_from_a_feature(recall):
    commands = "(sgp :esc t :mas 3 :ga 1) (add-dm-from letters)"
    assert recall(commands, "kind letter", goal="cue /eh-m/")[0] == "LETTERS-M"


def test_a_model_may_define_a_feature_as_a_chunk(recall, table):
    commands = "(add-dm-from animals) (add-dm (mammal legs 3))"
    assert recall(commands, "legs 3", *table(ANIMALS))[0] == "MAMMAL"


def test_a_supplied_table_replaces_a_shipped_one(cogspan, model, table):
    done = cogspan("check", model("(add-dm-from words)"), *table(ANIMALS, "Words"))
    assert done.stdout.endswith(" 3 chunks in memory\n")


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text,
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace(",", ";").replace(".", ","),
        lambda text: text.replace(",", "\t").replace("item", "Item"),
        lambda text: "My animals\n\n" + text.replace(",", " , "),
        lambda text: text.replace(",,", ",NA,").replace(",2,", ",2.0,").replace("É", "E\u0301"),
        lambda text: "".join(f"{number or ''},{line}\n" for number, line in enumerate(text.splitlines())),
    ],
)
def test_tables_as_people_save_them(recall, table, save):
    option = table(save(ANIMALS))
    assert recall("(add-dm-from animals)", "weight-kg 0.01", *option) == (
        "ANIMALS-SEA-HORSE",
        {"item": '"sea horse"', "class": "FISH", "weight-kg": "0.01"},
    )
    assert recall("(add-dm-from animals) (sdp animals-émeu :sjis nil)", "legs 2", *option) == (
        "ANIMALS-éMEU",
        {"item": '"Émeu"', "class": "BIRD", "legs": "2", "weight-kg": "40"},
    )


@pytest.mark.parametrize(
    "wanted, name",
    [("none", "A-NA"), ("na", "A-ICE-CREAM"), ("|body part|", "A-ICE-CREAM~2"), ("t", "A-WHO_S")],
)
def test_odd_items_and_values(recall, table, wanted, name):
    option = table("item,tag\nNA,none\nice cream,na\nice-cream,body part\nwho's,t\n", "a")
    assert recall("(add-dm-from a)", f"tag {wanted}", *option)[0] == name


@pytest.mark.parametrize(
    "text, message",
    [
        ("item,vowel\nbit,I\nbeat,i\nfeet,i\n", "3:1: warning: 'I' and 'i' are one value"),
        ('item,count\nthe,"1,200.5"\nof,#DIV/0!\ncat,-3\n', "2:5: warning: '1,200.5' is taken as a name"),
        (
            "item,legs\nsum,0\ncat,4\nTotal,4\n",
            "4:1: warning: this last row looks like a spreadsheet's totals",
        ),
    ],
)
def test_a_doubtful_table_gets_one_warning(cogspan, model, table, text, message):
    done = cogspan("check", model("(add-dm-from animals)"), *table(text))
    assert f"animals.csv:{message}" in done.stderr and done.stderr.count("warning:") == 1


@pytest.mark.parametrize(
    "text, message",
    [
        ("", " error: it is empty"),
        ("items,legs\ncat,4\n", "1:1: error: there is no column 'item'; did you mean 'items'?"),
        ("item,legs\n", "1:1: error: there are no items under this header"),
        ("item,legs\ncat,4\ndog,4\nCAT,3\n", "4:1: error: the item 'CAT' is on line 2 already"),
        ("legs,item\n4,cat\n2,\n", "3:3: error: this row has no item"),
        ("item,legs (n)\ncat,4\n", "1:1: error: the column 'legs (n)' cannot be a slot"),
        ("item,2nd\ncat,4\n", "1:1: error: the column '2nd' cannot be a slot"),
        ("item,isa\ncat,pet\n", "1:1: error: the column 'isa' cannot be a slot"),
        ("item,a b,A-B\ncat,1,2\n", "1:1: error: two columns would both be the slot 'a-b'"),
        ("item,,legs\ncat,pet,4\n", "2:5: error: this cell's column has no name"),
        ("item,legs\ncat,4,5\n", "2:7: error: this row has 3 cells and the header has 2"),
        ('item,legs\ncat,"1,000"\n', "2:5: error: the comma in '1,000' may mark decimals or thousands"),
        ("item,legs\ncat,1e12\n", "2:5: error: 1e12 is too large"),
        ("item\n" + "a" * 1001, "2:1: error: over the limit of 1000 bytes in a cell"),
        ("item" + "".join(f",c{i}" for i in range(100)), "1:1: error: over the limit of 100 columns"),
        (
            "item" + "".join(f"\n{i}" for i in range(100_001)),
            "100002:1: error: over the limit of 100000 items",
        ),
    ],
    ids=lambda value: value[:40],
)
def test_a_fault_is_located_in_the_table(cogspan, model, table, text, message):
    path = model("(add-dm-from animals) (p ask ==> +retrieval> legs 4)")
    done = cogspan("check", path, *table(text), status=1)
    assert f"animals.csv:{message}" in done.stderr and done.stderr.count("error:") == 1


@pytest.mark.parametrize(
    "body, message",
    [
        ("(add-dm-from)", "2:1: error: name a table"),
        ("(add-dm-from word)", "2:14: error: there is no table 'word'; did you mean 'words'?"),
        (
            "(add-dm-from animals)",
            "2:14: error: there is no table 'animals', only digits, letters, words; give",
        ),
        ('(add-dm-from "words.csv")', '2:14: error: "words.csv" is not a table\'s name'),
        ("(add-dm-from digits digits)", "2:21: error: the table 'digits' is in memory already"),
        (
            "(add-dm-from digits)\n(add-dm (digits-7 kind word))",
            "3:10: error: the chunk 'digits-7' is defined",
        ),
    ],
)
def test_a_fault_is_located_in_the_model(cogspan, model, body, message):
    assert f"model.lisp:{message}" in cogspan("check", model(body), status=1).stderr


def test_a_table_that_is_never_loaded_is_refused(cogspan, model, table):
    done = cogspan("run", model("(add-dm-from words)"), *table(ANIMALS), status=1)
    assert re.search(r"animals.csv: error: .* never loads; add \(add-dm-from animals\)", done.stderr)


@pytest.mark.parametrize(
    "options, message",
    [
        (["--knowledge", "animals.csv"], "is not NAME=FILE"),
        (["--knowledge", "a=x.csv", "--knowledge", "A=y.csv"], "the table 'a' is given twice"),
    ],
)
def test_a_mistaken_option(cogspan, model, options, message):
    assert message in cogspan("run", model(""), *options, status=2).stderr


@pytest.mark.parametrize("command", ["run", "explain"])
def test_an_experiment_has_a_key_in_place_of_the_option(cogspan, table, command):
    done = cogspan(command, "models/fan/fan.json", *table(ANIMALS), status=2)
    assert (
        '--knowledge is not for an experiment, whose file gives tables by its key "knowledge"' in done.stderr
    )


def test_a_run_does_not_write_over_a_table(cogspan, model, table, tmp_path):
    options = *table(ANIMALS), "--associations", tmp_path / "animals.csv"
    done = cogspan("run", model("(add-dm-from animals)"), *options, status=1)
    assert "so it is kept" in done.stderr and (tmp_path / "animals.csv").read_text() == ANIMALS


def test_a_state_loads_only_with_the_same_knowledge(cogspan, model, table, tmp_path):
    path, state = model("(add-dm-from words digits)"), tmp_path / "state.json"
    cogspan("run", path, *table(ANIMALS, "words"), "--save-state", state)
    cogspan(
        "run", path, *table(ANIMALS.replace(",", ";").replace("\n", "\r\n"), "words"), "--load-state", state
    )

    head, *rows = ANIMALS.splitlines(keepends=True)
    for other in ANIMALS.replace("4.5", "4.6"), "".join([head, *reversed(rows)]), None:
        option = table(other, "words") if other else ()
        done = cogspan("run", path, *option, "--load-state", state, status=1)
        assert "it was saved with other knowledge" in done.stderr


def test_a_state_without_knowledge_says_nothing_of_it(cogspan, model, tmp_path):
    cogspan("run", model(""), "--save-state", tmp_path / "state.json")
    assert "knowledge_hash" not in json.loads((tmp_path / "state.json").read_text())
