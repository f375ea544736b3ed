"""A student's answers across devices, tabs and a shared computer, and what the first release saved."""

import json
import shutil
import zipfile
from pathlib import Path

import pytest
from playwright.sync_api import expect

from posteriori.builder.build import build
from tests.support.accessibility import violations
from tests.support.assignments import assignment, fragment
from tests.support.cells import type_code
from tests.support.work import downloaded, press, without_python

RELEASE = Path(__file__).parents[1] / "work" / "release"
RECORDED = json.loads((RELEASE / "recorded.json").read_text("utf-8"))
LINK = "en/assignment/" + fragment(assignment({"spam": 1, "why": 1, "ratios": 1}, version=2))
OLD_LINK = f"en/assignment/{RECORDED['fragment']}"
PHONE = {"viewport": {"width": 360, "height": 740}}
IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) Mobile/15E148"
ANA, BIA = ("Ana Souza", "2027001"), ("Bia Lima", "2027002")


@pytest.fixture(scope="module")
def site_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sheet")
    build(shutil.copytree(RELEASE / "course", folder / "course"), folder / "site")
    return folder / "site"


def sign_in(page, student, link=LINK):
    without_python(page).goto("about:blank")
    page.goto(link)
    page.locator("#name").fill(student[0])
    page.locator("#number").fill(student[1])
    page.keyboard.press("Enter")
    return page


def exercise(page, name):
    return page.locator(f"[data-exercise={name}]")


def answer(page, name):
    return exercise(page, name).get_by_test_id("answer")


def hand_in(page):
    return downloaded(page, "Download my hand-in").path()


def load(page, path, within="#sheet"):
    page.locator(f"{within} [type=file]").set_input_files(path)


def exported(page, button="Download my work"):
    return json.loads(zipfile.ZipFile(downloaded(page, button).path()).read("work.json"))["values"]


def test_corrections_made_at_the_lab_reach_the_phone_and_where_both_changed_she_chooses(new_page):
    phone, lab = sign_in(new_page(**PHONE), ANA), sign_in(new_page(), ANA)
    answer(phone, "spam").fill("0.1")
    answer(phone, "why").fill("First try")
    first = hand_in(phone)
    load(lab, first)
    expect(answer(lab, "spam")).to_have_value("0.1")
    answer(phone, "why").fill("On the bus")
    answer(lab, "spam").fill("0.2")
    answer(lab, "why").fill("At the <b>lab</b>")
    corrected = hand_in(lab)

    load(phone, corrected)
    dialog = phone.get_by_test_id("copies")
    expect(dialog.locator(".copy-content")).to_have_text(["On the bus", "At the <b>lab</b>"])
    expect(dialog.get_by_label("In the file")).to_be_checked()
    assert violations(phone) == []
    phone.keyboard.press("Escape")
    expect(phone.locator("#loaded")).to_contain_text("nothing was changed")
    expect(answer(phone, "spam")).to_have_value("0.1")
    load(phone, corrected)
    dialog.get_by_label("In this browser").check()
    press(phone, "Keep the chosen")
    expect(answer(phone, "spam")).to_have_value("0.2")

    for page, file in [(phone, first), (phone, corrected), (lab, hand_in(phone))]:
        page.locator("#loaded").evaluate("(status) => status.replaceChildren()")
        load(page, file)
        expect(page.locator("#loaded")).to_contain_text("was loaded")
        expect(answer(page, "why")).to_have_value("On the bus")
        expect(answer(page, "spam")).to_have_value("0.2")


def test_two_tabs_follow_each_other_and_one_that_missed_a_change_asks(page):
    answer(sign_in(page, ANA), "why").fill("One")
    asleep = page.context.new_page()
    asleep.add_init_script("addEventListener('storage', (event) => window.deaf && event.stopImmediatePropagation())")
    answer(sign_in(asleep, ANA), "spam").fill("0.3")
    expect(answer(page, "spam")).to_have_value("0.3")

    asleep.evaluate("window.deaf = true")
    answer(page, "why").fill("A long reason")
    asleep.wait_for_function("JSON.stringify(localStorage).includes('A long reason')")
    answer(asleep, "why").fill("One more")
    expect(asleep.locator(".copy-content")).to_have_text(["A long reason", "One more"])
    asleep.get_by_label("In the other tab").check()
    press(asleep, "Keep the chosen")
    for tab in page, asleep:
        expect(answer(tab, "why")).to_have_value("A long reason")


