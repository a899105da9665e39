"""Figures are fit for a paper, and can be drawn again from the files beside them."""

import csv
import re
import subprocess
from urllib.parse import unquote_to_bytes
from xml.etree import ElementTree

import pytest

TEN_LENGTHS = {"lengths": list(range(2, 12)), "repeats": True}
DATA = "group,block,correct\nold,1,1\nold,1,0\nold,2,1\nyoung,1,0\nyoung,2,1\n"
AWKWARD = [
    "`touch ran`",
    '"; system("touch ran"); "',
    "'; system('touch ran'); '",
    '\\"1 @name $1 ${x} \\',
    "it's @table # } {",
    "100% %s %n %%",
    "a_1^2 {/Symbol b} &{x} ~a \\n \\U+221E",
    "<b>&amp; &#x0; ]]>",
    "größe 記憶",
    "=1+1",
    "two\nsystem('touch ran')",
]


def texts(svg):
    """Less the invisible character that keeps gnuplot from writing markup."""
    found = ElementTree.parse(svg).findall(".//{*}text")
    return ["".join(text.itertext()).strip().replace("\u2060", "") for text in found]


def redraw(figures, name):
    subprocess.run(["gnuplot", "--default-settings", f"{name}.gp"], cwd=figures, check=True)
    return (figures / f"{name}.svg").read_bytes()


def test_the_script_draws_the_same_figure_from_the_table(score):
    drawn = score(DATA, "--by", "group", "--by", "block", figures=True, out="drawn").files()
    out = score(DATA, "--by", "group", "--by", "block")
    figures = out.folder / "figures"
    assert {path.name for path in figures.iterdir()} == {"accuracy.gp", "accuracy.csv"}
    points = [(row["series"], row["x"], row["y"]) for row in out.table("figures/accuracy.csv")]
    assert points == [("old", "1", "0.5"), ("old", "2", "1"), ("young", "1", "0"), ("young", "2", "1")]
    assert redraw(figures, "accuracy") == drawn["figures/accuracy.svg"]
    assert (figures / "accuracy.pdf").read_bytes().startswith(b"%PDF")

    table = figures / "accuracy.csv"
    table.write_text(table.read_text().replace("1,0.5,", "1,0.7,"))
    assert redraw(figures, "accuracy") != drawn["figures/accuracy.svg"]


def test_the_page_holds_its_figures_and_the_pdf_no_date(score):
    files = score(DATA, "--by", "group", figures=True).files()
    [image] = re.findall(rb'src="data:image/svg\+xml,([^"]*)"', files["report.html"])
    assert unquote_to_bytes(image) == files["figures/accuracy.svg"]
    assert b"CreationDate" not in files["figures/accuracy.pdf"]


@pytest.mark.parametrize("place", ["category", "legend", "title"])
def test_a_users_text_stays_text(score, tmp_path, place):
    for start in range(0, len(AWKWARD), 4):
        names = AWKWARD[start : start + 4]
        with open(tmp_path / "names.csv", "w", newline="", encoding="utf-8") as file:
            rows = [(name, a, b, 1) for name in names for a in (1, 2) for b in (1, 2)]
            csv.writer(file).writerows([("name", "a", "b", "correct"), *rows])
        by = {"category": ["name"], "legend": ["name", "a"], "title": ["name", "a", "b"]}[place]
        options = [word for column in by for word in ("--by", column)]
        out = score((tmp_path / "names.csv").read_bytes(), *options, figures=True)
        redraw(out.folder / "figures", "accuracy")
        shown = {text.lower() for text in texts(out.folder / "figures/accuracy.svg")}
        assert {name.replace("\n", " ").lower() for name in names} <= shown
        assert not list(tmp_path.rglob("ran"))
    assert "'=1+1" in (out.folder / "figures/accuracy.csv").read_text()


def test_ten_lengths_get_a_panel_each(simulate):
    rows = simulate(TEN_LENGTHS).table("figures/position_accuracy.csv")
    assert {row["panel"] for row in rows} == {f"Forward, length {n}" for n in TEN_LENGTHS["lengths"]}
    assert len({row["series"] for row in rows}) == 1


@pytest.mark.parametrize(("options", "width"), [([], 180), (["--figure-width", 85], 85)])
def test_a_figure_has_its_width_and_legible_text(simulate, options, width):
    files = simulate(TEN_LENGTHS, *options, figures=True).files()
    svg = ElementTree.fromstring(files["figures/position_accuracy.svg"])
    assert float(svg.get("width")) * 25.4 / 96 == pytest.approx(width, abs=0.4)
    assert svg.get("viewBox").split()[2] == svg.get("width")
    sizes = {float(group.get("font-size")) for group in svg.findall(".//*[@font-size]")}
    assert min(sizes) * 72 / 96 >= 7
    points = re.search(rb"/MediaBox \[ 0 0 (\S+)", files["figures/position_accuracy.pdf"])[1]
    assert float(points) * 25.4 / 72 == pytest.approx(width, abs=0.4)
    assert (b"layout 3,4 " in files["figures/position_accuracy.gp"]) == (width == 180)


def test_labels_are_replaced_and_one_that_matches_nothing_gets_a_warning(score):
    labels = ["old=Age ≥ 60", "Block=`touch ran` = 5%", "Correct (proportion)=", "yuong=Students"]
    options = [word for label in labels for word in ("--label", label)]
    out = score(DATA, "--by", "group", "--by", "block", *options, figures=True)
    words = {text for text in texts(out.folder / "figures/accuracy.svg") if not re.fullmatch(r"[\d.]*", text)}
    assert words == {"Age ≥ 60", "young", "`touch ran` = 5%"}
    assert {row["series"] for row in out.table("figures/accuracy.csv")} == {"Age ≥ 60", "young"}
    warning = "no figure has the label 'yuong'; did you mean 'young'?"
    assert warning in out.stderr
    assert [text for text in out.record()["warnings"] if "label" in text] == [warning]


@pytest.mark.parametrize(
    ("option", "value", "message"),
    [
        ("--figure-width", 59, "60"),
        ("--figure-width", 401, "400"),
        ("--figure-width", "85mm", "85mm"),
        ("--label", "old", "OLD=NEW"),
        ("--label", "=new", "OLD=NEW"),
    ],
)
def test_a_bad_style_is_refused(score, option, value, message):
    out = score(DATA, option, value, status=2)
    assert message in out.stderr
    assert not out.folder.exists()
