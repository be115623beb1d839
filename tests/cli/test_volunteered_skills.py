"""What agents' own logs teach, and when a skill is offered unasked."""

import json
import subprocess
from itertools import count

import pytest

from hardwon.learn.skills import merge
from tests.learn.skills.transcripts import task_of
from tests.logs import ClaudeLog
from tests.transcripts import deploying, failed, ran, said

PROSE = '"$(cat <<\'EOF\'\nRound VAT per line\n\nIt\'s what the "auditor" wants (see #12).\nEOF\n)"'
REGENERATE = ["pnpm --filter @shop/api openapi:emit", "pnpm codegen"]


@pytest.fixture
def converse(mem, tmp_path):
    """Imports one conversation: a request, then commands, and pairs of a file and its new text."""
    numbers = count(1)

    def converse(request, *steps, fork_of=None):
        number = next(numbers)
        log = ClaudeLog("/home/ann/shop", f"5b0c2f6e-8a41-4d7b-9c35-{number:012}")
        log.row("user", request, uuid=f"opening-{fork_of or number}")
        for step in steps:
            if isinstance(step, str):
                log.bash(step, "done")
            else:
                edit = {"file_path": f"/home/ann/shop/{step[0]}", "old_string": "old", "new_string": step[1]}
                log.use("Edit", edit, "The file has been updated.")
        mem("ingest", log.save(tmp_path / f"{number}.jsonl"), "-p", "default")
        return number

    return converse


def only_skill(memory):
    [skill] = memory.skills().skills
    return memory.procedure(skill.id)


def actions(memory):
    return [step.action for step in only_skill(memory).steps]


def test_one_log_gives_a_skill_that_is_found_but_not_volunteered(converse, memory, mem, tmp_path):
    converse("Regenerate the API client", *REGENERATE)

    assert (actions(memory), only_skill(memory).is_volunteered) == (REGENERATE, False)
    assert memory.procedures("regenerate the client").procedures
    assert memory.brief("Regenerate the API client").text == ""
    assert "not volunteered" in mem("skills").stdout
    told = mem("skills", "export", tmp_path / "out").stdout
    assert "Wrote 0 skills" in told
    assert "Left out 1 learned skill" in told
    assert "mem edit ID --status active" in told


def test_approving_an_active_skill_volunteers_it(converse, memory, mem, tmp_path):
    converse("Regenerate the API client", *REGENERATE)

    for _ in range(2):
        mem("edit", only_skill(memory).id, "--status", "active")

    assert (only_skill(memory).is_volunteered, only_skill(memory).version) == (True, 2)
    assert "pnpm codegen" in memory.brief("Regenerate the API client").text
    assert mem.json("skills", "export", tmp_path / "out")["count"] == 1


def test_conversations_that_agree_volunteer_only_what_they_share(converse, memory):
    converse("Regenerate the API client for the cart page", "rm -rf .turbo", *REGENERATE, "git commit -am 'Cart'")
    converse("can you regenerate the api client?", *REGENERATE, "git commit -am 'Mail'", "git push")

    skill = only_skill(memory)

    assert (actions(memory), skill.is_volunteered, skill.examples) == (REGENERATE, True, [])
    assert "cart" not in skill.model_dump_json().lower()
    assert "Worked 2 times of 2" in memory.brief("Please regenerate the API client.").text


def test_forks_count_as_one_run(converse, memory):
    parent = converse("Regenerate the API client", *REGENERATE)
    for _ in range(2):
        converse("Regenerate the API client", *REGENERATE, fork_of=parent)

    skill = only_skill(memory)

    assert (skill.runs, skill.execution_count, skill.is_volunteered) == (1, 1, False)


def test_one_command_for_two_goals_is_no_agreement(converse, memory):
    converse("Prepare the demo", "./scripts/seed.sh")
    converse("Reproduce the outage", "./scripts/seed.sh")
    assert {skill.is_volunteered for skill in memory.skills().skills} == {False}


