"""Put a skill into words: what it does, when to use it, and what each step is for."""

import re
from collections.abc import Sequence

from hardwon.learn.skills.goals import intent_of, is_request, topic_of
from hardwon.learn.skills.names import first_clause, tested_code_of
from hardwon.learn.words import shorten, split_words
from hardwon.model.tasks import Task, TaskStep

_MAX_PHRASINGS = 3
_DOES = {
    r"cd|pushd": "Go to the folder",
    r"export .*|source|\.|venv|virtualenv": "Set up the environment",
    r"mkdir": "Create the folder",
    r"edit .*|sed|yq.*": "Change the file",
    r"git (?:clone|pull|fetch)": "Get the code",
    r"git add": "Stage the changes",
    r"git commit": "Commit the changes",
    r"git tag": "Tag the commit",
    r"git push": "Push to the remote",
    r"git (?:checkout|switch)": "Switch to the branch",
    r".*login": "Log in",
    r".*(?:use-context|kubeconfig|get-credentials)": "Select the cluster",
    r"helm (?:upgrade|install)": "Install or upgrade the release",
    r"\S+ (?:install|ci|sync|add|i)": "Install what it needs",
    r"(?:docker|podman) (?:buildx )?build": "Build the image",
    r"(?:docker|podman) push": "Push the image",
    r"docker (?:compose )?pull": "Pull the image",
    r"(?:.* )?build": "Build it",
    r"kubectl apply": "Apply the manifest",
    r"kubectl set image": "Switch to the new image",
    r"kubectl scale": "Set the number of replicas",
    r".* restart": "Restart the service",
    r".*migrate": "Run the migrations",
    r"pg_dump|mysqldump|mongodump": "Dump the database",
    r"wget|gdown.*": "Download the files",
    r"unzip": "Unpack the archive",
    r"(?:.* )?cp|scp|rsync": "Copy the files",
    r"mv": "Move the files",
    r"rm": "Remove the files",
}


def description_of(tasks: Sequence[Task], goals: Sequence[str]) -> str:
    """`goals` are the tasks' own, with slots, and the most typical comes first."""
    main = tasks[0].main
    if tasks[0].tested_code is not None:
        return f"Run the tests of {tested_code_of(tasks) or 'the project'} with `{main.key}`."
    if main.form == "api":
        return f"{_in_words(main.key).capitalize()} with the `{main.key}` tool."
    where = f", in {tasks[0].repository}" if tasks[0].repository else ""
    if asked := [goal for goal in goals if is_request(goal)]:
        return f"{asked[0][:1].upper()}{first_clause(asked[0])[1:]}, with `{main.key}`{where}."
    return f"Run `{main.key}`{where}."


def when_to_use(tasks: Sequence[Task], goals: Sequence[str]) -> str:
    main = tasks[0].main
    if tasks[0].tested_code is not None:
        return f"After fixing a bug or changing code in {tested_code_of(tasks) or 'the project'}, to test the change."
    asked = [goal for goal in goals if is_request(goal)]
    if main.form == "api":
        # A conversation often ends in something else than what it opened with.
        does = _in_words(main.key)
        fitting = (
            goal for goal in asked if topic_of(goal) & topic_of(does) or intent_of(goal) == intent_of(does) != ""
        )
        if not (asked := [first_clause(goal) for goal in fitting]):
            return f"When a request calls for this: {does}."
    if phrasings := list({goal.lower(): goal[:1].lower() + goal[1:] for goal in asked}.values())[:_MAX_PHRASINGS]:
        return f"When asked to {'; or to '.join(phrasings)}."
    said = next(filter(None, goals), "")
    return f'For a request such as "{said}".' if said else f"When a task calls for `{main.key}`."


def describe_step(step: TaskStep, *, is_required: bool, is_after_main: bool) -> str:
    if step.part == "check":
        return "Check that it worked" if is_after_main else "Check before going on"
    if step.part == "lookup":
        return f"{'Define' if step.form == 'code' else 'Look up'} {step.reason}"
    if step.part == "remedy" and step.reason:
        return f"{'Prevents' if is_required else 'Needed if you get'}: {shorten(step.reason, 120)}"
    if step.form == "api":
        return _in_words(step.key).capitalize()
    known = (does for keys, does in _DOES.items() if re.fullmatch(keys, step.key))
    return next(known, "Run the code" if step.form == "code" else f"Run {step.key}")


def _in_words(tool: str) -> str:
    return " ".join(split_words(tool.rpartition("__")[2]))
