"""Write a row of steps as one command with slots."""

import re

from hardwon.learn.skills.alignment import Row
from hardwon.learn.skills.api_calls import api_template
from hardwon.learn.skills.arguments import Argument, arguments_of
from hardwon.learn.skills.slots import Place, Slots


def places_of(row: Row) -> dict[Argument, Place]:
    """Each argument of the row's typical command, with what the other runs have there."""
    typical = row.steps[row.typical]
    if typical.form != "shell":
        return {}
    runs = {
        run: {(one.flag, one.number): one.value for one in arguments_of(step.text, step.key)}
        for run, step in row.steps.items()
    }
    return {
        one: Place(
            typical.key,
            one.flag,
            typical.text[: one.start],
            {run: values[one.flag, one.number] for run, values in runs.items() if (one.flag, one.number) in values},
        )
        for one in arguments_of(typical.text, typical.key)
    }


def action_of(row: Row, slots: Slots) -> str:
    step = row.steps[row.typical]
    if step.form == "api":
        return api_template([one.text for one in row.steps.values()])
    if step.form != "shell" or "\n" in step.text:
        texts = [slots.fill(run, row.steps[run].text) for run in (row.typical, *row.steps)]
        return _common_edit(texts) if step.form == "edit" else texts[0]
    text = step.text
    words = [(argument, slots.word(place)) for argument, place in places_of(row).items()]
    for argument, word in reversed(words):
        text = text[: argument.start] + word + text[argument.end :]
    return text


def _common_edit(texts: list[str]) -> str:
    """As much of an edit as all runs agree on: the whole, the new text, or the file."""
    for forms in (texts, [re.sub(r"replace `[^`]*` with", "set", text) for text in texts]):
        if len(set(forms)) == 1:
            return forms[0]
    return texts[0].partition(": ")[0]
