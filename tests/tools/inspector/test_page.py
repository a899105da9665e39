"""Using the page."""

from urllib.parse import parse_qs, urlparse

import pytest
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.wait import WebDriverWait

FERRY = """(sgp :esc t :lf 0.3 :rt -1) (chunk-type trip at) (chunk-type leg from to)
(define-chunks quay mill weir) (add-dm (first-leg from quay to mill) (second-leg from mill to weir))
(goal-focus (at quay)) (p ask =goal> at =here ?retrieval> state free buffer empty ==> +retrieval> from =here)
  (P Sail ; (on to the next
     =goal> =retrieval> to =there
   ==> =goal> at =there !output! ("a ) in a string"))"""


def address(page, name):
    """Waits for the address to have that name."""
    given = WebDriverWait(page.browser, 5, 0.02).until(
        lambda browser: parse_qs(urlparse(browser.current_url).fragment).get(name)
    )
    return given[0]


def test_a_firing_has_its_own_text_its_bindings_and_what_it_changed(inspect, page, model):
    inspect(model(FERRY))
    page.press("pp")
    assert page.text("#firing pre") == "\n".join(line[2:] for line in FERRY.splitlines()[3:])
    assert page.text("#firing .bindings") == "=there MILL"
    assert page.text("#firing .remark") == "model.lisp, line 5"
    assert (page.texts("[data-buffer=goal] del"), page.texts("[data-buffer=goal] ins")) == (
        ["QUAY"],
        ["MILL"],
    )
    page.press(Keys.ARROW_RIGHT)
    assert page.texts("#buffers ins") == []


def test_search_finds_productions_chunks_and_failures(inspect, page, model):
    inspect(model(FERRY))

    def search(words, *keys):
        page.press(Keys.HOME, "/", words, *keys, Keys.ESCAPE)
        return page.line, page.text("#found")

    assert search("failure", Keys.ENTER) == ((1.665, "✗ retrieval-failure"), "1 of 1")
    assert search("sail", Keys.ENTER, Keys.ENTER) == ((0.4, "production-fired SAIL"), "2 of 4")
    assert search("second-l", Keys.ENTER) == ((0.45, "start-retrieval"), "1 of 3")
    assert search("weir", Keys.ENTER)[0] == (0.75, "set-buffer-chunk RETRIEVAL SECOND-LEG")
    page.press("N")  # round to the last, which is the request
    assert page.line == (0.85, "module-request RETRIEVAL")
    assert search("lock", Keys.ENTER) == ((0, "start"), "0 found")


def test_the_address_keeps_the_place(inspect, page, busy, tmp_path):
    inspect(busy, "--time", 5)
    page.click("#tab-retrieval")
    page.press("rrr++")
    address(page, "to")
    kept = page.browser.current_url
    before = page.line, page.text("#view"), page.find("#cursor").location
    page.open(tmp_path / "run.html", "#" + urlparse(kept).fragment)
    assert (page.line, page.text("#view"), page.find("#cursor").location) == before
    page.click("#tab-flow")
    page.browser.back()
    WebDriverWait(page.browser, 5, 0.02).until(lambda _: page.text("#view") == before[1])
    page.go("event=1e99&from=x&to=-5&view=none&link=%09&production=none&time=x")
    assert page.texts("#buffers")


def test_the_timeline_zooms_to_milliseconds_and_takes_clicks(inspect, page, model):
    inspect(model(FERRY))
    lanes = page.find("#lanes")
    # The second lane is declarative memory's, and its last bar is the failure.
    ActionChains(page.browser).move_to_element_with_offset(
        lanes, 400, 54 - lanes.size["height"] // 2
    ).click().perform()
    assert page.line == (0.85, "start-retrieval")
    page.press("+" * 15)
    WebDriverWait(page.browser, 5, 0.02).until(
        lambda _: float(address(page, "to")) - float(address(page, "from")) == pytest.approx(2, abs=0.02)
    )
    assert float(address(page, "from")) <= 850 <= float(address(page, "to"))
    page.press(Keys.HOME)
    assert page.find("#cursor").is_displayed()


