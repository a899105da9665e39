"""Data as experiments save them give the right figures, or a refusal whose option then does."""

import shlex
from pathlib import Path

import pytest

DATA = Path(__file__).with_name("data")
GORILLA = """Event Index,Participant Private ID,Zone Type,Response,Correct
1,7,content_web_audio,AUDIO STARTED,0
2,7,response_button_text,cat,1
3,7,content_web_audio,AUDIO STARTED,0
4,7,response_button_text,dog,1
END OF FILE"""
ATTEMPTS = "Zone Type,Attempt,Response,Correct\nkeys,1,f,0\nkeys,2,j,1\nkeys,1,j,1\nkeys,,,0\n"
SURVEY = "trial_type,response,correct\nfix,,\nchoice,f,1\nfix,,\nchoice,j,0\nage,31,\n"
SHOWN_THEN_ANSWERED = (DATA / "event-rows.csv").read_text().replace("s1,instructions,,\n", "")


def text_of(data):
    return (DATA / data).read_bytes() if isinstance(data, str) and "\n" not in data else data


def accuracy(out):
    """The share right, and of how many, over all conditions."""
    rows = [row for row in out.table("summary.csv") if row["measure"] in ("accuracy", "list_accuracy")]
    count = sum(int(row["n"]) for row in rows)
    return sum(float(row["value"]) * int(row["n"]) for row in rows) / count, count


@pytest.mark.parametrize(
    ("data", "right"),
    [
        ("accents-case.csv", (1, 4)),
        ("presented,recalled\ne\u0301te\u0301 Straße,ÉTÉ STRASSE\n", (1, 1)),
        ("key-lists.csv", (1, 4)),
        ("digits-vs-keys.csv", (1, 1)),
        ("undefined-correct.csv", (0.5, 2)),
        ("presented,recalled\nreturn enter,\"['return', 'enter']\"\n", (1, 1)),
        ("presented,recalled\n0582,582\n0731,0731\n", (0.5, 2)),
        ("presented,recalled\n29,13\n46,23\n25,45\n63,53\n", (0, 4)),
        ("presented,recalled\n10-11-12,10-11-12\n20-12-19,20-19-12\n", (0.5, 2)),
        ("presented,recalled\n<p>582</p>,582\n<div style='a: 1; b: 2'><b>69</b></div>,96\n", (0.5, 2)),
        ("expected,response\n<h1>f</h1>,f\n", (1, 1)),
        ("expected,response\nf|j,f\nf|j,f|j\n", (0.5, 2)),
        ("block,correct\n0,0\n0,1\n1,1\n1,1\n1,1\n", (0.8, 5)),
        ("attempt,presented,recalled\n1,58,58\n2,69,96\n", (0.5, 2)),
        ("constraint.thisN,two.thisN,correct\n0,,1\n,0,0\n", (0.5, 2)),
        ("expected,response\nno response,\nno response,f\nf,f\n", (2 / 3, 3)),
        ("correct\n[1]\n[0]\n", (0.5, 2)),
        ("presented,recalled\npass cat,pass cat\n", (1, 1)),
        ("word,correct\ntotal,1\npractice,0\n", (0.5, 2)),
        ("kind,response,correct\ngo,j,1\ngo,j,1\nstop,,1\nstop,,1\n", (1, 4)),
        ("expected,response\n1,num_1\n007,7\n", (0.5, 2)),
        ("presented,recalled\n582,582return\n694,67backspace94\n", (1, 2)),
        ('presented,recalled\n\'0582,"""0582"""\n"=""0731""",\'0731\'\n', (1, 2)),
        ("word,correct\npractice,0\ntable,1\npractice,1\ntable,1\n", (0.75, 4)),
        ("expected,response\nf,F\nj,f\nj,\n", (1 / 3, 3)),
    ],
    ids=lambda value: str(value)[:40],
)
def test_what_is_not_ambiguous_is_read(score, data, right):
    assert accuracy(score(text_of(data))) == right