def test_on_a_shared_computer_no_slip_opens_or_overwrites_a_classmates_answers(page):
    answer(sign_in(page, ANA), "why").fill("Ana's reason")
    anas_file = hand_in(page)
    page.reload()
    expect(page.locator("#sign-in")).to_contain_text("no password")
    assert "Ana" not in page.content()
    load(page, anas_file, "#sign-in")
    expect(page.locator("#sign-in-question")).to_contain_text("in the name of Ana Souza")
    expect(page.locator("#sheet")).to_be_hidden()

    sign_in(page, ("Ana Lima", ANA[1]))
    expect(page.locator("#sign-in-question")).to_contain_text("with another name")
    assert violations(page) == []
    press(page, "Both are right")
    expect(answer(page, "why")).to_have_value("")
    answer(page, "why").fill("Typed under the wrong number")

    answer(sign_in(page, ("Bia Lmia", BIA[1])), "why").fill("Bia's reason")
    load(page, anas_file)
    expect(page.locator("#loaded")).to_contain_text("another registration number")
    press(page, "Correct my name or number")
    page.get_by_role("dialog").get_by_label("Full name").fill(BIA[0])
    page.keyboard.press("Enter")
    expect(page.locator("#student")).to_contain_text(BIA[0])
    expect(answer(sign_in(page, BIA), "why")).to_have_value("Bia's reason")
    expect(answer(sign_in(page, ("SOUZA, Ána", "02027.001")), "why")).to_have_value("Ana's reason")


def test_correcting_a_number_keeps_the_answers_whose_figures_stay(page):
    mistyped = (BIA[0], "2027020")
    answer(sign_in(page, mistyped), "why").fill("Bia's reason")
    answer(page, "spam").fill("0.5")
    figures = json.loads(hand_in(page).read_text())["responses"][0]["figures"]
    expect(exercise(page, "spam")).to_contain_text(f"{float(figures.split()[2]):.0%}")
    press(page, "Correct my name or number")
    page.get_by_role("dialog").get_by_label("Registration number").fill(BIA[1])
    page.keyboard.press("Enter")
    expect(page.locator("#loaded")).to_contain_text("other figures")
    expect(answer(sign_in(page, BIA), "why")).to_have_value("Bia's reason")
    expect(answer(page, "spam")).to_have_value("")
    expect(answer(sign_in(page, mistyped), "spam")).to_have_value("0.5")


def test_the_default_export_has_her_own_answers_and_nobody_elses(new_page):
    page = new_page()
    answer(sign_in(page, BIA), "why").fill("Bia's reason")
    answer(sign_in(page, ANA), "why").fill("Ana's reason")
    page.goto("en/licences/")
    press(page, "My work")
    assert [work["answer"]["text"] for work in exported(page).values()] == ["Ana's reason"]
    copy = downloaded(page, "Download my work").path()

    later = page.context.new_page()
    later.goto("en/licences/")
    press(later, "My work")
    press(later, "Download my work")
    assert exported(later, "Download without them") == {}
    later.get_by_label("Full name").fill(BIA[0])
    later.get_by_label("Registration number").fill(BIA[1])
    assert [work["answer"]["text"] for work in exported(later).values()] == ["Bia's reason"]

    home = sign_in(new_page(), ANA)
    answer(home, "why").fill("At home")
    press(home, "My work")
    load(home, copy, "dialog")
    expect(home.locator(".copy-content")).to_have_text(["At home", "Ana's reason"])
    expect(home.get_by_label("In this browser")).to_be_checked()
    home.get_by_label("In the file").check()
    press(home, "Keep the chosen")
    expect(answer(home, "why")).to_have_value("Ana's reason")


def test_the_changed_warning_stays_until_she_answers_again(page):
    answer(sign_in(page, ANA), "spam").fill("0.1")
    exercise(page, "ratios").get_by_label("1", exact=True).check()
    page.evaluate("""() => Object.entries(localStorage).forEach(([key, json]) =>
      localStorage.setItem(key, json.replace(/"fingerprint":"\\w+"/, '"fingerprint":"earlier"')))""")
    spam = exercise(sign_in(page, ANA), "spam")
    spam.get_by_test_id("hint").click()
    expect(spam.get_by_test_id("hint-text")).to_be_visible()
    expect(spam.get_by_test_id("changed")).to_be_visible()
    expect(exercise(page, "ratios").locator(":checked")).to_have_count(0)
    warnings = page.get_by_test_id("unanswered").get_by_text("has changed")
    expect(warnings).to_have_count(2)
    assert [each["fingerprint"] for each in json.loads(hand_in(page).read_bytes())["responses"]] == ["earlier"] * 2
    answer(page, "spam").fill("0.2")
    expect(warnings).to_have_count(1)
    expect(spam.get_by_test_id("changed")).to_be_hidden()