def test_a_log_adds_no_step_to_a_demonstration(converse, memory):
    memory.ingest(deploying("cart"))
    converse("Deploy the mail service", "kubectl delete job seed", "kubectl apply -f mail.yaml")

    advice = memory.brief("Deploy the search service").text

    assert "kubectl apply -f {service}.yaml" in advice
    assert "seed" not in advice


def test_a_release_keeps_its_routine_and_none_of_one_runs_values(converse, memory):
    for request, version in (("Cut a release", "1.4.0"), ("let's cut a new release", "1.5.2")):
        converse(
            request,
            ("CHANGELOG.md", f"## {version}: rounding"),
            ("src/version.ts", f"export const version = '{version}'"),
            f"/home/ann/shop/scripts/stamp.sh {version}",
            "git add CHANGELOG.md src/version.ts",
            f"git commit -m {PROSE}",
            f"git tag v{version}",
            f"git push origin v{version}",
        )

    assert actions(memory) == [
        "# edit CHANGELOG.md",
        "./scripts/stamp.sh {version}",
        "git add {files}",
        'git commit -m "{message}"',
        "git tag v{version}",
        "git push origin v{version}",
    ]
    assert "stamp.sh" in memory.brief("Cut a patch release").text
    assert memory.brief("Update the release script").text == ""


@pytest.mark.parametrize(
    ("request_", "steps", "kept"),
    [
        ("Run the e2e tests", ["docker compose up -d db", "E2E=1 pnpm playwright test"], None),
        ("Cut a release", ["npx changeset version", "pnpm version-docs", "npx changeset publish"], None),
        ("Release v1.2.0", ["git tag -a v1.2.0 -m v1.2.0", "git push origin v1.2.0"], ["git tag -a v{version}"]),
    ],
)
def test_an_agreed_routine_loses_no_step(converse, memory, request_, steps, kept):
    for _ in range(2):
        converse(request_, *steps)
    assert (len(actions(memory)), only_skill(memory).is_volunteered) == (len(steps), True)
    assert all(action.startswith(start) for action, start in zip(actions(memory), kept or steps, strict=False))


def test_what_any_agent_would_do_is_listed_as_whole_shell_and_not_volunteered(converse, memory):
    for branch in ("fix/vat", "fix/vat", "feature/mail"):
        converse(
            "Commit this and create a PR",
            "git -C /home/ann/shop add src/vat.ts src/vat.test.ts",
            f"git commit -m {PROSE}",
            f"git push -u origin {branch} 2>&1",
            f"gh pr create --title 'Round VAT' --body {PROSE}",
        )

    assert actions(memory) == [
        "git add {files}",
        'git commit -m "{message}"',
        "git push -u origin {branch}",
        "gh pr create --title '{title}' --body \"{body}\"",
    ]
    assert subprocess.run(["bash", "-n"], input="\n".join(actions(memory)), text=True, check=False).returncode == 0
    assert (only_skill(memory).runs, memory.brief("Commit this and create a PR").text) == (3, "")


@pytest.mark.parametrize(
    ("request_", "steps"),
    [
        ("Implement the following plan:\n\n# Plan\nDeploy the cart.", [("src/cart.ts", "new"), "./scripts/ship.sh"]),
        ("/ship-it now", ["./scripts/ship.sh"]),
        ("Okay this worked", ["mv draft.md docs/cart.md"]),
        ("Generate a new changeset", ["git branch changeset-cart"]),
        ("Fix the failing CI", ["gh run rerun 21662191208", "bun run lint:fix"]),
        ("Fix the build", ["rm -rf node_modules", "just build"]),
        ("Update the docs", [("docs/cart.mdx", "new"), "just build-docs"]),
        ("Add a dark mode", [("src/theme.ts", "dark"), "bun run build", "git commit -am 'Dark'"]),
        ("error: ship failed\n  at one\n  at two\n  at three\n  at four", ["./scripts/ship.sh"]),
    ],
    ids=[
        "a plan",
        "a slash command",
        "a remark",
        "another step",
        "a problem",
        "a repair",
        "an edit of docs",
        "a change of code",
        "pasted text",
    ],
)
def test_these_give_no_skill_however_often_they_come(converse, memory, request_, steps):
    for _ in range(2):
        converse(request_, *steps)
    assert memory.skills().skills == []