@pytest.mark.parametrize(
    ("data", "advice", "options", "right"),
    [
        ("blank-correct.csv", "--recode correct:=0", "", (0.4, 5)),
        ("blank-correct.csv", "--recode correct:=", "", (1, 2)),
        ("timeout-na.csv", "--recode correct:NA=0", "", (0.5, 4)),
        ("timeout-na.csv", "--where 'correct!=NA'", "", (1, 2)),
        ("event-rows.csv", "--where screen=answer", "", (1, 2)),
        (SHOWN_THEN_ANSWERED, "--where screen=answer", "", (1, 2)),
        ("presented,recalled\n12,\n12,12\n34,\n34,34\n", "--where 'recalled!='", "", (1, 2)),
        ("screen,response,correct\nfix,,0\nask,f,1\nfix,,0\nask,j,1\n", "--where screen=ask", "", (1, 2)),
        (GORILLA, "--where 'Zone Type=response_button_text'", "", (1, 2)),
        ("phase,correct\npractice,0\npractice,0\ntest,1\n", "--where 'phase!=practice'", "", (1, 1)),
        (
            "Zone Type,Response,Correct\nfixation,,0\nresponse,f,1\n",
            "--where 'Zone Type=response'",
            "",
            (1, 1),
        ),
        (ATTEMPTS, "--where Attempt=1 --where Attempt=", "", (1 / 3, 3)),
        (ATTEMPTS, "--recode Attempt:2=2", "", (0.5, 4)),
        ("prac.thisN,correct\n0,0\n1,0\n,1\n", "--where prac.thisN=", "", (1, 1)),
        ("training.ran,correct\n1,0\nNA,1\n", "--where training.ran=NA", "", (1, 1)),
        ("block,correct\n0,0\n1,1\n1,1\n1,1\n", "--where 'block!=0'", "", (1, 3)),
        ("block,correct\n0,0\n1,1\n1,1\n1,1\n", "--recode block:0=0", "", (0.75, 4)),
        (SURVEY, "--where trial_type=choice", "", (0.5, 2)),
        (
            'run_id,subject_id,correct\n1,"""",1\n1,"""",1\n2,"""",0\n',
            "--column subject=run_id",
            "",
            (2 / 3, 3),
        ),
        ("first.corr,main.corr\n0,\n,1\n", "--column correct=main.corr", "--where 'main.corr!='", (1, 1)),
        ("is_practice,correct\nTrue,0\nFalse,1\n", "--where 'is_practice!=True'", "", (1, 1)),
        ("block,correct\npractice1,0\nmain,1\n", "--recode block:practice1=practice1", "", (0.5, 2)),
        (
            "cond,response,correct\neasy,f,1\neasy,j,1\nhard,,0\nhard,,0\n",
            "--recode response:=",
            "",
            (0.5, 4),
        ),
        ("subject,correct\n1,1\nMean,1\n", "--where 'subject!=Mean'", "", (1, 1)),
        (
            "list,trial_type,position,item\n1,study,1,5\n1,recall,1,num_5\n1,recall,2,return\n",
            "--where 'item!=return'",
            "",
            (1, 1),
        ),
        ("subject,correct,rt\n1,1,5\n1,0,7\nTotal,1,\n", "--where 'subject!=Total'", "", (0.5, 2)),
        ("mode-column.csv", "--column direction=condition", "", (1, 4)),
        ("all-backward.csv", "--constant direction=backward", "", (1, 3)),
        ("coded-direction.csv", "--recode direction:0=forward", "--recode direction:1=backward", (1, 2)),
        ("coded-direction.csv", "--column direction= --constant direction=forward", "", (0.5, 2)),
        ("backward-stored.csv", "--column expected=", "presented", (1, 3)),
        ("backward-stored.csv", "--recode direction:backward=backward", "", (1 / 3, 3)),
        ("lost-zero-backward.csv", "--recode recalled:825=0825", "--recode recalled:731=0731", (1, 3)),
        ("direction,presented,recalled\nb,731,1370\n", "--recode presented:731=0731", "", (1, 1)),
        (
            "file-names.csv",
            "--recode ",
            " --recode ".join(f"presented:stim/{n}.png={n}" for n in "582694"),
            (1, 2),
        ),
        ("presented,recalled\n58,\"['5', 'lshift', '8']\"\n", "--recode recalled:lshift=", "", (1, 1)),
        ("presented,recalled\n5826,58 26\n", "--recode 'recalled: ='", "", (1, 1)),
        ("space-separated.dat", "--separator ' '", "", (1, 1)),
        ('presented   recalled\n582   582\n694    ""\n', "--separator ", "space", (0.5, 2)),
        ("presented::recalled\n582::582\n", "--separator :", ":", (1, 1)),
        ("presented,recalled\né à,É À\n".encode("cp1252"), "--encoding windows-1252", "", (1, 1)),
        ("presented\trecalled\n58\t58\n".encode("utf-16"), "--encoding utf-16", "", (1, 1)),
        ("correct,key.corr\n1,0\n1,1\n", "--column correct=key.corr", "", (0.5, 2)),
        ("correct,response\nyes,yes\nno,no\n", "--column expected=correct", "", (1, 2)),
        ("expected,response\nf/j,f\nk,k\n", "--recode expected:f/j=f/j", "", (0.5, 2)),
        ("id,correct\na,1\na,1\nb,0\nb,0\n", "--column subject=id", "", (0.5, 4)),
        ("response,correct,latency_s\nf,1,0.9\nNone,1,0.3\n", "--recode response:None=None", "", (1, 2)),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_refusal_names_the_option_that_settles_it(score, data, advice, options, right):
    """`options` goes on from the advice, or adds to it."""
    assert advice in score(text_of(data), status=1).stderr
    command = advice + (" " if options.startswith("--") else "") + options
    assert accuracy(score(text_of(data), *shlex.split(command))) == pytest.approx(right)


@pytest.mark.parametrize(
    ("data", "advice", "omissions"),
    [
        ("response,correct\nf,1\nNo Response,0\n", "--recode 'response:No Response='", [0.5]),
        ("response,correct\nf,1\ntimeout,0\n", "--recode response:timeout=timeout", [0]),
        ("presented,recalled\n58,58\n69,TIMEOUT\n", "--recode recalled:TIMEOUT=", [0.5, 0.5]),
        ("presented,recalled\nant bee,blank bee\n", "--recode recalled:blank=_", [1, 0]),
        ("presented,recalled\nant bee,blank bee\n", "--recode recalled:blank=blank", [0, 0]),
        ("list,trial_type,position,item\n1,study,1,5\n1,recall,1,pass\n", "--recode item:pass=_", [1]),
    ],
)
def test_a_word_for_no_response_is_not_scored_as_a_response(score, data, advice, omissions):
    assert advice in score(data, status=1).stderr
    assert score(data, *shlex.split(advice)).values("omission_rate") == omissions


def test_the_advice_on_a_log_leaves_out_questions_that_have_no_right_answer(score):
    assert "give --where trial_type=choice;" in score(SURVEY, status=1).stderr


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (
            "cut-short.csv",
            "data.csv:3:7: error: this row has 2 cells and the header has 3, so it may be cut short",
        ),
        ("subject,presented,recalled\nb,1234\na,1234,1234\n", "may be cut short"),
        ("1,12,12\n1,34,34\nsubject,presented,recalled\n2,56,56\n", "look like data, not titles"),
        ("presented,recalled\n12,12\nsubject,presented,recalled\n2,56,56\n", "look like data, not titles"),
        ("response,correct\nf,1\n,\nj,1\n", "some rows have only empty cells"),
        ("presented;recalled;latency_s\n58;58;2,45\n", "one time with a decimal comma"),
        ('presented,recalled\n582,"{""Q0"":""582"",""sure"":""4""}"\n', "is not one character"),
        ("subject,trial,block,row,correct,latency_s\n1,1,1,1,1,512\n", "most latencies are over 100 s"),
        ("presented,recalled\n<b>5</b><b>8</b>,58\n", "has HTML among its items"),
        ("presented,recalled\n5<br>8,58\n", "has HTML among its items"),
        ("expected,response\n\"['f', 'j']\",j\nk,k\n", "the response is one of them"),
        ('presented,recalled\n"582,582"\n"694,694"\n', "this whole row is one cell in quotation marks"),
        ("response,correct\n582,3\n", "if it counts the items of a list"),
        ("presented,recalled\naA,aA\n", "'a' and 'A' differ only in case"),
    ],
)
def test_a_damaged_file_is_refused(score, data, message):
    assert message in score(text_of(data), status=1).stderr


