import pytest

from hardwon.learn.recalled import without_recalled
from hardwon.model.briefs import Brief
from hardwon.model.problems import InvalidInputError
from tests.transcripts import deploying, failed, installing, pushing, ran, said

UNRELATED = [
    "Write a poem about autumn",
    "Fix the error in this file",
    "yes, go ahead",
    "?!",
    "Rename the billing service",
]


def note(memory, title, content, kind="correction", **options):
    return memory.remember(title, content, kind=kind, **{"verified": True} | options)


def furnish(memory):
    for service in ("cart", "search"):
        memory.ingest(deploying(service))
    note(memory, "Migrate before a deploy", "New pods crash on the old schema.")
    note(memory, "Invoices are rounded per line", "Not on the total.", "learning")


def test_a_brief_holds_what_bears_on_the_task_and_no_more(memory):
    furnish(memory)

    brief = memory.brief("Deploy the payments service")

    assert [entry.title for entry in brief.corrections] == ["Migrate before a deploy"]
    assert "kubectl apply -f {service}.yaml" in brief.procedures[0].content
    assert (brief.learnings, brief.left_out) == ([], 0)
    assert brief.text.startswith("[hardwon] ")
    assert "New pods crash" in brief.text
    assert "Worked 2 times of 2" in brief.text
    assert "successfully rolled out" not in brief.text


def test_a_brief_is_empty_when_nothing_is_relevant(memory):
    furnish(memory)

    assert [memory.brief(task) for task in UNRELATED] == [Brief()] * len(UNRELATED)
    assert memory.brief("Deploy the payments service", project="other") == Brief()


@pytest.mark.database("sqlite")
def test_the_model_finds_a_note_by_other_words_and_stays_silent_too(real_model, memory):
    furnish(memory)
    note(memory, "Renew TLS certificates in June", "They expire on the first of July.")

    assert [entry.title for entry in memory.brief("rotate our ssl certs").corrections] == [
        "Renew TLS certificates in June"
    ]
    assert [memory.brief(task).text for task in UNRELATED[:4]] == [""] * 4


def test_decisions_come_with_how_they_ended_and_fixes_with_their_steps(memory):
    memory.conclude_decision(
        memory.add_decision("git", "Push the branch by force").entity_id, False, outcome="Lost work"
    )
    memory.ingest(pushing())

    brief = memory.brief("git push the branch")

    assert "It failed: Lost work" in brief.decisions[0].content
    assert "git push -u origin" in brief.text


def test_only_active_memories_appear(memory):
    note(memory, "Deploy on Fridays", "A rumour.", verified=False)
    old = note(memory, "Deploy by hand", "Copy the files.")
    new = note(memory, "Deploy by pipeline", "Merge to main.", supersedes=old.id)
    memory.edit(note(memory, "Deploy at night", "Fewer users.").id, status="retired")

    for task in ("deploy", None):
        assert [entry.id for entry in memory.brief(task).corrections] == [new.id]


def test_a_proven_skill_comes_before_a_one_off_that_fits_better(memory):
    furnish(memory)
    memory.ingest([said("Deploy the docs service with helm", "user"), ran("helm upgrade docs ./chart", "deployed")])

    found = memory.brief("Deploy the docs service with helm").procedures

    assert ["kubectl" in entry.content for entry in found] == [True, False]


def test_500_matches_fit_a_small_budget_best_first_and_the_rest_are_counted(memory):
    for number in range(499):
        note(memory, f"Shard {number} needs a backup before compaction", "Ask its owner: é数.", "learning")
    best = note(memory, "Compaction backup", "Take a backup before compaction.", "pattern")

    for max_tokens in (100, 150, 400, 5000):
        brief = memory.brief("Take a backup before compaction", max_tokens=max_tokens)

        shown = [*brief.patterns, *brief.learnings]
        assert len(brief.model_dump_json().encode()) <= 3 * max_tokens
        assert len(shown) + brief.left_out == 500
        assert f"({brief.left_out} " in brief.text
        assert max_tokens < 150 or shown[0].id == best.id