def test_the_tests_after_a_change_are_no_agreement(converse, memory):
    for name in ("cart", "mail"):
        converse("Fix the failing test", (f"src/{name}.ts", "new"), f"just test-web src/{name}.test.ts")
    assert {skill.is_volunteered for skill in memory.skills().skills} == {False}
    assert "cart" not in json.dumps(actions(memory))


@pytest.mark.parametrize(
    ("task", "is_given"),
    [
        ("Add a changeset", True),
        ("Thanks! Now create a changeset for the VAT fix, please.", True),
        ("Fix the rounding and add a changeset", True),
        ("Add a changeset check to CI", False),
        ("Why is there no changeset?", False),
        ("Don't add a changeset", False),
        ("Remove the changeset", False),
        ("Implement the following plan:\n\n1. Round VAT\n2. Add a changeset", False),
        ("Round VAT per line.\n\n## Steps\nAdd a changeset.", False),
        ("Add a changeset by running ./tools/note.sh --patch", False),
    ],
)
def test_a_skill_is_given_only_to_a_task_that_asks_for_its_goal(memory, task, is_given):
    memory.ingest([said("Add a changeset", "user"), ran("./tools/note.sh --patch")])
    assert bool(memory.brief(task).procedures) == is_given


@pytest.mark.parametrize(
    ("shown", "step", "task", "is_given"),
    [
        ("Release 1.4.0", "./tools/stamp.sh 1.4.0", "Cut a new release", True),
        ("Release 1.4.0", "./tools/stamp.sh 1.4.0", "Publish the blog post", False),
        ("Release 1.4.0", "./tools/stamp.sh 1.4.0", "Release notes are missing", False),
        ("Roll back cart", "helm rollback cart", "Revert that change", False),
        ("Deploy the docs", "./tools/ship.sh docs", "Deploy", False),
        ("Run lint", "mise run lint", "lint", True),
        ("Run lint", "mise run lint", "Typecheck", False),
        ("Train", "./tools/train.sh --epochs 3", "Train and log it", True),
        (
            "Train",
            "./tools/train.sh --epochs 3",
            "Train and score the quill tagger on kestrel with lark and wren",
            False,
        ),
        ("Run lint", "mise run lint", "lint and tests are failing", False),
        ("Apply the plan", "terraform apply saved.tfplan", "Apply the plan", True),
    ],
)
def test_a_like_verb_is_not_enough_for_a_skill_to_be_given(memory, shown, step, task, is_given):
    assert memory.ingest([said(shown, "user"), ran(step)]).learned.skills == 1
    assert bool(memory.brief(task).procedures) == is_given


def test_a_wrapper_does_not_make_a_commit_the_projects_own(converse, memory):
    for message in ("Round VAT", "Send mail"):
        converse("Commit this", f"rtk git commit -am '{message}'")
    assert (actions(memory), only_skill(memory).is_volunteered) == (["rtk git commit -am '{message}'"], False)


def test_only_an_error_that_two_conversations_met_is_a_precaution():
    down = [failed("./ship.sh", "error: registry is locked"), ran("./unlock.sh registry")]
    met, spared = (task_of(said("Deploy it", "user"), *detour, ran("./ship.sh")) for detour in (down, []))
    assert [len(merge([], (), [[met], [other]]).precautions) for other in (spared, met)] == [0, 1]


def test_a_skill_for_one_target_is_not_given_for_another(memory):
    memory.ingest([said("Deploy the docs to staging", "user"), ran("./ship.sh docs --env staging")])
    assert [bool(memory.brief(f"Deploy the docs to {place}").procedures) for place in ("staging", "production")] == [
        True,
        False,
    ]
