import pytest
from hypothesis import given
from hypothesis import strategies as st

from hardwon.learn.threads import Post, draft_of

ERROR = "Error: listen EADDRINUSE: address already in use :::3000"
ASKED = f"asker: `npm start` dies for me\n```\n{ERROR}\n```"
KILL, PRUNE, DOWN = "npx kill-port 3000", "docker system prune -f", "docker compose down"


def drafted(*lines):
    return draft_of([Post(*line.split(": ", 1)) for line in lines])


@pytest.mark.parametrize(
    ("replies", "steps"),
    [
        ([f"helper: try `{KILL}`", "asker: that worked, thanks!"], [KILL]),
        ([f"helper: try {KILL} and then start it again", "asker: yep, fixed"], [KILL]),
        ([f"helper: ```sh\n{DOWN}\n{KILL}\n```", "asker: all good now"], [DOWN, KILL]),
        ([f"helper: `{DOWN}`, then `{KILL}`, then `npm start`", "asker: works now"], [DOWN, KILL]),
        ([f"helper: `{PRUNE}` or `{KILL}`", "asker: the second one did it"], [KILL]),
        ([f"helper: `{KILL}`", f"lead: `{PRUNE}`", "asker: first one worked"], [KILL]),
        ([f"helper: two options:\n1. `{PRUNE}`\n2. `{KILL}`", "asker: option 2 fixed it"], [KILL]),
        ([f"helper: do this:\n1. `{DOWN}`\n2. `{KILL}`", "asker: Solved."], [DOWN, KILL]),
        (
            [f"helper: `{PRUNE}`. If that doesn't work, `{KILL}`", "asker: first didn't help, but the latter worked"],
            [KILL],
        ),
        ([f"helper: `{PRUNE}` or `{KILL}`", "asker: the first didn't help, the second did the trick"], [KILL]),
        ([f"helper: `{PRUNE}` or `{KILL}`", "asker: The second worked. The first did nothing."], [KILL]),
        ([f"helper: `{PRUNE}`", "asker: that didn't work", f"lead: `{KILL}`?", "asker: that did it"], [KILL]),
        ([f"helper: `{PRUNE}`", f"asker: ```{ERROR}```", f"helper: ok, `{KILL}`", "asker: that was it"], [KILL]),
        ([f"helper: `{PRUNE}`", f"lead: `{KILL}`", "asker: pruning fixed it"], [PRUNE]),
        ([f"helper: `{KILL}`", f"lead: `{PRUNE}`", "asker: thanks @helper, that worked"], [KILL]),
        ([f"helper: `{KILL}`", f"lead: `{PRUNE}`", f"asker: > `{KILL}`\nthis worked"], [KILL]),
        ([f"helper: `{KILL}`", f"lead: `{PRUNE}`", f"asker: `{PRUNE}` didn't help but `{KILL}` fixed it"], [KILL]),
        ([f"helper: `{KILL}`", f"lead: +1 to `{KILL}`", "asker: worked"], [KILL]),
        ([f"asker: nvm, ran `{KILL}` and it works now"], [KILL]),
        ([f"asker: Fixed it. For the record:\n```\n{KILL}\n```"], [KILL]),
        (["asker: ok, solved", "helper: how?", f"asker: `{KILL}`"], [KILL]),
        ([f"helper: `{PRUNE}`", f"asker: no luck. In the end {KILL} sorted it"], [KILL]),
        (["helper: what does `lsof -i :3000` say?", "asker: node", f"helper: `{KILL}`", "asker: worked"], [KILL]),
        ([f"helper: don't run `{PRUNE}`, just `{KILL}`", "asker: perfect, it's working"], [KILL]),
        ([f"helper: `{KILL}`", f"ci (bot): Fixed! Run `{PRUNE}`", "asker: that worked"], [KILL]),
        ([f"helper: had the same error last week, `{KILL}` fixed it for me"], [KILL]),
        ([f"helper: `{KILL}`", "tester: same here, and that worked for me"], [KILL]),
        ([f"helper: `{KILL}`", f"asker: that worked, but I also had to run `{DOWN}`"], [KILL, DOWN]),
        ([f"helper: `{DOWN}`", f"helper: then `{KILL}`", "asker: it loads now"], [DOWN, KILL]),
        ([f"helper: `{KILL}`", "asker: no luck", f"helper: `{DOWN}` first", "asker: worked"], [DOWN, KILL]),
        ([f"helper: `{DOWN}`", f"lead: `{KILL}`", "asker: needed both, but it works now"], [DOWN, KILL]),
        ([f"helper: `{PRUNE}` or `{KILL}`", "asker: worked", "helper: which?", "asker: the second"], [KILL]),
        ([f"helper: `{PRUNE}`", "asker: hm, as before", f"helper: `{KILL}`", "asker: works"], [KILL]),
        ([f"helper: `{KILL}`", "asker: `npm run build` works now"], [KILL]),
        ([f"helper: `{KILL}`", "asker: That did it. I still see a warning."], [KILL]),
        (["helper: `PORT=3001 npm start`", "asker: that works"], ["PORT=3001 npm start"]),
        (["helper: `devctl ports release`", "asker: it\u2019s working"], ["devctl ports release"]),
        (
            [f"helper: `{KILL}`", "asker: will try", "asker: worked!", "asker: now: `Error: no such table: users`"],
            [KILL],
        ),
        ([f"helper: `{PRUNE}`", "asker: worked", "asker: spoke too soon", f"lead: `{KILL}`", "asker: fixed"], [KILL]),
    ],
)
def test_the_command_that_is_said_to_have_worked_is_the_fix(replies, steps):
    draft = drafted(ASKED, *replies)
    assert (draft.kind, draft.error, draft.command, list(draft.steps)) == ("resolution", ERROR, "npm start", steps)


