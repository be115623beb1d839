from tests.histories import Repository
from tests.transcripts import ran


def test_ingest_says_what_it_stored_and_passed_over(mem, tmp_path):
    repo = Repository(tmp_path / "shop")
    source = "--source", f"commits:{repo.folder}"
    assert "no commit yet" in mem("ingest", *source).stderr
    repo.commit("Add the cart", "cart.py")
    repo.commit("Bump left-pad", "package.json", author="renovate[bot]")

    assert mem("ingest", *source, "--dry-run").stdout.startswith("Would store 1 commit as earlier work in shop.")
    assert (
        mem("ingest", *source).stdout == "Stored 1 commit as earlier work in shop.\nPassed over 1: written by bots.\n"
    )
    again = mem.json("ingest", "--source", f"commits:{repo.folder}#main")
    assert (again["added"], again["known"], again["passed_over"]["bot"]) == (0, 2, 0)


def test_commands_lists_each_with_its_folder_and_record(mem, jsonl):
    assert "No such command" in mem("commands").stderr
    mem("ingest", jsonl("run.jsonl", [ran("cd web && npm test", timestamp="2026-03-02T09:00:00Z"), ran("make lint")]))

    assert (
        mem("commands", "test").stdout == "test    npm test  (in web)  passed in 1 conversation, last on 2026-03-02\n"
    )
    assert "'setup', 'test'" in mem.refuses("commands", "deploy")