def test_new_numbers_keep_the_scratch_code_and_never_reach_an_assigned_variant(page):
    assigned = exercise(sign_in(page, ANA), "spam").locator(".exercise-prompt").inner_text()
    page.goto("en/lessons/one/")
    spam = exercise(page, "spam")
    spam.get_by_test_id("in-python").click()
    type_code(spam, "spam = 0.3\nhit = 0.6\nmine = spam * hit")
    spam.get_by_test_id("answer").fill("0.18")
    spam.get_by_test_id("check").click()
    expect(spam.get_by_test_id("feedback")).to_have_attribute("data-verdict", "mistake")
    spam.get_by_test_id("new-numbers").click()
    expect(spam.locator(".exercise-prompt")).to_have_text(RECORDED["practice"])
    expect(spam.get_by_test_id("editor")).to_contain_text("spam = 0.37hit = 0.4mine = spam * hit")
    seen = set()
    for _ in range(31):
        spam.get_by_test_id("new-numbers").dispatch_event("click")
        seen.add(spam.locator(".exercise-prompt").inner_text())
    assert len(seen) == 30 and assigned not in seen
    [attempt] = json.loads(page.evaluate("localStorage['posteriori:/course/:v1:exercise:spam']"))["history"]
    assert (attempt["verdict"], attempt["variant"], attempt["at"][-1]) == ("mistake", 0, "Z")


def test_persistence_is_asked_for_at_the_first_save_and_safari_and_embeds_are_warned(new_page):
    refusing = "window.asked = 0; navigator.storage.persist = async () => ++asked < 0"
    chrome, safari = new_page(), new_page(user_agent=f"{IPHONE} Safari/604.1", **PHONE)
    for page in chrome, safari:
        without_python(page).add_init_script(refusing)
        page.goto("en/lessons/one/")
        assert page.evaluate("asked") == 0
        answer(page, "spam").press_sequentially("0.5")
        assert page.evaluate("asked") == 1
    expect(safari.get_by_test_id("may-erase")).to_contain_text("seven days")
    assert violations(safari) == []
    press(safari, "Keep a copy")
    assert list(exported(safari)) == ["exercise:spam"]
    expect(chrome.get_by_test_id("may-erase")).to_have_count(0)

    embed = chrome.url.replace("/lessons/", "/embed/lessons/") + "?show=exercise-spam"
    chrome.route("**/blog", lambda route: route.fulfill(body=f'<iframe src="{embed}">', content_type="text/html"))
    chrome.goto("/blog")
    answer(chrome.frame_locator("iframe"), "spam").fill("0.6")
    expect(chrome.frame_locator("iframe").get_by_test_id("may-erase")).to_contain_text("another site's page")


