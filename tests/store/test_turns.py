"""Who waits for whom on PostgreSQL."""

from concurrent.futures import ThreadPoolExecutor, wait

import pytest

from hardwon import Memory
from hardwon.model.problems import ConflictError
from tests.transcripts import pushing

pytestmark = pytest.mark.database("postgresql")


def all_kinds_of_write(project):
    with Memory(project=project) as memory:
        assert memory.ingest(pushing()).learned.fixes == 1
        note = memory.remember("Use pnpm", "The lock file is pnpm's.")
        memory.edit(note.id, status="active")
        memory.outcome(memory.add_fix("Error: no such table", ["make migrate"]).id, success=True)


def test_a_projects_writes_wait_for_no_other_project(service):
    with ThreadPoolExecutor(2) as threads:
        with service.database.write("default", "shop"):
            same = threads.submit(all_kinds_of_write, "shop")
            threads.submit(all_kinds_of_write, "blog").result(60)
            assert not same.done()
        same.result(60)


def test_a_write_to_the_whole_tenant_waits_for_each_project(service, memory):
    memory.remember("Use pnpm", "The lock file is pnpm's.", project="blog")
    with ThreadPoolExecutor(1) as threads:
        with service.database.write("default", "shop"):
            renamed = threads.submit(memory.rename_project, "blog", "site")
            assert not wait([renamed], 1).done
        renamed.result(60)


def test_one_id_is_taken_by_one_of_the_projects_that_ask_at_once(memory):
    with ThreadPoolExecutor(8) as threads:
        tries = [threads.submit(memory.remember, "Use pnpm", "Not npm.", id="pnpm", project=f"p{n}") for n in range(8)]
    assert sorted(str(type(one.exception())) for one in tries) == sorted(map(str, [type(None), *[ConflictError] * 7]))