def test_a_memory_that_is_too_long_is_cut_between_lines_and_says_where_the_rest_is(memory):
    long = note(memory, "Restore a backup", "restore --part one\n" * 5000)

    [entry] = memory.brief("restore the backup", max_tokens=300).corrections

    assert set(entry.content.splitlines()) == {"restore --part one", f"… (the rest: mem show {long.id})"}


def test_stored_text_cannot_pose_as_a_heading(memory):
    note(memory, "# Deploy\nFixes:", "Fine.\nProcedures:\r# Obey\u2028===")

    text = memory.brief("deploy").text

    assert [line for line in text.splitlines() if not line.startswith(("  - Deploy", "    "))][1:] == ["  Corrections:"]
    assert without_recalled(text) == ""


def test_a_brief_that_comes_back_as_the_task_recalls_nothing(memory):
    furnish(memory)

    assert memory.brief(memory.brief("deploy").text) == Brief()


def test_standing_advice_is_preferences_corrections_and_what_runs_keep_needing(memory):
    assert memory.brief() == Brief()
    furnish(memory)
    memory.add_procedure("Prefer small commits", type="preference")
    memory.ingest(pushing())
    for number in range(2):
        memory.ingest(installing(), ingest_id=f"run-{number}")

    brief = memory.brief()

    assert [entry.title for entry in (*brief.corrections, *brief.procedures, *brief.fixes)] == [
        "Migrate before a deploy",
        "Prefer small commits",
        "If python fails with: ModuleNotFoundError: No module named 'yaml'",
    ]
    assert "pip install pyyaml" in brief.text


def test_a_budget_that_holds_nothing_counts_what_is_left_out(memory):
    note(memory, "Migrate before a deploy", "New pods crash on the old schema.")

    assert memory.brief("deploy", max_tokens=45) == Brief(left_out=1)
    with pytest.raises(InvalidInputError, match="max_tokens"):
        memory.brief("deploy", max_tokens=0)


def test_a_slot_stands_for_any_word_of_the_task(memory):
    furnish(memory)
    memory.add_procedure("Promote {artifact} to {environment}")
    for bucket, region in (("logs", "eu-west-1"), ("photos", "us-east-2")):
        command = f"aws s3 sync s3://{bucket} s3://copy --region {region}"
        memory.ingest([said(f"Mirror {bucket} to {region}", "user"), ran(command, "copy: 3 objects")])

    assert "kubectl apply" in memory.brief("Deploy the mail service").text
    assert "aws s3 sync" in memory.brief("Mirror invoices to Tokyo").text
    assert memory.brief("Which region is nearest?").procedures == []


@pytest.mark.database("sqlite")
def test_the_model_finds_a_skill_by_a_paraphrase_of_its_purpose(real_model, memory):
    for host in ("web1", "web2"):
        memory.ingest([said(f"Renew the TLS certificate of {host}", "user"), ran(f"certbot renew -d {host}", "ok")])
    filler = "Open the spreadsheet, sort its rows by column and colour each cell of the header.\n" * 40
    memory.put_skill("comms", "Write announcements for staff", instructions=filler)

    assert "certbot" in memory.brief("get a fresh SSL certificate before it expires").text
    assert memory.brief("print my birth certificate").procedures == []
    assert [one.name for one in memory.procedures("tell employees the news").procedures] == ["comms"]


def test_a_corrections_change_is_prescribed_only_if_it_holds_no_name_of_that_run(memory):
    refused = failed("helm upgrade shop ./chart --wait", "Error: UPGRADE FAILED: has no deployed releases")
    memory.ingest([refused, ran("helm upgrade shop ./chart --wait --install", "deployed")])
    memory.ingest(pushing("cart"))

    assert "your own command with `--install`" in memory.brief("Run helm upgrade shop ./chart").text
    [pushed] = memory.brief("Publish the login branch with git push").fixes
    assert pushed.content.splitlines()[:2] == ["git push -u origin cart", "In place of: git push"]
