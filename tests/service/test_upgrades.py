"""A newer learner learns old runs again, and loses nothing that people wrote, approved or reported."""

from contextlib import closing

import pytest

from hardwon import Memory, learn
from hardwon.client.in_process import InProcess
from hardwon.importing.skill_folders import export_skills
from hardwon.learn.errors import symptoms
from hardwon.model.access import Caller
from hardwon.model.problems import NotFoundError
from hardwon.service import Service
from hardwon.settings import Settings
from hardwon.store.tables import runs
from tests.learners import change_tasks, read_errors_as
from tests.transcripts import NO_MODULE, deploying, installing, said

YAML = NO_MODULE.format("yaml")


class Releases:
    """A store that is worked on only when the test says so, by a learner that the test can replace."""

    def __init__(self, service, monkeypatch):
        self.service, self._monkeypatch = service, monkeypatch
        self.memory = Memory._over(InProcess(service, Caller()))

    def teach(self, records, **fields):
        status = self.memory.ingest(records, wait=False, **fields)
        self.work()
        return status.ingest_id

    def work(self):
        while self.service.worker.work_once():
            pass

    def install(self, *, occurrence=lambda one: one, task=lambda one: one, signs_otherwise=False):
        """The next release reads each thing as these functions change it, and does not find it if they give None."""
        digest = symptoms.digest

        def taught(records):
            found = learn.read_run(records)
            return found.model_copy(update={"occurrences": tuple(filter(None, map(occurrence, found.occurrences)))})

        self._monkeypatch.setattr(learn, "VERSION", learn.VERSION + 1)
        read_errors_as(self._monkeypatch, taught)
        change_tasks(self._monkeypatch, task)
        if signs_otherwise:
            self._monkeypatch.setattr(symptoms, "digest", lambda *parts: digest("new", *parts))

    def upgrade(self, **changes):
        self.install(**changes)
        self.work()

    def forget_how_to_learn(self, **changes):
        self.upgrade(occurrence=lambda _: None, task=lambda _: None, **changes)

    def exported(self):
        return "\n".join(self.service.transfer.export())


@pytest.fixture
def releases(service, monkeypatch):
    return Releases(service, monkeypatch)


@pytest.fixture
def memory(releases):
    return releases.memory


@pytest.fixture
def fix(releases, memory):
    for name in "ab":
        releases.teach(installing(), ingest_id=name)
    return memory.fixes().fixes[0]


@pytest.fixture
def skill(releases, memory):
    for name in ("cart", "billing", "search"):
        releases.teach(deploying(name), ingest_id=name)
    return memory.procedure(memory.skills().skills[0].id)


def approve(memory, id):
    memory.edit(id, status="proposed")
    memory.edit(id, status="active")


def answers(memory, error=YAML, command="python app.py"):
    return [(match.id, match.tier, match.steps) for match in memory.context(error, command=command).matches]


def with_remedy(remedy):
    return lambda one: one.model_copy(update={"remedy": remedy(one)})


def test_what_the_new_learner_does_not_find_goes(releases, memory, fix, skill):
    releases.forget_how_to_learn()

    assert memory.status().items.keys() == {"record"}


def test_the_status_counts_down_the_runs_and_any_process_goes_on(releases, memory, fix):
    releases.install()
    assert memory.status().runs_to_relearn == 2

    while memory.status().runs_to_relearn == 2:
        releases.service.worker.work_once()
    assert memory.status().runs_to_relearn == 1

    with closing(Service(Settings.read())) as other:
        assert other.worker.work_once()
        assert not other.worker.work_once()
    assert memory.fixes().fixes[0].successes == 2


def test_a_new_run_is_learned_before_the_old_ones(releases, memory, fix):
    releases.install()
    memory.ingest(installing("toml", "pip install toml"), ingest_id="new", wait=False)

    releases.service.worker.work_once()

    assert (memory.ingest_status("new", wait=0).status, memory.status().runs_to_relearn) == ("done", 2)


def test_no_record_is_indexed_or_embedded_again(releases, fix, monkeypatch):
    added, add = [], releases.service.database.index.add
    monkeypatch.setattr(releases.service.database.index, "add", lambda on, new: (added.extend(new), add(on, new)))

    releases.upgrade(signs_otherwise=True)

    assert added == []


def test_the_old_learners_word_is_not_volunteered_meanwhile(releases, memory, fix, skill, tmp_path):
    def volunteered():
        briefed = memory.brief().fixes + memory.brief("Deploy the login service").procedures
        return {entry.id for entry in briefed}, len(export_skills(memory, tmp_path).files)

    releases.install()
    assert volunteered() == (set(), 0)
    releases.work()
    assert volunteered() == ({fix.id, skill.id}, 1)

    approve(memory, fix.id)
    approve(memory, skill.id)
    releases.install()
    assert volunteered() == ({fix.id, skill.id}, 1)