def test_a_measure_exists_only_where_the_columns_can_show_it(score):
    for data in "correct\n1\n0\n", "correct,latency_s\n1,\n0,\n":
        assert [row["measure"] for row in score(data).table("summary.csv")] == ["accuracy"]


def test_people_are_told_apart_by_a_column_with_a_usual_name(score):
    assert score(text_of("participant.csv")).values("accuracy", "se") == [pytest.approx(0.231, abs=5e-4)]


def test_milliseconds_are_not_taken_for_seconds(score):
    data = text_of("rt-ms.csv")
    assert "--column latency_ms=rt" in score(data, "--column", "latency_s=rt", status=1).stderr
    assert score(data, "--column", "latency_ms=rt").values("latency_s") == [pytest.approx(0.57675)]
    assert score("correct,latency_s\n1,300\n", "--column", "latency_s=latency_s").values("latency_s") == [300]


@pytest.mark.parametrize("data", ["rt-zero.csv", "response,correct,latency_ms\nf,1,500\nNone,0,2000\n"])
def test_a_time_out_is_no_response(score, data):
    out = score(text_of(data))
    assert (out.values("latency_s"), out.values("omission_rate")) == ([0.5], [0.5])


def test_rising_times_need_their_meaning(score):
    data = text_of("running-times.csv")
    assert "--times from-cue" in score(data, status=1).stderr
    assert score(data, "--times", "from-cue").values("latency_s") == pytest.approx([1.9, 0.4, 0.4, 0.4])
    assert score(data, "--times", "gaps").values("latency_s") == pytest.approx([1.9, 2.3, 2.7, 3.1])
    falling = "presented,recalled,latency_s\n12,12,2 1\n"
    assert "do not rise" in score(falling, "--times", "from-cue", status=1).stderr


