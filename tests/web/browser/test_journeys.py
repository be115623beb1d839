import re
from urllib.parse import quote

from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

from hardwon.model.access import NewKey
from tests.transcripts import failed, installing, pushing, ran, said, solved_in_chat

MARKUP = """</textarea></title>"'><img src=x onerror=alert(1)><marquee>{{ 7*7 }}"""


def press(page, name):
    page.get_by_role("button", name=name, exact=True).or_(page.get_by_role("link", name=name, exact=True)).click()


def serious(page):
    """Every rule runs. Describing what passed, and carrying that out of the browser, would take most of the time."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    found = page.evaluate("axe.run({resultTypes: ['violations']}).then((all) => all.violations)")
    return [(page.url, one["id"], one["nodes"][0]["html"]) for one in found if one["impact"] in ("serious", "critical")]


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


def test_saving_a_procedure_untouched_changes_nothing(page, visit, memory):
    steps = [{"action": "cat <<A\n x\nA", "conditions": "If so"}, {"action": "b", "conditions": ["c", "d"]}]
    lists = {"examples": ["two\nlines", "one"], "metadata": {"license": "MIT"}}
    before = memory.add_procedure("Ship\nit", id="ship", steps=steps, instructions="# Title\n\n    code", **lists)
    visit("/edit/ship")
    press(page, "Save")
    expect(page.get_by_role("status")).to_have_text("Saved.")
    assert memory.procedure("ship") == before


def test_an_execution_is_recorded(page, visit, memory):
    memory.add_procedure("Ship", id="ship", steps=["make"])
    visit("/items/ship")
    page.get_by_label("Note", exact=True).fill("The disk was full")
    page.get_by_label("Quality").fill("0.1")
    page.keyboard.press("Enter")
    press(page, "Did not work")
    expect(page.locator("#executions li")).to_have_text(re.compile(r"Failed\s+The disk was full"))
    press(page, "Worked")
    expect(page.get_by_role("img", name="Worked: 1 of 2")).to_be_visible()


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


def test_a_note_is_approved(page, visit, memory):
    note = memory.remember("Migrate first", "Apply the schema before the deploy.")
    visit("/review")
    press(page, "Approve")
    expect(page.get_by_text("Nothing is waiting.")).to_be_visible()
    assert memory.get(note.id).status == "active"


def test_the_theme_is_switched_and_kept(page, visit):
    visit("/")
    press(page, "Switch between light and dark")
    page.reload()
    expect(page.locator("html")).to_have_css("color-scheme", "dark")


def test_a_phone_shows_every_section_and_a_fixs_buttons_before_its_transcripts(page, visit, memory):
    memory.ingest(installing())
    page.set_viewport_size({"width": 360, "height": 800})
    visit(f"/items/{memory.fixes().fixes[0].id}")
    expect(page.get_by_role("link", name="Prompts")).to_be_in_viewport()
    assert page.get_by_text("Did not work").bounding_box()["y"] < page.locator("#episodes").bounding_box()["y"]


def test_signing_in_and_out(page, serving, service):
    key = service.keys.create(NewKey(name="team"))
    with serving() as (url, _):
        page.goto(f"{url}/procedures")
        assert serious(page) == []
        page.get_by_label("Key").fill(key)
        page.keyboard.press("Enter")
        expect(page.get_by_role("heading", name="Procedures")).to_be_visible()
        assert page.evaluate("document.cookie") == ""
        press(page, "Sign out")
        expect(page.get_by_label("Key")).to_be_visible()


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
    asked, learned = quote(text, safe=""), memory.fixes(ingest_id=text).fixes[0].id
    lists = ["/", "/errors", "/fixes", "/procedures", "/notes", "/decisions", "/prompts", "/runs", "/review"]
    return [
        *lists,
        *(f"/items/{id}" for id in (fix.id, learned, "plan", "note", decision)),
        *("/review?show=candidates", "/versions/plan", "/edit/plan", "/edit/note", "/erase/plan", "/fixes/new"),
        f"/threads/{memory.candidates().candidates[0].id}",
        f"/runs/{asked}",
        f"/erase-run/{asked}",
        f"/ask?error=error:%20{asked}",
        f"/search?query={asked}&project={asked}",
    ]
