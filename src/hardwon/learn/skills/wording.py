"""Put a skill into words: its name, what it does, when to use it, and what each step is for."""

import re
from collections import Counter
from collections.abc import Sequence

from hardwon.learn.commands.tools import read_written_call
from hardwon.learn.naming import name_for
from hardwon.learn.skills.goals import FILLER, OPERATIONS, asks_in, intent_of, topic_of, words_of
from hardwon.learn.words import shorten
from hardwon.model.tasks import Task, TaskStep
from hardwon.words import STOP_WORDS, split_words

_CLAUSE_END = re.compile(r"[,;:] | \(|\s(?:so|because|before|after|then|since|using|which|that|as|and then)\s")
_UNNAMED = re.compile(r"\w+://\S+|\{version\}|\b(?:to|in|on|for|from) (?:the )?\{\w+\}")


def wording_of(tasks: Sequence[Task], goals: Sequence[str]) -> tuple[str, str, str]:
    """The name, the description and when to use it. `goals` have slots, and the most typical comes first."""
    key, asked = tasks[0].main.key, [_plainly(goal) for goal in goals if asks_in(goal)]
    program = tasks[0].main.text.partition(" ")[0]  # a script is shown by the path that runs it
    shown = program.removesuffix(key.partition(" ")[0]) + key if program.endswith("/" + key.partition(" ")[0]) else key
    if tasks[0].tested_code is not None:
        folder, count = Counter(task.tested_code for task in tasks).most_common(1)[0]
        code = folder if 2 * count > len(tasks) else ""
        name, code = _name(f"run {code} tests" if code else f"run tests with {key}"), code or "the project"
        return name, f"Run the tests of {code} with `{shown}`.", _when(["run the tests", "test the change"])
    if tasks[0].main.form == "api":
        does = " ".join(split_words(key.rpartition("__")[2]))
        # A conversation often ends in something else than what it opened with.
        asked = [goal for goal in asked if topic_of(goal) & topic_of(does) or intent_of(goal) == intent_of(does) != ""]
        return _name(does), f"{does.capitalize()} with the `{key}` tool.", _when(asked or [does])
    if not asked:
        when = f'For a request such as "{goals[0]}".' if goals[0] else f"When a task calls for `{shown}`."
        return _name(f"run {key}"), f"Run `{shown}`.", when
    verb, *rest = words_of(_UNNAMED.sub("", asked[0]))
    verb = intent if (intent := intent_of(asked[0])) in OPERATIONS else verb
    usual = [word for word in rest if 2 * sum(bool(topic_of(word) & topic_of(goal)) for goal in asked) > len(asked)]
    kept = [word for word in rest if word == "to" or word in usual]
    name = _name(" ".join([verb, *kept[:5]]))
    tool = key.partition(" ")[0].partition(".")[0]
    name = name if name.count("-") > 1 or topic_of(tool) & topic_of(name) else _name(f"{name} with {tool}")
    return name, f"{asked[0][:1].upper()}{asked[0][1:]}, with `{shown}`.", _when(asked)


def shared_part(goal: str, goals: Sequence[str], key: str) -> str:
    """The clauses that most runs were asked, each up to its last word that is not one task's alone."""
    others, clauses = [[ask.intent for ask in asks_in(other)] for other in goals], []
    usual = [ask for ask in asks_in(goal) if 2 * sum(ask.intent in intents for intents in others) > len(goals)]
    for ask in usual or asks_in(goal)[:1]:
        words, texts = ask.text.split(" "), [*goals, key, ask.intent]
        while words[1:] and sum(bool(topic_of(words[-1]) & topic_of(text)) for text in texts) < 2:
            words.pop()
        clauses.append(" ".join(words))
    return " and ".join(clauses)


def describe_step(step: TaskStep, *, is_required: bool, is_after_main: bool) -> str:
    if step.part == "check":
        return "Check that it worked" if is_after_main else "Check before going on"
    if step.part == "lookup":
        return f"{'Define' if step.form == 'code' else 'Look up'} {step.reason}"
    if step.part == "remedy" and step.reason:
        return f"{'Prevents' if is_required else 'Needed if you get'}: {shorten(step.reason, 120)}"
    if step.form == "edit":
        return step.reason and f"Write `{step.reason}`"
    call = read_written_call(step.text) if step.part == "setup" else None
    return "Install what it needs" if call and call.does("installs") else ""


def _plainly(goal: str) -> str:
    """What it asks for, without its reasons."""
    return " and ".join(_CLAUSE_END.split(ask.text)[0] for ask in asks_in(goal))


def _when(asked: Sequence[str]) -> str:
    phrasings = {goal.lower(): goal[:1].lower() + goal[1:] for goal in asked}
    return f"When asked to {'; or to '.join(list(phrasings.values())[:3])}."


def _name(text: str) -> str:
    words = [word for word in re.findall(r"[a-z\d]+", text.lower()) if word not in FILLER - {"to", "with"}]
    while words and words[-1] in STOP_WORDS:
        words.pop()
    return name_for(" ".join(dict.fromkeys(words)) or "task")