def test_a_conflict_shows_the_noise_that_settled_it(inspect, page, model):
    rules = "(chunk-type task n) (goal-focus (n 1)) (p low =goal> ==>) (p high =goal> ==>) (spp high :u 0.5)"
    inspect(model("(sgp :esc t :egs 1)" + rules), "--time", 2)
    winners = set()
    for _ in range(12):
        page.press("p")
        rows = page.table("#conflict")
        assert rows[0][0] == page.line[1].split()[1] + " ✓"
        assert {name.split()[0]: utility for name, utility, *_ in rows} == {"LOW": "0.000", "HIGH": "0.500"}
        assert all(
            float(u) + float(noise) == pytest.approx(float(total), abs=0.0011) for _, u, noise, total in rows
        )
        assert float(rows[0][3]) > float(rows[1][3])
        winners.add(rows[0][0])
    assert len(winners) == 2
    inspect(model("(sgp :esc t :ut 1)" + rules), address="#time=1")
    assert page.text("#conflict .remark") == "None reached :ut 1.000."


def test_a_condition_in_lisp_is_shown_as_the_run_found_it(inspect, page, model):
    rules = """(defvar *asked* 0) (chunk-type task n) (goal-focus (n 1)) (p idle =goal> ==>)
        (p third =goal> !eval! (= (incf *asked*) 3) ==>) (p other =goal> n 2 !eval! (incf *asked*) ==>)"""
    inspect(model(rules), "--time", 1)
    page.press("pp")
    assert page.table("#mismatches") == [
        ["THIRD", "!eval! on line 3 wants a true result, but it is NIL"],
        ["OTHER", "=goal> n wants 2, but it is 1"],
    ]
    page.press("p")
    assert page.line == (0.15, "production-fired THIRD")


def test_the_screen_has_its_items_and_the_place_of_attention(inspect, page, busy):
    inspect(busy, "--time", 1, address="#time=0.4")
    assert page.texts("#screen text") == ["ash elm oak"]
    x, y = (int(page.find("#screen .attention").get_attribute(name)) for name in ["cx", "cy"])
    assert (x, y) in [(31, 106), (59, 106), (87, 106)]


def test_a_learned_production_is_shown_from_when_it_is_made(inspect, page, root):
    inspect(root / "models/compilation/practice.json", address="#view=flow")
    learned = next(name for name in page.texts("#pairs .production") if name.startswith("PRODUCTION"))
    page.go(f"view=instant&event=999999&production={learned}")
    assert page.text("#chosen pre").startswith(f"(p {learned}\n")


def test_the_networks_elements_follow_their_stimuli(inspect, page, model):
    rules = """(sgp :esc t :association attention-network :ga 1) (chunk-type task cue)
        (define-chunks bell light) (goal-focus (cue bell))
        (p swap =goal> cue bell ==> =goal> cue light) (p end =goal> cue light ==> -goal>) (spp :at 3)"""
    inspect(model(rules))

    def activity(time):
        page.go(f"view=network&time={time}")
        return {
            name: (float(excitation), float(attention))
            for name, excitation, attention, _ in page.table("#network")
        }

    assert activity(0) == {"BELL": (0, 0), "LIGHT": (0, 0)}
    assert min(activity(3.001)["BELL"]) > 0.5
    assert activity(3.002)["LIGHT"] == (0, 0)
    assert max(activity(6)["BELL"]) < 0.2 < 0.5 < min(activity(6.001)["LIGHT"])


def test_bold_is_drawn_for_the_modules_that_were_used(cogspan, page, model, tmp_path):
    cogspan(
        "run",
        model(FERRY + "(spp ask :at 3)"),
        "--bold",
        tmp_path / "b.csv",
        "--report",
        tmp_path / "run.html",
    )
    page.open(tmp_path / "run.html", "#view=bold")
    assert {"production", "retrieval"} <= set(page.texts("figcaption"))
    assert "manual" not in page.texts("figcaption")


def test_a_models_fault_ends_the_page_and_not_the_recording(inspect, page, model):
    done = inspect(
        model(
            "(chunk-type task n) (goal-focus (n 2))"
            "(p down =goal> n =n !bind! =m (- =n 1) !bind! =r (/ 1 =n) ==> =goal> n =m)"
        ),
        status=1,
    )
    assert "shows the run up to there" in done.stderr
    page.press(Keys.END)
    assert page.line[0] == 0.1
    assert page.line[1].startswith("✗ error ")
    assert page.text("[data-buffer=goal] .value") == "0"


