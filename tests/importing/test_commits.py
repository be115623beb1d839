import os
import shutil

import pytest

from hardwon import InvalidInputError, Memory
from hardwon.importing import commits as importer
from hardwon.importing.commits import PassedOver, import_commits
from tests.histories import Repository
from tests.store.traces import traces_of

ON_BOTH = pytest.mark.database("sqlite", "postgresql")
TOKEN = "ghp_" + "a1B2" * 9


@pytest.fixture
def repo(tmp_path):
    made = Repository(tmp_path / "shop")
    made.commit("Add the cart\n\nIt holds lines, not products.", "cart.py")
    return made


def ids(memory):
    return {one.title: one.id for one in memory.query(entity_type="work", limit=100).results}


def stored(memory):
    found = [memory.get(one.id).work for one in memory.query(entity_type="work", limit=100).results]
    assert len({one.request for one in found}) == len(found)
    return {one.request: one for one in found}


@ON_BOTH
def test_a_commit_becomes_earlier_work_without_its_people_and_secrets(memory, repo):
    message = (
        f"Round totals down (#41)\n\nAsk quill@example.com why {TOKEN} failed.\n\nSigned-off-by: Quill <q@example.com>"
    )
    tip = repo.commit(message, "totals.py", "cart.py", author="Quill")

    done = import_commits(memory, repo.folder)

    assert (done.project, done.added, done.total, done.tip) == ("shop", 2, 2, tip)
    work = stored(memory)["Round totals down"]
    assert (work.files, work.commits, work.pull_request) == (["cart.py", "totals.py"], [tip], "#41")
    assert work.conclusion.startswith("Ask why [REDACTED")
    assert not any(map(traces_of, ["quill", "Quill", "example.com", TOKEN]))


def test_bots_bulk_changes_and_idle_merges_are_passed_over_and_counted(memory, repo):
    repo.commit("Bump left-pad", "package.json", author="dependabot[bot]")
    repo.commit("Vendor it all", *(f"vendor/{number}.js" for number in range(51)))
    repo.commit("Trigger the pipeline")
    for branch, message in {
        "tax": "Merge branch 'tax'",
        "vat": "Merge pull request #7 from shop/patch-1\n\nAdd vat",
        "fees": "Merge pull request #8 from shop/fees\n\nCharge for shipping",
    }.items():
        repo.git("switch", "-c", branch)
        repo.commit(f"Add {branch}", f"{branch}.py")
        repo.git("switch", "main")
        repo.git("merge", "--no-ff", "-m", message, branch)

    done = import_commits(memory, repo.folder)

    assert done.passed_over == {PassedOver.BOT: 1, PassedOver.BULK: 1, PassedOver.EMPTY: 1, PassedOver.MERGE: 2}
    work = stored(memory)
    assert work.keys() == {"Add the cart", "Add tax", "Add vat", "Add fees", "Charge for shipping"}
    assert (work["Charge for shipping"].files, work["Charge for shipping"].pull_request) == (["fees.py"], "#8")
    assert import_commits(memory, repo.folder).known == done.total


def test_an_import_that_was_stopped_goes_on_from_another_clone(memory, repo, tmp_path, monkeypatch):
    monkeypatch.setattr(importer, "_COMMITS_AT_ONCE", 2)
    for name in "abcd":
        repo.commit(f"Add {name}", f"{name}.py")

    def stop(seen, total):
        assert (seen, total) == (2, 5)
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        import_commits(memory, repo.folder, progress=stop)
    done = import_commits(memory, repo.clone(tmp_path / "elsewhere").folder)

    assert (done.project, done.known, done.added, len(stored(memory))) == ("shop", 2, 3, 5)


@ON_BOTH
def test_a_rebased_commit_keeps_its_entry_and_an_erased_one_stays_erased(memory, repo):
    repo.git("switch", "-c", "topic")
    repo.commit("Add the okapi", "okapi.py")
    repo.commit("Add tax", "tax.py")
    import_commits(memory, repo.folder)
    before = ids(memory)
    memory.forget(before["Add the okapi"])
    repo.git("switch", "main")
    repo.commit("Add fees", "fees.py")
    repo.git("rebase", "main", "topic")

    done = import_commits(memory, repo.folder)

    assert (done.added, done.replaced, done.passed_over) == (1, 1, {PassedOver.ERASED: 1})
    assert ids(memory)["Add tax"] == before["Add tax"]
    assert stored(memory)["Add tax"].commits == [done.tip]
    assert not traces_of("okapi")


def test_a_shallow_clones_edge_is_read_once_the_clone_is_deepened(memory, repo, tmp_path):
    repo.commit("Add tax", "tax.py")
    repo.rename("cart.py", "basket.py")
    clone = repo.clone(tmp_path / "shallow", "--depth=2")

    assert import_commits(memory, clone.folder).passed_over == {PassedOver.SHALLOW: 1}
    clone.git("fetch", "--unshallow")
    import_commits(memory, clone.folder)

    work = stored(memory)
    assert (work["Add tax"].files, work["Add the cart"].files) == (["tax.py"], ["basket.py"])


