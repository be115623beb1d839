from hardwon.learn.recalled import without_recalled
from hardwon.recall.embedding import Embedder
from tests.transcripts import NO_UPSTREAM, deploying, pushing, solved_in_chat

ERROR = "FATAL: remaining connection slots are reserved for superusers"


def note(memory, title="Connection slots run out", content="The pooler is down when slots are reserved.", **options):
    return memory.remember(title, content, kind="learning", **{"verified": True} | options)


def test_a_note_about_the_symptom_is_tier_2(memory):
    written = note(memory)
    note(memory, "Name branches by ticket", "The release script reads the number.")

    answer = memory.context(ERROR, command="psql shop")

    assert [(one.tier, one.id, one.entity_type, one.steps) for one in answer.matches] == [
        (2, written.id, "learning", [])
    ]
    assert "The pooler is down" in answer.tier_2
    assert without_recalled(answer.tier_2) == ""
    assert memory.context("curl: (7) Failed to connect to host: Connection refused").matches == []


def test_a_written_procedure_gives_its_steps_and_a_learned_skill_never_answers(memory):
    memory.add_procedure("Free the database", trigger="No connection slots remain", steps=["pooler restart"])
    memory.ingest(deploying("cart"))

    [match] = memory.context(ERROR).matches

    assert (match.tier, match.entity_type, match.steps) == (2, "procedure", ["pooler restart"])
    assert memory.context(memory.skills().skills[0].description).matches == []
    assert memory.context("deploy the cart service with kubectl apply").matches == []


def test_proposed_superseded_and_retired_notes_stay_out(memory):
    note(memory, content="Slots are reserved, says a rumour.", verified=False)
    old = note(memory)
    new = note(memory, content="Raise the reserved slots.", supersedes=old.id)

    assert [match.id for match in memory.context(ERROR).matches] == [new.id]
    memory.edit(new.id, status="retired")
    assert memory.context(ERROR).matches == []


def test_notes_follow_fixes_within_the_tiers_limit(memory):
    memory.ingest(pushing())
    note(memory, "A branch has no upstream", "Set push.autoSetupRemote.")
    question = {"error": NO_UPSTREAM.format("login"), "command": "git push"}

    both = memory.context(**question)

    assert [match.entity_type for match in both.matches] == ["fix", "learning"]
    assert both.tier_2.count("[hardwon]") == 1
    assert [match.entity_type for match in memory.context(**question, limit=1).matches] == ["fix"]


def test_a_question_is_embedded_once_at_most(memory, monkeypatch):
    asked = []
    monkeypatch.setattr(Embedder, "embed_query", lambda _, text: asked.append(text))
    memory.ingest([*pushing(), *deploying("cart")])

    memory.context(ERROR, command="psql")
    assert asked == []

    note(memory)
    memory.put_docs("doc:wiki", [{"path": "db.md", "text": "Slots"}])
    memory.context(ERROR, project="default", widen=True)
    assert asked == [ERROR]


def test_an_edited_fix_does_not_claim_the_record_of_its_old_steps(memory):
    memory.ingest(pushing())
    memory.edit(memory.fixes().fixes[0].id, steps=["make publish"])

    text = memory.context(NO_UPSTREAM.format("cart")).tier_1

    assert "as a person edited it:\n    make publish" in text
    assert "1 time" not in text


def test_a_fix_from_chat_cites_its_thread(memory):
    memory.put_messages(solved_in_chat("error: the mill has no grain", "make grain"))
    memory.promote(memory.query(entity_type="message").results[0].id, verified=True)

    text = memory.context("error: the mill has no grain").tier_1

    assert "From chat: mattermost #ops, 2026-03-02" in text
    assert "by hand" not in text