def test_an_older_process_leaves_a_run_that_has_grown_to_the_newer_learner(releases, memory, monkeypatch):
    with monkeypatch.context() as newer:
        newer.setattr(learn, "VERSION", learn.VERSION + 1)
        releases.teach([said("Start the app", "user")], run_id="growing")
    releases.teach(installing(), run_id="growing")
    assert memory.fixes().fixes == []

    releases.upgrade()

    assert memory.fixes().count == 1


def test_a_run_that_a_process_of_the_first_release_wrote_over_is_learned_again(releases, memory, fix):
    with releases.service.database.write(None) as connection:
        connection.execute(runs.update().values(revision=runs.c.revision + 1, learned_revision=runs.c.revision + 1))
    assert memory.status().runs_to_relearn == 2

    releases.work()

    assert memory.status().runs_to_relearn == 0


def test_a_run_that_the_new_rules_fail_on_teaches_nothing_and_holds_up_no_other(releases, memory, fix):
    releases.teach(installing("toml", "pip install toml"))

    releases.upgrade(occurrence=lambda one: 1 / 0 if "yaml" in one.symptom.error else one)

    assert [one.steps for one in memory.fixes().fixes] == [["pip install toml"]]
    assert memory.status().runs_to_relearn == 0


def test_a_fix_under_a_new_signature_keeps_its_id_edit_and_outcomes(releases, memory, fix):
    memory.edit(fix.id, steps=["uv add pyyaml"])
    memory.outcome(fix.id, True)
    releases.teach(installing(remedy="uv add pyyaml"))

    releases.upgrade(signs_otherwise=True, occurrence=with_remedy(lambda one: f"new {one.remedy}"))

    assert answers(memory) == [(fix.id, 1, ["uv add pyyaml"])]
    assert (memory.fixes().count, len(memory.get(fix.id).outcomes)) == (1, 1)


def test_fixes_that_become_one_bring_their_ids_decisions_outcomes_and_links(releases, memory, fix):
    releases.teach(installing(remedy="pip install pyyaml==6.0"))
    other = next(one for one in memory.fixes().fixes if one.id != fix.id)
    memory.edit(fix.id, steps=["uv add pyyaml"])
    memory.edit(other.id, status="retired")
    memory.outcome(other.id, False)
    memory.link(memory.add_procedure("Set up", id="setup").id, other.id)

    releases.upgrade(occurrence=with_remedy(lambda _: "the same"))

    merged = memory.get(other.id)
    assert (merged.id, merged.status, merged.fix.steps) == (fix.id, "retired", ["uv add pyyaml"])
    assert (len(merged.outcomes), merged.links, memory.fixes().count) == (1, ["setup"], 1)


def test_fixes_in_which_people_wrote_other_steps_are_not_merged(releases, memory, fix):
    releases.teach(installing(remedy="pip install pyyaml==6.0"))
    written = dict(zip((one.id for one in memory.fixes().fixes), (["uv add pyyaml"], ["make setup"]), strict=True))
    for id, steps in written.items():
        memory.edit(id, steps=steps)

    releases.upgrade(signs_otherwise=True, occurrence=with_remedy(lambda _: "the same"))

    assert {id: steps for id, tier, steps in answers(memory) if tier == 1} == written


def test_both_parts_of_a_retired_fix_stay_retired(releases, memory, fix):
    memory.edit(fix.id, status="retired")
    remedies = iter("xy")

    releases.upgrade(occurrence=with_remedy(lambda _: next(remedies)))

    parts = memory.fixes().fixes
    assert [one.status for one in parts] == ["retired", "retired"]
    assert fix.id in [one.id for one in parts]


def test_an_approval_does_not_pass_to_steps_that_nobody_saw(releases, memory, fix):
    approve(memory, fix.id)

    def misread(one):
        added = one.actions[0].model_copy(update={"text": "rm -rf .venv", "key": "rm"})
        return one.model_copy(update={"actions": (added, *one.actions), "remedy": "longer"})

    releases.upgrade(occurrence=misread)

    assert memory.get(fix.id).fix.steps == ["pip install pyyaml"]
    assert memory.fixes().count == 2


@pytest.mark.parametrize("command", ["python app.py", None])
def test_a_written_fix_still_matches_and_still_counts_the_runs_that_use_it(releases, memory, command):
    written = memory.add_fix(YAML, ["pip install pyyaml"], command=command, id="written")
    releases.teach(installing())

    releases.upgrade(signs_otherwise=True)

    assert answers(memory) == [(written.id, 1, ["pip install pyyaml"])]
    assert [one.successes for one in memory.fixes().fixes] == [1]