@ON_BOTH
@pytest.mark.parametrize("imports_each", [True, False])
def test_older_work_names_a_file_as_it_is_named_now(memory, repo, imports_each):
    for step in (
        lambda: repo.rename("cart.py", "basket.py"),
        lambda: repo.rename("basket.py", "order.py", author="mover[bot]"),
        lambda: repo.commit("Add another cart", "cart.py"),
    ):
        if imports_each:
            import_commits(memory, repo.folder)
        step()
    import_commits(memory, repo.folder)

    assert {request: one.files for request, one in stored(memory).items()} == {
        "Add the cart": ["order.py"],
        "Move cart.py": ["order.py"],
        "Add another cart": ["cart.py"],
    }


def test_work_on_a_branch_follows_a_rename_that_it_was_merged_across(memory, repo):
    repo.git("branch", "topic")
    repo.rename("cart.py", "basket.py")
    repo.git("switch", "topic")
    repo.commit("Empty the cart", "cart.py")
    repo.git("merge", "main", "--no-edit")

    import_commits(memory, repo.folder)

    assert stored(memory)["Empty the cart"].files == ["basket.py"]


@ON_BOTH
def test_a_reverted_commit_says_so_until_the_revert_is_reverted(memory, repo):
    repo.commit("Cache prices", "prices.py")
    states = []
    for _ in range(3):
        import_commits(memory, repo.folder)
        states.append(stored(memory)["Cache prices"].state)
        repo.git("revert", "--no-edit", "HEAD")
    import_commits(memory, repo.folder, project="at-once")

    assert states == ["done", "reverted", "done"]
    (found,) = (one for one in memory.query(project="at-once").results if one.title == "Cache prices")
    assert memory.get(found.id).work.state == "reverted"


def test_a_wrapped_paragraph_becomes_one_line_and_a_list_stays_a_list(memory, repo):
    half = "The cache kept prices for a day, which was too long,"
    repo.commit(f"Expire prices\n\n{half}\nso now it is an hour\n- {half}\n  again\n- {half}\n- done", "prices.py")

    import_commits(memory, repo.folder)

    lines = stored(memory)["Expire prices"].conclusion.splitlines()
    assert lines == [f"{half} so now it is an hour", f"- {half} again", f"- {half}", "- done"]


def test_two_commits_with_one_subject_in_one_second_are_both_kept(memory):
    same = {"timestamp": "2026-03-02T09:00:00Z", "subject": "Sync"}
    sent = [{**same, "hash": name * 40, "files": [f"{name}.py"]} for name in "ab"]

    assert [memory.put_commits(sent).added for _ in range(2)] == [2, 0]


@ON_BOTH
def test_odd_bytes_in_messages_and_paths_do_no_harm(memory, repo):
    repo.commit("Add odd files", "naïve name.py", "two\nlines.py", os.fsdecode(b"caf\xe9.py"), "-rf")
    repo.commit("Add tax", "tax.py")
    headers = repo.git("cat-file", "commit", "HEAD").partition("\n\n")[0].encode()
    raw = headers + b"\n\nTax \xff\x00\x1b[31mred\r\n\r\n" + b"word " * 100_000
    tip = repo.git("hash-object", "-t", "commit", "-w", "--literally", "--stdin", sent=raw)

    import_commits(memory, repo.folder, revision=tip)

    work = stored(memory)
    assert work["Add odd files"].files == ["-rf", "caf\ufffd.py", "naïve name.py"]
    assert len(work["Tax \ufffdred"].conclusion) == 4001


def test_the_repositorys_settings_start_no_program(memory, repo, tmp_path):
    repo.commit("Add tax", "tax.py")
    repo.git("mv", "tax.py", "vat.py")
    repo.commit("Call it vat", "vat.py")
    repo.commit("Add fees", "vat.py")
    repo.git("config", "uploadpack.allowFilter", "true")
    clone = repo.clone(tmp_path / "partial", "--filter=blob:none", "--no-checkout")
    started, script = tmp_path / "started", tmp_path / "note.sh"
    script.write_text(f"#!/bin/sh\necho $0 >> {started}\n")
    script.chmod(0o755)
    settings = "core.fsmonitor core.pager diff.external diff.own.textconv gpg.program remote.origin.uploadpack"
    for setting in settings.split():
        clone.git("config", setting, script)
    clone.git("config", "log.showSignature", "true")
    (clone.folder / ".gitattributes").write_text("* diff=own\n")

    assert import_commits(memory, clone.folder).added == 4
    assert not started.exists()


def test_it_sends_to_a_service(repo, serving):
    with serving() as (url, _), Memory(url) as remote:
        assert [import_commits(remote, repo.folder).added for _ in range(2)] == [1, 0]
        assert stored(remote)["Add the cart"].conclusion == "It holds lines, not products."


def test_what_cannot_be_read_is_refused_with_its_cause(memory, repo, tmp_path):
    with pytest.raises(InvalidInputError, match="no branch, tag or commit named '--all'"):
        import_commits(memory, repo.folder, revision="--all")
    with pytest.raises(InvalidInputError, match="no such folder"):
        import_commits(memory, tmp_path / "absent")
    shutil.rmtree(repo.folder / ".git")
    with pytest.raises(InvalidInputError, match="not a git repository"):
        import_commits(memory, repo.folder)