def test_times_from_the_cue_in_the_long_form(score):
    rows = [f"1,{kind},{n},{n},{n / 2 + 1}" for kind in ("study", "recall") for n in (1, 2, 3)]
    data = "\n".join(["list,trial_type,position,item,latency_s", *rows])
    assert "--times from-cue" in score(data, status=1).stderr
    assert score(data, "--times", "from-cue").values("latency_s") == [1.5, 0.5, 0.5]


@pytest.mark.parametrize(
    ("times", "options"), [("1, 2, 3, 5, 6", []), ("1, 1, 1, 2, 1", ["--times", "gaps"])]
)
def test_the_time_of_a_correction_goes_to_the_item_that_stays(score, times, options):
    data = f"presented,recalled,latency_s\n58,\"['5', '3', 'backspace', '8', 'return']\",\"[{times}]\"\n"
    assert score(data, *options).values("latency_s") == [1, 4]


def test_labels_that_differ_in_case_are_kept_apart_or_joined_as_the_user_says(score):
    data = text_of("case-levels.csv")
    assert "--recode cond:a=A" in score(data, "--by", "cond", status=1).stderr
    apart = score(data, "--by", "cond", "--recode", "cond:a=a", "--recode", "subject:Ab1=Ab1")
    assert (apart.values("accuracy"), apart.record()["subjects"]) == ([1, 0], 2)
    joined = score(data, "--by", "cond", "--recode", "cond:a=A", "--recode", "subject:Ab1=aB1")
    assert (joined.values("accuracy"), joined.record()["subjects"]) == ([0.5], 1)


def test_numbers_that_are_written_differently_are_different_levels(score):
    out = score(text_of("levels-1.10.csv"), "--by", "list_version")
    assert [out.values("accuracy", list_version=level) for level in ("1.1", "1.10")] == [[0], [1]]


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "raw").mkdir()
    files = {
        "a.csv": "subject,key.corr\n1,\n1,1\n1,1\n",
        "b.csv": "subject,key.corr\n1,0\n1,0\n",
        "aborted.csv": "subject,welcome\n2,space\n",
        "empty.csv": "\n",
        "README.txt": "Collected in May.",
    }
    for name, text in files.items():
        (tmp_path / "raw" / name).write_text(text)
    return ["--column", "correct=key.corr", "--where", "key.corr!="]


def test_a_folder_is_one_data_set_in_which_every_row_is_accounted_for(lab, folder):
    out = lab("score", "raw", *folder)
    assert (out.values("accuracy"), out.values("accuracy", "se")) == ([0.5], [0.5])
    warnings = " ".join(out.record()["warnings"])
    for words in "keeps 4 of the 6 rows", "2 of the 4 files have no row to read", "are not read: README.txt":
        assert words in warnings
    assert "aborted.csv (which has no column 'key.corr')" in warnings
    assert (
        lab("score", "raw/a.csv", "raw/b.csv", *folder, out="two").files()["summary.csv"]
        == out.files()["summary.csv"]
    )


def test_a_person_belongs_to_a_file_unless_the_user_says_otherwise(lab, folder):
    assert lab("score", "raw", *folder).record()["subjects"] == 2
    assert lab("score", "raw", *folder, "--same-people").record()["subjects"] == 1