def test_a_written_fix_for_an_error_of_several_lines_still_matches(releases, memory):
    error = "src/Cart.java:3: error: cannot find symbol\n  symbol:   class Discount\n  location: class Cart"
    written = memory.add_fix(error, ["make generate"], command="javac src/Cart.java")

    releases.upgrade(signs_otherwise=True)

    assert answers(memory, error, "javac src/Cart.java") == [(written.id, 1, ["make generate"])]


def test_a_written_fix_takes_in_the_twin_that_a_new_run_made_before_its_turn(releases, memory):
    memory.add_fix(YAML, ["pip install pyyaml"], command="python app.py", id="written")
    releases.install(signs_otherwise=True)

    releases.teach(installing())

    assert [(one.id, one.successes) for one in memory.fixes().fixes] == [("written", 1)]


CURATIONS = {
    "approved": (approve, "active"),
    "retired": (lambda memory, id: memory.edit(id, status="retired"), "retired"),
    "said to work": (lambda memory, id: memory.outcome(id, True), "active"),
    "said to fail": (lambda memory, id: memory.outcome(id, False), "retired"),
    "linked": (lambda memory, id: memory.link(memory.add_procedure("Set up").id, id), "proposed"),
}
each_curation = pytest.mark.parametrize(("curate", "status"), CURATIONS.values(), ids=CURATIONS)


@each_curation
def test_a_fix_that_people_had_a_hand_in_outlives_its_learner(releases, memory, fix, curate, status):
    curate(memory, fix.id)
    before = memory.get(fix.id)

    for _ in range(2):
        releases.forget_how_to_learn(signs_otherwise=True)

        after = memory.get(fix.id)
        assert (after.status, after.content) == (status, before.content)
        assert (after.outcomes, after.links, after.versions[1:]) == (before.outcomes, before.links, before.versions[1:])
        assert answers(memory) == [(fix.id, 1, fix.steps)] * (status == "active")


@each_curation
def test_a_skill_that_people_had_a_hand_in_outlives_its_learner(releases, memory, skill, curate, status):
    curate(memory, skill.id)
    before = memory.get(skill.id)

    for _ in range(2):
        releases.forget_how_to_learn()

        after = memory.get(skill.id)
        assert (after.status, after.name, after.content) == (status, before.name, before.content)
        assert (after.outcomes, after.links) == (before.outcomes, before.links)


def test_an_edited_title_stands_over_the_steps_that_it_was_written_for(releases, memory, skill):
    memory.edit(skill.id, title="Roll out a service")

    releases.forget_how_to_learn()

    after = memory.procedure(skill.id)
    assert (after.goal, after.steps, after.name, after.status) == (
        "Roll out a service",
        skill.steps,
        skill.name,
        "active",
    )


def test_a_skill_under_a_new_anchor_keeps_its_id_and_all_its_runs(releases, memory, skill):
    memory.outcome(skill.id, True)

    releases.upgrade(task=lambda one: one.model_copy(update={"anchor": "new", "started_at": one.started_at + 1}))

    assert [(one.id, one.runs) for one in memory.procedures().procedures] == [(skill.id, 3)]


def test_a_kept_fix_counts_the_next_run_that_bears_it_out(releases, memory, fix):
    memory.outcome(fix.id, False)
    releases.upgrade(signs_otherwise=True, occurrence=lambda one: one if one.failed_at else None)
    assert memory.get(fix.id).status == "retired"

    releases.teach([said("Start the app", "user"), *installing()])

    assert [(one.id, one.status) for one in memory.fixes().fixes] == [(fix.id, "active")]


def test_erasing_its_runs_takes_their_text_out_of_a_kept_skill(releases, memory, skill):
    approve(memory, skill.id)
    releases.forget_how_to_learn()
    assert "cart" in memory.get(skill.id).content

    memory.forget_ingest("cart")
    assert "cart" not in releases.exported()
    assert memory.get(skill.id).status == "active"

    memory.forget_ingest("billing")
    memory.forget_ingest("search")
    assert "kubectl" not in releases.exported()


@pytest.mark.parametrize("edit", [{"status": "retired"}, {"steps": ["make setup"]}])
def test_erasing_its_runs_erases_a_kept_fix(releases, memory, fix, edit):
    memory.edit(fix.id, **edit)
    releases.forget_how_to_learn()

    memory.forget_ingest("a")
    assert memory.get(fix.id).fix.error == fix.error
    memory.forget_ingest("b")

    assert "yaml" not in releases.exported()
    with pytest.raises(NotFoundError):
        memory.get(fix.id)