@pytest.mark.parametrize(
    "replies",
    [
        [],
        [f"helper: `{KILL}` should fix it"],
        [f"helper: try `{KILL}`, that usually works"],
        [f"helper: `{KILL}`", "asker: thanks, I'll see if that works"],
        [f"helper: `{KILL}`", "helper: did it work?"],
        [f"helper: `{KILL}`", "asker: that didn't work"],
        [f"helper: `{KILL}`", "asker: not fixed, sadly"],
        [f"helper: `{KILL}`", "asker: the command worked but I still get the same error"],
        [f"helper: `{KILL}`", "asker: fixed!", "asker: ugh, it's back"],
        [f"helper: `{KILL}` fixed it for me", "asker: no luck here"],
        [f"helper: `{KILL}`", "lead: works for me"],
        [f"helper: `{KILL}`", "asker: it worked yesterday"],
        [f"helper: `{KILL}`", "deploy-bot: Issue resolved. That worked."],
        [f"helper: `{KILL}`", "asker: it fixed itself"],
        [f"helper: `{KILL}`", "asker: nvm, fixed, it was a typo in my config"],
        [f"helper: `{KILL}`", "asker: rebooting my laptop fixed it"],
        [f"helper: `{KILL}`", f"lead: `{PRUNE}`", "asker: that worked"],
        [f"helper: `{KILL}` or `{PRUNE}`", "asker: neither worked"],
        [f"helper: did you run `{KILL}`?", "asker: yes, I did it this morning"],
        [f"helper: `{KILL}`", "asker: I don't think that worked"],
        [f"helper: `{KILL}`", "asker: found the leak in my code, fixed now"],
        ["helper: `cat .env`", "asker: ah, fixed"],
    ],
)
def test_no_fix_is_drafted_without_word_that_one_command_worked(replies):
    draft = drafted(ASKED, *replies)
    assert draft is None or draft.steps == ()