@pytest.mark.parametrize(
    ("header", "sound", "odd", "advice"),
    [
        ("direction,presented,recalled", "b,5821,1285", "b,6943,6943", "--column expected="),
        ("presented,recalled", "5821,5821", "6943,3496", "--constant direction=backward"),
        ("presented,recalled,latency_s", "582,582,1.5 0.4 0.3", "694,694,1.5 1.9 2.2", "--times from-cue"),
        ("response,correct", "f,1\nj,0", "f,1\nj,", "--recode correct:=0"),
    ],
)
def test_sound_files_do_not_hide_one_that_is_in_doubt(lab, tmp_path, header, sound, odd, advice):
    (tmp_path / "a.csv").write_text("\n".join([header, *[sound] * 20]))
    (tmp_path / "b.csv").write_text(f"{header}\n{odd}\n")
    message = lab("score", "a.csv", "b.csv", status=1).stderr
    assert message.startswith("b.csv:") and advice in message


def test_a_condition_under_another_name_is_not_pooled_over(score, tmp_path):
    (tmp_path / "people.csv").write_text("rep,correct\n1,0\n1,0\n2,1\n2,1\n")
    mine = ["block,correct\n1,0\n2,1\n3,1\n", "--by", "block", "--human", "people.csv"]
    assert "--column block=rep" in score(*mine, status=1).stderr
    assert score(*mine, "--column", "block=rep").record()["comparisons"][0]["rmse"] == 0


def test_the_trials_of_several_models_are_not_pooled(simulate, lab, root):
    models = [
        "--model",
        root / "tests/tools/lab/echo.lisp",
        "--model",
        root / "models/serial-recall/chaining.lisp",
    ]
    simulate({"lengths": [2]}, *models, out="both")
    assert "--where model=chaining" in lab("score", "both/trials.csv", status=1).stderr
    assert lab("score", "both", "--where", "model=echo").values("list_accuracy", "n") == [3]


def test_a_file_is_not_counted_twice_or_for_the_wrong_side(lab, folder):
    assert "it is given twice" in lab("score", "raw", "./raw/a.csv", *folder, status=1).stderr
    twice = ["--human", "raw", "--human", "raw/a.csv"]
    assert "it is given twice" in lab("score", "raw/b.csv", *twice, *folder, status=1).stderr
    pattern = ["raw/a.csv", "--human", "raw/b.csv", "raw/aborted.csv"]
    assert "give the TRIALS together" in lab("score", *pattern, *folder, status=2).stderr


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--where phaze=test", "no file has a column 'phaze'; did you mean 'phase'?"),
        ("--where phase=tset", "no row has phase 'tset', only 'test', 'warm'"),
        ("--where phase!=wram", "matches no row; did you mean 'warm'?"),
        ("--where phase!=WARM", "matches nothing, but the data have 'warm'"),
        ("--where phase!=warm,up", "give a --where for each value"),
        ("--recode correct:0.000=", "matches nothing, but the data have '0'"),
        ("--times gaps", "no file holds lists"),
        ("--recode corect:x=1", "no file has a column 'corect'"),
        ("--column latency_s=rt", "no column 'rt'"),
        ("--constant correct=1", "the data have that column"),
        ("--constant group=old", "would not be used"),
        ("--encoding klingon", "there is no encoding 'klingon'"),
    ],
)
def test_an_option_is_never_ignored(score, options, message):
    assert message in score("phase,correct\nwarm,0\ntest,1\n", *options.split(), status=1).stderr


def test_a_filter_that_passes_a_file_by_says_so(lab, tmp_path):
    (tmp_path / "plain.csv").write_text("correct\n1\n0\n")
    (tmp_path / "blocks.csv").write_text("block,correct\n1,1\n2,0\n")
    result = lab("score", "plain.csv", "--human", "blocks.csv", "--where", "block=2")
    assert "plain.csv: note: there is no column 'block' here" in result.stderr
    assert "blocks.csv: note: --where keeps 1 of the 2 rows" in result.stderr


def test_an_experiment_file_has_the_same_options(simulate, tmp_path):
    (tmp_path / "a.txt").write_text("screen shown typed\nintro NA NA\nanswer 582 x\n")
    (tmp_path / "b.txt").write_text("screen shown typed\nanswer 694 469\n")
    human = {
        "file": ["a.txt", "b.txt"],
        "separator": " ",
        "columns": {"presented": "shown", "recalled": "typed"},
        "where": {"screen": "answer"},
        "recode": {"typed": {"x": 285}},
        "constant": {"direction": "backward"},
        "measures": ["list_accuracy"],
    }
    out = simulate({"lengths": [3], "directions": ["backward"]}, file={"human": [human]})
    assert [(c["points"], c["rmse"]) for c in out.record()["comparisons"]] == [(1, 0.5)]
