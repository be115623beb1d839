"""What a checkout has lost is not volunteered."""

import json
import shutil
from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hardwon import InvalidInputError, MemoryCoordinator
from hardwon.checkouts.checkout import Checkout, Mention
from hardwon.checkouts.citations import cited_in
from hardwon.checkouts.freshness import fresh_fix, freshened
from hardwon.importing.commits import import_commits
from tests.cli.conftest import Mem
from tests.histories import Repository
from tests.mcp.clients import over_stdio

TASK = "The invoice total is rounded wrongly"


@pytest.fixture
def remember(memory, shop):
    """The next commits come after the note."""

    def note(content):
        memory.remember("How to release", content, kind="correction", verified=True, project="shop")
        shop.now = datetime.now(UTC)

    return note


@pytest.fixture
def brief(memory, shop):
    return lambda task=None, **fields: memory.brief(task, project="shop", checkout=shop.folder, **fields)


def write(shop, path, content):
    (shop.folder / path).write_text(content)
    shop.commit(f"Write {path}")


def remove(shop, *paths):
    shop.git("rm", "-r", *paths)
    shop.commit("Tidy")


def lines(word, count=30):
    return "".join(f"{word} {number}\n" for number in range(count))


@pytest.mark.parametrize("is_committed", [True, False])
def test_a_note_whose_file_is_gone_is_left_out(memory, shop, remember, brief, is_committed):
    shop.commit("Begin", "bin/release.sh")
    remember("Run ./bin/release.sh.")
    assert brief().corrections
    remove(shop, "bin") if is_committed else shutil.rmtree(shop.folder / "bin")
    assert (brief().corrections, brief().text) == ([], "")
    assert "release.sh" in memory.brief(project="shop").text


def test_a_file_that_is_not_meant_to_exist_makes_no_note_stale(shop, remember, brief):
    shop.commit("Begin", "old.sh", "README.md")
    remove(shop, "old.sh")
    remember("Never commit .env.local, do not bring old.sh back, and make sure of dist/app.js.")
    assert [one.warning for one in brief().corrections] == [""]


def test_a_note_holds_while_any_of_its_files_does_and_steps_do_not(memory, shop, remember, brief):
    shop.commit("Begin", "a.sh", "b.sh")
    memory.put_skill("release", "Cut a release", steps=[{"action": "sh a.sh"}, {"action": "sh b.sh"}], project="shop")
    remember("A release takes a.sh and b.sh.")
    assert brief("Cut a release").procedures
    remove(shop, "a.sh")
    assert not brief("Cut a release").procedures
    assert "(Gone since: a.sh.)" in brief().text


def test_renames_are_followed_through_commits_and_the_index(shop, remember, brief):
    shop.commit("Begin", "release.sh")
    remember("Run ./release.sh, never pre-release.sh or ci/release.sh.")
    shop.rename("release.sh", "ship.sh")
    shop.git("mv", "ship.sh", "send.sh")
    assert "Run ./send.sh, never pre-release.sh or ci/release.sh." in brief().text


def test_a_file_that_has_changed_much_is_marked(shop, remember, brief):
    write(shop, "release.sh", lines("old"))
    remember("Read release.sh first.")
    write(shop, "release.sh", lines("old", 27) + lines("new", 6))
    assert "Changed" not in brief().text
    (shop.folder / "release.sh").write_text(lines("new"))
    assert "(Changed much since: release.sh.)" in brief().text
    for max_tokens in range(100, 190, 15):
        assert len(brief(max_tokens=max_tokens).model_dump_json()) <= 3 * max_tokens


@pytest.mark.parametrize(
    ("command", "manifest", "before", "after"),
    [
        ("npm run ship", "package.json", '{"scripts": {"ship": "x"}}', '{"scripts": {"ship:all": "x"}}'),
        ("make ship", "Makefile", "ship: build\n", "shipment: build\n"),
        ("mise run ship:all", "mise.toml", '[tasks."ship:all"]\n', "[tasks.ship]\n"),
        ("rake ship", "Rakefile", "task :ship do\n", "task :send do\n"),
        ("cd web && pnpm ship", "web/package.json", '{"scripts": {"ship": "x"}}', "{}"),
    ],
)
def test_a_note_whose_script_is_gone_is_left_out(shop, remember, brief, command, manifest, before, after):
    (shop.folder / "web").mkdir()
    write(shop, manifest, before)
    remember(f"Run `{command}`.")
    assert brief().corrections
    write(shop, manifest, after)
    assert not brief().corrections


def test_work_and_guesses_follow_the_checkout(worked_on, brief):
    worked_on.rename("billing/invoice.rb", "billing/bill.rb")
    remove(worked_on, "billing/tax.rb")
    found = brief(TASK)
    assert found.files[0].path == "billing/bill.rb"
    assert {tuple(one.files) for one in found.earlier_work} == {("billing/bill.rb",)}
    assert "tax.rb" not in found.model_dump_json()
    remove(worked_on, "billing")
    assert brief(TASK).text == ""


