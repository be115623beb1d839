import re
from contextlib import nullcontext
from urllib.parse import quote

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

from hardwon import Guard
from hardwon.model.access import NewKey
from hardwon.web.pages import PAGES
from tests.teaching import taught
from tests.transcripts import failed, installing, pushing, ran, said, solved_in_chat
from tests.web.browser.forms import CASES, CONFLICT

MARKUP = """</textarea></title>"'><img src=x onerror=alert(1)><marquee>{{ 7*7 }}"""
SMALL_TARGETS = """[...document.querySelectorAll("a:not(.skip, .cards a), button, input, select, textarea, summary")]
    .filter((one) => one.checkVisibility() && one.getBoundingClientRect().height < 43.5)
    .map((one) => [location.pathname, "under 44 px", one.outerHTML.slice(0, 150)])"""


def press(page, name):
    page.get_by_role("button", name=name, exact=True).or_(page.get_by_role("link", name=name, exact=True)).click()


def serious(page):
    """Every rule runs. Describing what passed, and carrying that out of the browser, would take most of the time."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    found = page.evaluate("axe.run({resultTypes: ['violations']}).then((all) => all.violations)")
    return [(page.url, one["id"], one["nodes"][0]["html"]) for one in found if one["impact"] in ("serious", "critical")]


def test_every_change_has_a_case():
    assert {case.route for case in CASES.values()} == {page.path.partition("/{")[0] for page in PAGES if page.change}


@pytest.mark.parametrize("name", CASES)
def test_a_form_bears_back_a_double_click_and_a_second_tab(name, page, other_tab, visit, memory, served_home):
    case = CASES[name]
    address = case.page.format(case.prepare(memory, served_home))
    url = visit(address).url
    if case.before:
        with page.expect_navigation() as decided:
            press(page, case.before)
        url = decided.value.url
    other_tab.goto(url)
    for tab, word in ((page, "mine"), (other_tab, "theirs")):
        for label, text in case.typed.items():
            tab.get_by_label(label, exact=True).fill(text.format(word))

    def holds(tab, word):
        return all(
            tab.get_by_label(label, exact=True).input_value() == text.format(word) for label, text in case.typed.items()
        )

    if not case.before:  # Back drops a notice, and its button with it
        page.goto("/static/icon.svg")
        page.go_back()
    assert holds(page, "mine")
    with page.expect_request(lambda sent: sent.method == "POST") as first, page.expect_navigation():
        page.get_by_role("button", name=case.button, exact=True).dblclick()
    expect(page.locator(".receipt.good")).to_be_visible()
    sent = first.value
    again = page.request.post(sent.url, data=sent.post_data, headers={"content-type": sent.headers["content-type"]})
    assert page.get_by_role("status").inner_text() in again.text()
    page.go_back()
    assert (case.effects(memory), page.get_by_text("your draft").count()) == (1, 0)

    press(other_tab, case.rival or case.button)
    expect(other_tab.locator("main")).to_contain_text(case.told)
    assert case.effects(memory) == 1 + other_tab.locator(".receipt.good").count() == 1 + case.told.endswith(".")
    assert case.told != CONFLICT or holds(other_tab, "theirs")


def test_back_brings_the_whole_draft_and_then_a_conflict(page, visit, memory):
    memory.add_procedure("Ship", id="ship", steps=["build", "needless", "push"])
    visit("/edit/ship")
    page.get_by_label("Remove step").nth(1).click()
    for action in ("tag", "wait"):
        press(page, "Add step")
        page.keyboard.type(action)
    press(page, "Overview")
    memory.edit("ship", title="Their goal")
    for _ in range(2):  # the second time from the page that showed the conflict
        page.go_back()
        assert [one.input_value() for one in page.get_by_label("Action").all()] == ["build", "push", "tag", "wait"]
        if page.get_by_label("Goal").input_value() == "Ship":
            press(page, "Save")
            expect(page.locator(".conflict ins")).to_have_text("Goal: Their goal")
            press(page, "Overview")
    press(page, "Save")
    expect(page.locator(".breakdown code")).to_have_text(["build", "push", "tag", "wait"])
    assert memory.procedure("ship").goal == "Their goal"


def test_a_draft_is_discarded(page, visit):
    visit("/notes/new")
    page.get_by_label("Title").fill("Hay")
    page.reload()
    press(page, "Discard it")
    expect(page.get_by_label("Title")).to_have_value("")


def test_typed_text_outlasts_a_new_sign_in(page, serving, service):
    first, second = (service.keys.create(NewKey(name=name)) for name in ("first", "second"))
    with serving() as (url, _):
        page.goto(f"{url}/procedures/new")
        assert serious(page) == []
        page.get_by_label("Key").fill(first)
        page.keyboard.press("Enter")
        page.get_by_label("Goal").fill("Ship")
        assert page.evaluate("document.cookie") == ""
        service.keys.revoke("first", None)
        press(page, "Create procedure")
        page.get_by_label("Key").fill(second)
        page.keyboard.press("Enter")
        expect(page.get_by_label("Goal")).to_have_value("Ship")
        press(page, "Create procedure")
        expect(page.get_by_role("status")).to_have_text("Saved.")
        press(page, "Sign out")
        expect(page.get_by_label("Key")).to_be_visible()


def test_review_is_worked_through_by_keyboard_and_undone_step_by_step(page, visit, memory):
    ids = [memory.remember(f"Note {n}", "Content", guard=Guard(never=f"tool{n}")).id for n in range(4)][::-1]

    def after(*keys):
        for key in keys:
            with nullcontext() if key == "j" else page.expect_navigation(url=re.compile("/review(?!.*done=)")):
                page.keyboard.press(key)
        return [(note.status, bool(note.guard)) for note in map(memory.get, ids)]

    visit("/review")
    waiting = "proposed", True
    assert after("a", "j", "g", "d") == [("active", False), waiting, ("active", True), ("retired", True)]
    assert after("u", "u") == [("active", False), waiting, waiting, waiting]
    expect(page.locator(f'[data-row="{ids[2]}"]')).to_be_focused()
    assert after("u") == [waiting] * 4


def test_a_proposal_is_reworded_without_the_mouse(page, visit, memory):
    note = memory.remember("Hay", "the hay")
    visit("/review")
    page.keyboard.press("e")
    expect(page.get_by_label("Content")).to_be_focused()
    page.keyboard.type("Dry ")
    page.keyboard.press("Control+Enter")
    expect(page.locator(f'[data-row="{note.id}"]')).to_be_focused()
    assert memory.get(note.id).content == "Dry the hay"


def test_slash_finds_the_search_and_escape_closes_a_menu(page, visit):
    visit("/review")
    page.locator(".menu summary").last.click()
    page.keyboard.press("Tab")
    page.keyboard.press("Escape")
    expect(page.locator(".menu:not([open]) summary").last).to_be_focused()
    page.keyboard.press("/")
    expect(page.get_by_label("Search everything")).to_be_focused()


def test_a_procedure_is_created_reordered_and_edited(page, visit, memory):
    visit("/procedures")
    press(page, "New Procedure")
    page.get_by_label("Goal").fill("Ship a release")
    page.get_by_label("Action").fill("push")
    for action in ("needless", "build"):
        press(page, "Add step")
        page.keyboard.type(action)
    page.get_by_label("Need", exact=True).nth(2).select_option("Optional")
    page.get_by_label("Remove step").nth(1).click()
    page.get_by_label("Move up").nth(1).click()
    page.get_by_label("Trigger conditions").fill("On Fridays")
    page.get_by_label("Required skills").fill("git\nmake")
    press(page, "Create procedure")
    expect(page.locator(".breakdown code")).to_have_text(["build", "push"])
    [made] = memory.procedures().procedures
    assert (made.trigger, made.skills_required) == ("On Fridays", ["git", "make"])
    assert [step.required for step in made.steps] == [False, True]

    press(page, "Edit")
    page.get_by_label("Move down").first.press("Enter")
    expect(page.get_by_label("Move down").last).to_be_focused()
    page.get_by_label("Action").first.fill("push --tags")
    page.keyboard.press("Control+Enter")
    expect(page.locator(".breakdown code")).to_have_text(["push --tags", "build"])
    press(page, "2 versions")
    expect(page.locator("del").first).to_be_visible()


def test_saving_changes_no_field_that_was_not_touched(page, visit, memory):
    steps = [{"action": "cat <<A\n x\nA", "conditions": "If so"}, {"action": "b", "conditions": ["c", "d"]}]
    lists = {"examples": ["two\nlines", "one"], "metadata": {"license": "MIT"}}
    before = memory.add_procedure("Ship\nit", id="ship", steps=steps, instructions="# Title\n\n    code", **lists)
    visit("/edit/ship")
    press(page, "Save")
    expect(page.get_by_role("status")).to_have_text("Nothing was changed.")
    page.go_back()
    page.get_by_label("Expected outcome").fill("Shipped")
    press(page, "Save")
    expect(page.get_by_role("status")).to_have_text("Saved.")
    assert memory.procedure("ship").text_alone() == before.text_alone().model_copy(update={"outcome": "Shipped"})


def test_a_fix_is_found_by_keyboard_corrected_and_copied(page, visit, memory):
    memory.ingest(installing())
    visit("/fixes")
    page.keyboard.press("j")
    page.keyboard.press("Enter")
    press(page, "Edit")
    page.get_by_label("Command").fill("uv add pyyaml")
    press(page, "Save")
    expect(page.get_by_role("status")).to_have_text("Saved.")
    press(page, "Copy")
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()") == "uv add pyyaml"
    assert memory.fixes().fixes[0].steps == ["uv add pyyaml"]


def test_the_theme_is_switched_and_kept(page, visit):
    visit("/")
    press(page, "Switch between light and dark")
    page.reload()
    expect(page.locator("html")).to_have_css("color-scheme", "dark")


def test_a_phone_shows_every_section_and_a_fixs_buttons_before_its_transcripts(page, visit, memory):
    memory.ingest(installing())
    page.set_viewport_size({"width": 360, "height": 800})
    visit(f"/items/{memory.fixes().fixes[0].id}")
    expect(page.get_by_role("link", name="History")).to_be_in_viewport()
    assert page.get_by_text("Did not work").bounding_box()["y"] < page.locator("#episodes").bounding_box()["y"]


def test_a_phone_shows_whole_lines_of_a_title_and_a_runs_failures_before_its_transcript(page, visit, memory):
    memory.ingest([said("Make the hay while the sun shines. " * 5, "user"), *installing()])
    page.set_viewport_size({"width": 360, "height": 800})
    visit("/runs")
    title = page.locator("a.title")
    assert title.evaluate("(it) => it.clientHeight / parseFloat(getComputedStyle(it).lineHeight)") == 2
    title.click()
    assert page.get_by_text("Taught a fix").bounding_box()["y"] < page.locator(".transcript").bounding_box()["y"]


def test_on_a_phone_each_file_of_a_task_takes_its_own_touch(page, visit, memory):
    memory.put_commits([{"hash": "e" * 40, "timestamp": "2026-03-02", "subject": "Dry it", "files": ["a.py", "b.py"]}])
    page.set_viewport_size({"width": 360, "height": 800})
    visit(f"/items/{memory.query(entity_type='work').results[0].id}")
    first, second = (link.bounding_box() for link in page.locator("dd li a").all())
    assert first["y"] + first["height"] <= second["y"]


def test_markup_in_every_field_stays_text(page, visit, memory):
    for form, button in (
        ("/procedures/new", "Create procedure"),
        ("/notes/new", "Save note"),
        ("/fixes/new", "Save fix"),
    ):
        visit(form)
        page.evaluate("document.querySelector('.more')?.setAttribute('open', '')")
        for field in page.locator("main :is(textarea, input:not([type=hidden]))").all():
            field.fill(f"error: {MARKUP}")
        press(page, button)
        page.get_by_label("Note", exact=True).fill(MARKUP)
        press(page, "Worked")
        expect(page.locator(".trials")).to_contain_text(MARKUP)
        press(page, "Edit")
        expect(page.locator("main textarea").first).to_have_value(f"error: {MARKUP}")
        assert page.locator("marquee").count() == 0
    for url in every_page(memory, MARKUP):
        assert visit(url).ok
        assert page.locator("marquee, main img").count() == 0, url


def test_axe_finds_nothing_serious_wide_and_light_or_narrow_and_dark(page, visit, memory):
    visit("/")
    found = serious(page)
    for url in every_page(memory, "hay"):
        page.set_viewport_size({"width": 1280, "height": 800})
        page.emulate_media(color_scheme="light")
        visit(url)
        found += serious(page)
        page.set_viewport_size({"width": 360, "height": 800})
        page.emulate_media(color_scheme="dark")
        found += serious(page)
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, url
        found += page.evaluate(SMALL_TARGETS)
    assert found == []
    page.evaluate("document.querySelector('main').append(document.createElement('button'))")
    assert [rule for _, rule, _ in serious(page)] == ["button-name"]


def every_page(memory, text):
    """Store `text` in every field of every kind of thing. Returns the addresses that show it."""
    named = {"project": text}
    oddities = [said(text, "user"), ran(text, text, tool=text, cwd=text), failed("make", f"error: no rule for {text}")]
    memory.ingest([*oddities, *pushing(), *installing()], ingest_id=text, source=text, **named)
    fix = memory.add_fix(f"error: {text}", [text], **named)
    step = {"action": text, "description": text, "conditions": [text], "required": False}
    memory.add_procedure(text, id="plan", steps=[step], trigger=text, skills_required=[text], **named)
    memory.edit("plan", steps=["another"])
    memory.outcome("plan", False, note=text)
    memory.remember(text, text, id="note", category=text, context=text, verified=True, **named)
    memory.remember(f"Proposed {text}", f"Proposed {text}", **named)
    memory.link("plan", "note")
    decision = memory.add_decision(text, text, action=text, reasoning=text, **named).entity_id
    memory.outcome(prompt=text, success=True, **named)
    memory.put_docs(text, [{"path": f"{text}.md", "text": f"# {text}\nerror: {text}"}], **named)
    chat = [
        one | {"username": text + one["username"], "channel": text} for one in solved_in_chat(f"error: {text}", "make")
    ]
    memory.put_messages(chat, **named)
    taught(memory, f"pnpm please, {text}", **named)
    commit = {"hash": "e" * 40, "timestamp": "2026-03-02", "subject": text, "files": [text]}
    memory.put_commits([commit], **named)
    memory.ingest([ran("make test")], **named)
    memory.remember(f"Guard {text}", text, guard=Guard(editing=text), verified=True, **named)
    memory.report_showings(
        [{"id": "a", "timestamp": "2999-01-01", "kind": "brief", "characters": 9, "memory_id": "note"}]
    )
    work = memory.query(entity_type="work").results[-1].id
    asked, learned = quote(text, safe=""), memory.fixes(ingest_id=text).fixes[0].id
    lists = ["/", "/errors", "/fixes", "/procedures", "/notes", "/decisions", "/prompts", "/runs", "/review"]
    return [
        *lists,
        *("/guards", "/commands", "/work", "/files", f"/file?path={asked}", "/cases"),
        *(f"/items/{id}" for id in (fix.id, learned, "plan", "note", decision, work)),
        *("/review?show=candidates", "/versions/plan", "/edit/plan", "/edit/note", "/erase/plan", "/fixes/new"),
        f"/threads/{memory.candidates().candidates[0].id}",
        f"/runs/{asked}",
        f"/erase-run/{asked}",
        f"/ask?error=error:%20{asked}",
        f"/search?query={asked}&project={asked}",
    ]
