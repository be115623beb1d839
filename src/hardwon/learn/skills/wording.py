"""Put a skill into words: its name, when to use it, and what each step is for."""

import re
from collections import Counter
from collections.abc import Sequence

from hardwon.learn.skills.alignment import Row
from hardwon.learn.skills.goals import intent_of, is_request, words_of
from hardwon.learn.skills.slot_names import kind_by_shape
from hardwon.learn.words import STOP_WORDS, shorten, split_words, vocabulary
from hardwon.model.tasks import Task

_NAME_LENGTH = 56
_NAME_WORDS = 5
_MAX_PHRASINGS = 3
_CLAUSE_END = re.compile(r"[,;:(] |\s(?:so|because|before|after|then|since|using|which|that|available|as|and then)\s")
_FILLER = (STOP_WORDS - {"to"}) | vocabulary("new latest again now today tonight some all both just one py sh")
_ADDRESS = re.compile(r"\w+://\S+")
_IDENTIFIER = re.compile(r"(?<![\w{])(?:[\w.+-]{1,64}@[\w.-]+|#?[\w-]{0,40}\d[\w-]{0,40})")
_DOES = {
    r"(?:cd|pushd)\b": "Go to the folder",
    r"export|source|\. ": "Set up the environment",
    r"mkdir": "Create the folder",
    r"edit": "Change the file",
    r"git clone": "Get the code",
    r".*login": "Log in",
    r".*(?:use-context|kubeconfig|get-credentials)": "Select the cluster",
    r"(?!helm)\S+ (?:install|ci|sync|add|i)$(?<!git add)": "Install what it needs",
    r"(?:docker|podman) (?:buildx )?build": "Build the image",
    r"(?:docker|podman) push": "Push the image",
    r"wget|gdown": "Download the files",
    r"unzip": "Unpack the archive",
    r"cp$|scp|rsync|.* cp$": "Copy the files",
    r"mv$": "Move the files",
    r"rm$": "Remove the files",
}


def name_of(tasks: Sequence[Task], goals: Sequence[str]) -> str:
    """`goals` are the tasks' own, with slots, and the most typical comes first."""
    task = tasks[0]
    doing = [word for word in split_words(task.main.key) if word not in _FILLER or word == "to"]
    if task.tested_code is not None:
        words = ["run", *split_words(task.tested_code), "tests", *([] if task.tested_code else ["with", *doing[:1]])]
    elif (task.main.form == "api" and len(doing) > 1) or not (words := _asked_words(goals)):
        words = doing if len(doing) > 1 or task.main.form == "api" else ["run", *doing]
    elif len(words) < 3:
        words += ["with", *(word for word in doing[:1] if word not in words)]
    plain = [word for word in words if word.isascii() and word.isalnum()]
    while plain and (plain[-1] in STOP_WORDS or len("-".join(plain)) > _NAME_LENGTH):
        plain.pop()
    return "-".join(plain) or "task"


def _asked_words(goals: Sequence[str]) -> list[str]:
    """The request's verb, and those of its words that at least half of the runs used."""
    asked = [goal for goal in goals if is_request(goal)]
    if not asked:
        return []
    said = [_name_words(goal) for goal in asked]
    counts = Counter(word for words in said for word in set(words))
    words = [word for word in said[0] if 2 * counts[word] > len(said)]
    if said[0][:1] != words[:1]:
        intent = Counter(map(intent_of, asked)).most_common(1)[0][0]
        words = [*([intent] if intent else said[0][:1]), *(word for word in words if word != intent)]
    words = list(dict.fromkeys(words))[:_NAME_WORDS]
    return words[:-1] if words[-1:] == ["to"] else words


def _name_words(goal: str) -> list[str]:
    clause = _CLAUSE_END.split(_ADDRESS.sub("", goal))[0]
    clause = re.sub(r"\{version\}|(?:\b(?:to|in|on|for|from) (?:the )?)\{\w+\}", "", clause)
    named = [word for word in words_of(clause) if kind_by_shape(word) in ("", "environment") and not word.isdigit()]
    return [part for word in named for part in re.findall(r"[a-z0-9]+", word.lower()) if part not in _FILLER]


def description_of(tasks: Sequence[Task], goals: Sequence[str]) -> str:
    task = tasks[0]
    if task.tested_code is not None:
        return f"Run the tests of {task.tested_code or 'the project'} with `{task.main.key}`."
    if task.main.form == "api":
        return f"{_sentence(' '.join(split_words(task.main.key)))}, with the `{task.main.tool}` tool."
    if asked := [goal for goal in goals if is_request(goal)]:
        return f"{_sentence(asked[0])}, with `{task.main.key}`."
    return f"Run `{task.main.key}`."


def when_to_use(tasks: Sequence[Task], goals: Sequence[str]) -> str:
    task = tasks[0]
    if task.tested_code is not None:
        return f"After fixing a bug or changing code in {task.tested_code or 'the project'}, to check the change."
    if task.main.form == "api":
        goals = [_IDENTIFIER.sub("…", goal) for goal in goals]
    asked = [goal for goal in goals if is_request(goal)]
    if task.main.form == "api":
        verb = split_words(task.main.key)[:1]
        fitting = [goal for goal in asked if intent_of(goal) == intent_of(" ".join(verb)) != ""]
        asked = [" ".join(split_words(task.main.key)), *(fitting or asked)]
    if phrasings := list({goal.lower(): goal[:1].lower() + goal[1:] for goal in asked}.values())[:_MAX_PHRASINGS]:
        return f"When asked to {'; or to '.join(phrasings)}."
    said = next(filter(None, goals), "")
    return f'For a request such as "{said}".' if said else f"When a task calls for `{task.main.key}`."


def purpose_of_row(row: Row, *, is_required: bool, is_after_main: bool) -> str:
    step = row.steps[row.typical]
    if step.part == "check":
        return "Check that it worked" if is_after_main else "Check before going on"
    if step.part == "lookup":
        return f"{'Define' if step.form == 'code' else 'Look up'} {step.reason}"
    if step.part == "remedy" and step.reason:
        return f"{'Prevents' if is_required else 'If you get'}: {shorten(step.reason, 120)}"
    if step.form == "api":
        return _sentence(" ".join(split_words(step.key)))
    known = (does for keys, does in _DOES.items() if re.match(keys, step.key))
    return next(known, "Run the code" if step.form == "code" else f"Run {step.key}")


def _sentence(text: str) -> str:
    return text[:1].upper() + text[1:]