def test_inside_an_app_the_hand_in_is_copied_or_shared_and_no_download_is_claimed(new_page):
    page = new_page(user_agent=f"{IPHONE} Instagram 334.0", permissions=["clipboard-read", "clipboard-write"], **PHONE)
    page.add_init_script("navigator.canShare = () => true; navigator.share = async ({files}) => [window.sent] = files")
    answer(sign_in(page, ANA), "why").fill("É um “produto”.")
    status = page.locator("#downloaded")
    hand_in(page)
    expect(status).to_contain_text("may not be able to download")
    press(page, "Share")
    expect(status).to_contain_text("the app that you chose")
    assert page.evaluate("[sent.name, sent.type]") == ["week-3_ana-souza_2027001.txt", "text/plain"]
    assert json.loads(page.evaluate("sent.text()"))["responses"][0]["stamp"]["changedAt"]
    press(page, "Copy as text")
    expect(status).to_contain_text("Copied")
    assert violations(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") == 360

    lab = without_python(new_page())
    lab.goto(LINK)
    press(lab, "Continue from copied text")
    lab.get_by_role("dialog").get_by_role("textbox").fill(page.evaluate("navigator.clipboard.readText()"))
    press(lab, "Load it")
    press(lab, "Yes, I am Ana Souza")
    expect(answer(lab, "why")).to_have_value("É um “produto”.")


@pytest.mark.parametrize("source", ["storage", "my-work.zip", "hand-in.json"])
def test_what_the_release_saved_opens_whole_with_its_figures(page, source):
    without_python(page).goto("en/lessons/one/")
    if source == "storage":
        page.evaluate("(items) => Object.assign(localStorage, items) && null", RECORDED["storage"])
        page.reload()
    elif source == "my-work.zip":
        press(page, "My work")
        load(page, RELEASE / source, "dialog")
    if source != "hand-in.json":
        expect(page.get_by_test_id("cell").first).to_contain_text("6 * 8")
        expect(exercise(page, "spam").locator(".exercise-prompt")).to_have_text(RECORDED["practice"])
        expect(answer(page, "spam")).to_have_value("0.5")
        expect(page.get_by_test_id("hint-text")).to_have_count(1)

    if source == "storage":
        expect(sign_in(page, ("Caio Reis", ANA[1]), OLD_LINK).locator("#sign-in")).to_contain_text("with another name")
        press(sign_in(page, BIA, OLD_LINK), "Yes, they are mine")
        expect(answer(page, "why")).to_have_value("Bia says it is a product.")
        expect(page.locator(".exercise-prompt")).to_have_text(RECORDED["prompts"][BIA[1]])
    sign_in(page, ANA, OLD_LINK)
    if source == "my-work.zip":
        press(page, "Yes, they are mine")
    elif source == "hand-in.json":
        load(page, RELEASE / source)
    expect(page.locator(".exercise-prompt")).to_have_text(RECORDED["prompts"][ANA[1]])
    expect(page.get_by_test_id("unanswered")).to_have_text("Every question has an answer.")
    then, now = (json.loads(path.read_bytes()) for path in (RELEASE / "hand-in.json", hand_in(page)))
    assert now["assignment"] == then["assignment"]
    for old, new in zip(then["responses"], now["responses"], strict=True):
        assert new.items() >= (old | {"rules": 1}).items()


def test_the_releases_scripts_files_and_share_link_open(page):
    without_python(page).goto(f"en/playground/{RECORDED['share']}")
    expect(page.get_by_test_id("cell")).to_contain_text("read_table('ação.csv')")
    press(page, "My work")
    load(page, RELEASE / "playground.zip", "dialog")
    expect(page.get_by_role("dialog")).to_contain_text("was imported")
    copies = [
        zipfile.ZipFile(path) for path in (RELEASE / "playground.zip", downloaded(page, "Download my work").path())
    ]
    then, now = ({name: copy.read(name) for name in copy.namelist()} for copy in copies)
    assert json.loads(now.pop("work.json"))["values"] == json.loads(then.pop("work.json"))["values"]
    assert now == then


def test_a_tab_of_the_release_keeps_its_answers_and_what_it_saves_arrives(page):
    """It reads and writes the keys with no name, and leaves alone the fields that it does not know."""
    prefix = "posteriori:/course/:v1:"
    why = f"{prefix}assignment/week3/{ANA[1]}/why"
    edit = """([key, changes]) => {
      const saved = JSON.parse(localStorage[key]);
      localStorage[key] = JSON.stringify({ ...saved, answer: { ...saved.answer, ...changes } });
    }"""
    old_tab = without_python(page).context.new_page()
    old_tab.goto("en/licences/")
    old_tab.evaluate("(items) => Object.assign(localStorage, items) && null", RECORDED["storage"])
    page.goto("en/lessons/one/")
    expect(answer(page, "spam")).to_have_value("0.5")
    answer(page, "spam").fill("0.6")
    old_tab.wait_for_function("(key) => localStorage[key].includes('0.6')", arg=f"{prefix}exercise:spam")
    old_tab.evaluate(edit, [f"{prefix}exercise:spam", {"typed": ["0.7"]}])
    expect(answer(page, "spam")).to_have_value("0.7")

    answer(sign_in(page, ANA, OLD_LINK), "why").fill("In the new tab")
    assert (
        json.loads(page.evaluate("(key) => localStorage[key]", why)).items()
        > json.loads(RECORDED["storage"][why]).items()
    )
    expect(answer(sign_in(page, ANA, OLD_LINK), "why")).to_have_value("In the new tab")
    old_tab.evaluate(edit, [why, {"text": "In the old tab"}])
    expect(sign_in(page, ANA, OLD_LINK).locator(".copy-content")).to_have_text(["In the new tab", "In the old tab"])
    press(page, "Keep the chosen")
    page.on("dialog", lambda question: question.accept())
    with page.expect_event("load"):
        page.locator("#erase").click()
    assert ANA[1] not in page.evaluate("JSON.stringify(localStorage)")