def test_names_and_strings_stay_text(inspect, page, model):
    tag = "</script><img src=x onerror=alert(1)><!--"
    rules = f"""(sgp :esc t :lf 0.1 :association hebbian :retrieval-activation 1 :al-spread-chunks t)
        (chunk-type fact |<i>|) (add-dm (|{tag}| |<i>| "{tag} {{model}} é"))
        (install-device (open-exp-window "w")) (add-text-to-exp-window nil "{tag}" :color '|url(http://localhost/)|)
        (p |<b>| ?retrieval> state free ==> +retrieval> - |<i>| nil !output! ("{tag}"))"""
    path = model(rules, name="<u>.lisp")
    path.write_text(path.read_text().replace("define-model test", "define-model |</title><s>|"))
    inspect(path, "--time", 1, address="#time=0.7")
    assert page.browser.title == "A run of </title><s>"
    for view in ["instant", "retrieval", "memory", "links", "flow", "about"]:
        page.click(f"#tab-{view}")
        assert page.texts("img, i, u, s, #view b") == []
        assert {"flow": "<b>", "about": "<u>.lisp"}.get(view, tag) in page.text("#view").lower() + "".join(
            page.titles("#view [title]")
        ).lower()


def test_the_check_of_the_console_and_the_network_can_fail(inspect, page, model):
    inspect(model(FERRY))
    page.browser.execute_async_script(
        "const image = new Image(); image.onerror = () => arguments[0](); image.src = 'none.png'"
    )
    assert any("none.png" in complaint for complaint in page.complaints())


def test_the_theme_can_be_switched(inspect, page, model):
    inspect(model(FERRY))
    paper = [page.find("html").value_of_css_property("background-color")]
    for _ in range(2):
        page.click("#theme")
        paper.append(page.find("html").value_of_css_property("background-color"))
    assert paper[0] == paper[2] != paper[1]


def test_a_lesson_has_both_hebbian_steps(inspect, page, model):
    rules = """(sgp :esc t :rt -1 :association hebbian) (chunk-type leg from) (add-dm (here) (out from here))
        (goal-focus (from here)) (p ask ?retrieval> state free buffer empty ==> +retrieval> from here)"""
    inspect(model(rules), address="#view=links&time=9")
    # The source is there on both sides of the request, so its link is 0.85 x -1 + 1.
    assert ["HERE in goal to OUT", "0.000", "-1.000", "1.000", "0.150"] in page.table("#lesson")


def test_a_utility_is_drawn_if_it_changes(inspect, page, busy):
    inspect(busy, "--time", 8, address="#view=instant&production=TYPE-IT")
    assert page.texts("#chosen figcaption") == ["Its utility, whenever it contended"]
    page.go("view=instant&production=TYPE-IT&to=100")
    assert page.texts("#chosen figcaption") == []


def test_a_blend_is_shown_as_explain_shows_it(cogspan, inspect, page, root):
    choice = root / "models/blending/choice.json"
    inspect(choice, "--trial", 11, address="#view=modules&event=99999")
    assert page.text("#accounts pre").startswith("Last blend")
    assert page.text("#accounts pre") in cogspan("explain", choice, "--trial", 11).stdout


def test_the_parameters_are_those_of_the_event(inspect, page, model):
    inspect(
        model(FERRY + "(p slow ?retrieval> buffer failure ==> -retrieval> !eval! (sgp :lf 2) !stop!)"),
        address="#view=about",
    )
    assert page.texts("#parameters .slot") == [":esc t", ":lf 0.3", ":rt -1"]
    page.press(Keys.END)
    assert ":lf 2" in page.texts("#parameters .slot")


def test_typing_in_a_filter_keeps_its_place_and_its_accents(inspect, page, model):
    inspect(model(FERRY), address="#view=memory")
    page.click("#filter")
    page.press("wir", Keys.ARROW_LEFT, Keys.ARROW_LEFT, "e")
    assert [row[0] for row in page.table("#memory")] == ["SECOND-LEG"]
    page.browser.execute_cdp_cmd(
        "Input.imeSetComposition", {"text": "´", "selectionStart": 1, "selectionEnd": 1}
    )
    page.browser.execute_cdp_cmd("Input.insertText", {"text": "é"})
    assert page.find("#filter").get_attribute("value") == "weéir"


def test_of_many_that_match_the_best_are_shown_and_the_rest_counted(inspect, page, model):
    inspect(
        model(
            "(chunk-type task n) (goal-focus (n 1))"
            + "".join(f"(p r{n} =goal> ==> -goal>)" for n in range(30))
        )
    )
    page.press("p")
    assert page.table("#conflict")[0][0] == "R29 ✓"
    assert page.texts("#conflict .remark") == [
        "Another 10 matched, with no higher totals.",
        "The last one defined wins a tie, since :er is nil.",
    ]