def test_works_own_change_is_no_news_and_a_later_one_is(memory, shop, brief):
    write(shop, "invoice.rb", lines("first"))
    (shop.folder / "invoice.rb").write_text(lines("second"))
    shop.commit("Round the invoice total")
    import_commits(memory, shop.folder)
    assert brief(TASK).earlier_work[0].warning == ""
    write(shop, "invoice.rb", lines("third"))
    assert brief(TASK).earlier_work[0].warning == "Changed much since: invoice.rb."


def test_a_command_whose_folder_or_script_is_gone_is_left_out(shop):
    shop.commit("Begin", "web/index.js", "check.sh")
    write(shop, "Makefile", "test:\nlint:\n")
    forms = [("npm test", "web"), ("./check.sh", "."), ("make lint", "."), ("make test", "."), ("cargo test", ".")]
    commands = [{"command": one, "folder": folder, "last_passed": shop.now.isoformat()} for one, folder in forms]
    assert freshened({"commands": commands}, shop.folder)["commands"] == commands
    remove(shop, "web", "check.sh")
    write(shop, "Makefile", "test:\n")
    assert freshened({"commands": commands}, shop.folder)["commands"] == commands[3:]


def test_a_fix_may_name_the_file_whose_lack_is_the_error(shop):
    shop.now = datetime.now(UTC) - timedelta(days=1)
    shop.commit("Begin", "app.ini")
    remove(shop, "app.ini")
    assert fresh_fix("touch app.ini", "touch app.ini", "app.ini: not found", shop.folder) == "touch app.ini"
    assert fresh_fix("load app.ini", "load app.ini", "no settings", shop.folder) is None


def test_every_way_in_checks_the_projects_own_folder_and_no_other(worked_on, tmp_path, monkeypatch):
    def ways(*options, **named):
        with MemoryCoordinator(**named) as coordinator:
            return [Mem().json("brief", TASK, *options)["text"], coordinator.get_context(TASK)["text"]]

    other = Repository(tmp_path / "zoo")
    other.commit("Begin", "billing/invoice.rb", "billing/tax.rb")
    remove(other, "billing")
    monkeypatch.chdir(other.folder)
    assert all("tax.rb" in text for text in ways() + ways("--project", "shop", project="shop"))
    remove(worked_on, "billing/tax.rb")
    monkeypatch.chdir(worked_on.folder / "web")
    texts = ways() + ways("--project", "shop", project="shop")
    with over_stdio(worked_on.folder) as agent:
        texts.append(agent("brief", task=TASK))
    assert all("invoice.rb" in text and "tax.rb" not in text for text in texts)


def test_a_checkout_that_is_no_folder_is_refused(memory, tmp_path):
    with pytest.raises(InvalidInputError, match="is no folder"):
        memory.brief(checkout=tmp_path / "missing")


def test_without_git_or_time_a_note_is_kept(memory, shop, remember, brief, monkeypatch):
    shop.commit("Begin", "release.sh")
    remember("Run release.sh.")
    remove(shop, "release.sh")
    assert freshened(json.loads(memory.brief().model_dump_json()), shop.folder, seconds=0)["corrections"]
    monkeypatch.setenv("PATH", "")
    assert brief().corrections


def test_a_stored_path_neither_leaves_the_checkout_nor_becomes_an_option(shop, tmp_path):
    (tmp_path / "outside").write_text(lines("secret"))
    write(shop, "kept", lines("old"))
    (shop.folder / "kept").unlink()
    (shop.folder / "kept").symlink_to(tmp_path / "outside")
    (shop.folder / "link").symlink_to(tmp_path)
    odd = ["../outside", str(tmp_path / "outside"), "link/outside", ".git/config", "--output=made", ":(top)*", "a\0b"]
    mentions = [Mention(path, 0) for path in [*odd, "kept"]]
    checkout = Checkout(shop.folder, mentions)
    assert [checkout.place_of(path) for path in odd] == [None] * len(odd)
    assert [one.path for one in mentions if checkout.had(one)] == ["kept"]
    assert not checkout.much_changed(mentions)
    assert not (shop.folder / "made").exists()


@settings(derandomize=True, max_examples=200)
@given(
    st.lists(st.sampled_from(["..", "/", ".", "a", ".git", " ", "\\", "~", "cd ", " && ", "make x", "\n", ":"])).map(
        "".join
    )
)
def test_all_that_a_text_cites_is_inside_the_repository(text):
    cited = cited_in(text)
    for path in [*cited.paths, *(path for script in cited.scripts for path in script.manifests)]:
        assert {"", ".", "..", ".git"}.isdisjoint(path.split("/"))


def test_what_is_known_of_a_file_names_no_companion_that_is_gone(memory, worked_on):
    (worked_on.folder / "billing/tax.rb").unlink()
    assert "tax.rb (5 of 5)" in memory.about_file("billing/invoice.rb", project="shop").text
    text = memory.about_file("billing/invoice.rb", project="shop", checkout=worked_on.folder).text
    assert ("Round the invoice" in text, "tax.rb" in text) == (True, False)
