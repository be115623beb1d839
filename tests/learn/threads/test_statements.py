import pytest

from hardwon.learn.threads import Post, draft_of


def drafted(*lines):
    return draft_of([Post(*line.split(": ", 1)) for line in lines])


@pytest.mark.parametrize(
    "lines",
    [
        ["lead: We decided to keep the job queue in PostgreSQL."],
        ["developer: pnpm or yarn for the new repo?", "lead: ok, let's go with pnpm"],
        ["lead: Going forward, every migration needs a second review."],
        ["lead: Decision: releases are cut on Tuesdays only"],
    ],
)
def test_a_stated_decision_is_picked(lines):
    draft = drafted(*lines)
    assert draft.kind == "decision"
    assert all(line in draft.content for line in lines)


@pytest.mark.parametrize(
    ("lines", "steps"),
    [
        (
            ["newcomer: how do I reset the dev database?", "lead: `make db-drop` then `make seed`"],
            ["make db-drop", "make seed"],
        ),
        (["lead: To rotate the key, run `vault write -f transit/rotate`"], ["vault write -f transit/rotate"]),
        (
            ["lead: How to get access:\n1. Open the portal\n2. Ask for the role"],
            ["Open the portal", "Ask for the role"],
        ),
        (["newcomer: how can I see the pods?", "lead: kubectl get pods -A"], ["kubectl get pods -A"]),
    ],
)
def test_a_how_to_has_its_steps(lines, steps):
    draft = drafted(*lines)
    assert (draft.kind, list(draft.steps)) == ("how_to", steps)


@pytest.mark.parametrize(
    "lines",
    [
        ["developer: morning all", "lead: morning!"],
        ["developer: have we decided which queue to use for the jobs?"],
        ["developer: once we agreed on a schema I can start on the importer"],
        ["developer: where for lunch?", "lead: let's go with the place by the station"],
        ["lead: We decided to drop the old API in June.", "lead: scratch that"],
        ["notifier (bot): We decided to update our terms of service, effective today."],
        ["newcomer: how do I reset the dev database?", "lead: no idea, make sure you ask the data team"],
        ["newcomer: how do I reset it?", "lead: `make reset`", "newcomer: that doesn't work"],
        ["developer: I worked on the failing tests today", "lead: nice"],
        ["developer: I can't make it at 3", "lead: 4?", "developer: that works"],
        ["developer: fixed the error in the invoice template, please review", "lead: looks good"],
        ["developer: does Tuesday work?", "lead: that works"],
    ],
)
def test_chatter_is_not_picked(lines):
    assert drafted(*lines) is None