@pytest.mark.parametrize(
    ("question", "error", "command"),
    [
        ("ModuleNotFoundError: No module named 'yaml'", "ModuleNotFoundError: No module named 'yaml'", None),
        ("pg_config executable not found when installing", "pg_config executable not found", None),
        ("npm ERR! code ERESOLVE", "npm ERR! code ERESOLVE", None),
        ("hi, getting fatal: bad object HEAD any ideas?", "fatal: bad object HEAD", None),
        ("I get `fatal: bad object HEAD` when I run `git pull`", "fatal: bad object HEAD", "git pull"),
        ("git pull fails with fatal: bad object HEAD", "fatal: bad object HEAD", "git pull"),
        ('the deploy says "no space left on device" again', "no space left on device", None),
        ("anyone seen this?\nbash: jq: command not found\nI'm on the new image", "bash: jq: command not found", None),
        ("help\n```console\n$ cd api\n$ make lint\nsh: 1: ruff: not found\n```", "sh: 1: ruff: not found", "make lint"),
        (
            "$ terraform plan\nError: Error acquiring the state lock",
            "Error: Error acquiring the state lock",
            "terraform plan",
        ),
        (
            "```git push\nerror: src refspec main does not match any```",
            "error: src refspec main does not match any",
            "git push",
        ),
        ("> Cannot connect to the Docker daemon\nwhy?", "Cannot connect to the Docker daemon", None),
        (
            "so:\nTraceback (most recent call last):\n  File \"a.py\", line 1\nKeyError: 'HOME'\nwhat now?",
            "Traceback (most recent call last):\n  File \"a.py\", line 1\nKeyError: 'HOME'",
            None,
        ),
    ],
)
def test_an_error_is_found_however_it_was_pasted(question, error, command):
    draft = drafted(f"asker: {question}", "helper: `./scripts/setup.sh`", "asker: that fixed it")
    assert (draft.error, draft.command, draft.steps) == (error, command, ("./scripts/setup.sh",))


def test_a_bots_alert_can_be_the_problem():
    draft = drafted(f"ci (bot): Build 12 failed\n```{ERROR}```", "on-call: looking", f"on-call: `{KILL}` fixed it")
    assert (draft.error, draft.steps) == (ERROR, (KILL,))


def test_the_error_may_come_after_the_question():
    draft = drafted(
        "asker: my app won't start", "helper: logs?", f"asker: {ERROR}", f"helper: `{KILL}`", "asker: fixed"
    )
    assert (draft.error, draft.steps) == (ERROR, (KILL,))


def test_one_message_can_hold_the_error_and_its_fix():
    assert drafted(f"lead: PSA: if you see `{ERROR}`, the fix is `{KILL}`").steps == (KILL,)


def test_what_the_asker_had_tried_is_no_fix():
    draft = drafted(f"{ASKED}\nI already tried `{PRUNE}`", "helper: close the other terminal", "asker: that worked")
    assert (draft.command, draft.steps) == ("npm start", ())
    assert "close the other terminal" in draft.content


def test_a_fix_belongs_to_the_error_that_was_left():
    second = "Error: Cannot find module 'express'"
    draft = drafted(ASKED, f"helper: `{KILL}`", f"asker: now I get `{second}`", "helper: `npm ci`", "asker: works!")
    assert (draft.error, draft.steps) == (second, ("npm ci",))


def test_the_reason_says_when_it_is_unclear_which_suggestion_worked():
    draft = drafted(ASKED, f"helper: `{KILL}`", f"lead: `{PRUNE}`", "asker: that worked")
    assert draft.reason == "an error that asker says is solved, but not by which of 2 suggestions"


def test_thanks_make_a_candidate_but_no_fix():
    draft = drafted(ASKED, f"helper: `{KILL}`", "asker: thanks!")
    assert (draft.error, draft.steps, KILL in draft.content) == (ERROR, (), True)


PIECES = [
    "```",
    "`",
    "\n",
    " ",
    "> ",
    "$ ",
    "1. ",
    ERROR,
    KILL,
    "or",
    "worked",
    "the third",
    "no luck",
    "how do I",
    '"',
]


@given(st.lists(st.tuples(st.sampled_from("ab"), st.lists(st.sampled_from(PIECES) | st.text(max_size=3))), max_size=5))
def test_any_thread_gives_a_usable_draft_or_none(said):
    draft = draft_of([Post(author, " ".join(pieces)) for author, pieces in said])
    assert draft is None or (draft.title.strip() and draft.content.strip() and all(map(str.strip, draft.steps)))
