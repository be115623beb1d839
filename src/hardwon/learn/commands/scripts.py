"""Read a shell script or a notebook cell as calls."""

import posixpath
import re
from dataclasses import dataclass, replace
from itertools import pairwise

from hardwon.learn.commands.call import Call, Edit, Effect
from hardwon.learn.commands.effects import edited_in_place, effect_of, effect_of_code, effect_of_verbs, inline_code
from hardwon.learn.commands.shell import Pipeline, Stage, parse_script, substitutions
from hardwon.learn.commands.windows import is_windows, parse_windows
from hardwon.programs import Command, script_of

_MAX_NESTING = 2
_MAX_CALLS = 40
_MAGIC = re.compile(r"[ \t]*(?:!(?=[\w./$~(])|%(?=(?:cd|pip|conda|env|run|mkdir|ls|cat|rm|cp|mv|pwd)\b))")
_MAGIC_COMMANDS = {"%env": "export", "%run": "python"}
_OWN_SCRIPT = re.compile(r"(?:\./)?(?:bin|scripts?|tools)/|\./")
"""A project's `bin/test` is not the system's `test`."""
_CONTINUATION = re.compile(r"[ \t]?\\\n[ \t]*")
_MERGED_STREAMS = re.compile(r" 2>&1$")


@dataclass(frozen=True)
class Script:
    calls: tuple[Call, ...]
    hides_failure: bool = False
    """Its exit code may be another command's than the one that failed."""
    ends_in_search: bool = False
    """Its exit code tells whether `grep` found something."""
    expects_failure: bool = False
    """It is a probe: it says in its own words whether a command passed."""


def is_cell(command: str) -> bool:
    """It holds a notebook's `!command` or `%magic`, after comments and code at most."""
    if command.startswith("%%"):
        return True
    return any(_MAGIC.match(line) for line in command.partition("<<")[0].split("\n", 200)[:200])


def read_cell(cell: str) -> Script:
    magic, _, rest = cell.partition("\n")
    if magic.startswith("%%writefile"):
        path = magic.split()[-1]
        return Script(
            (Call("edit", cell, "edit", Effect.CHANGE, writes=(path,), body=rest, edit=Edit(path, "", rest)),)
        )
    if magic.startswith(("%%bash", "%%sh")):
        return read_script(rest)
    commands, code = [], []
    for line in _CONTINUATION.sub(" ", cell).split("\n"):
        if prefix := _MAGIC.match(line):
            name, _, args = line.strip().partition(" ")
            commands.append(f"{_MAGIC_COMMANDS[name]} {args}" if name in _MAGIC_COMMANDS else line[prefix.end() :])
        elif line.strip() and not line.lstrip().startswith("#"):
            code.append(line)
    calls = [call for command in commands[:_MAX_CALLS] for call in read_script(command).calls]
    if source := "\n".join(code):
        calls.insert(0, Call("code", source, "python", effect_of_code(source), body=source))
    return Script(tuple(calls[:_MAX_CALLS]), hides_failure=bool(commands))


def read_stages(script: str) -> list[Call]:
    """Every simple command as a call of its own, with those in substitutions."""
    pieces = [script, *substitutions(script)] if "(" in script or "`" in script else [script]
    pipelines = (pipeline.stages for piece in pieces for pipeline in _parse(piece))
    return [
        replace(_read_stage(stage, stages[:number]), launcher=stage.command.launcher)
        for stages in pipelines
        for number, stage in enumerate(stages)
    ]


def _parse(script: str) -> list[Pipeline]:
    return parse_windows(script) if is_windows(script) else parse_script(script)


def read_script(script: str, depth: int = 0) -> Script:
    pipelines = _parse(script)[:_MAX_CALLS]
    calls: list[Call] = []
    folder, joiner = "", " && "
    hides_failure = any(pipeline.operator != "&&" for pipeline in pipelines[:-1])
    for pipeline in pipelines:
        is_fed = all(stage.command.does("feeds") for stage in pipeline.stages[:-1])
        hides_failure |= not is_fed or pipeline.operator == "&"
        inner = _read_pipeline(pipeline.stages, depth)
        hides_failure |= inner.hides_failure
        for call in inner.calls:
            if pipeline is not pipelines[-1] and call.does("changes_folder") and call.operands:
                folder = posixpath.normpath(posixpath.join(folder, call.operands[0]))
                # Windows PowerShell has no `&&`, and nothing need show that a script is for it.
                has_none = pipeline.operator != "&&" and (f"{call.text};" in script or is_windows(script))
                joiner = "; " if has_none else " && "
                continue
            text = call.text + " &" if pipeline.operator == "&" and "\n" not in call.text else call.text
            place = posixpath.join(folder, call.folder).rstrip("/")
            calls.append(replace(call, text=text, folder=place, joiner=joiner if folder else call.joiner))
    ends_in_search = any(pipeline.stages[-1].command.does("searches") for pipeline in pipelines[-1:])
    expects_failure = any(
        pipeline.operator == "||"
        and _echoes(fallback)
        and ("2>/dev/null" in pipeline.stages[-1].text or _echoes(pipeline))
        for pipeline, fallback in pairwise(pipelines)
    )
    return Script(tuple(calls[:_MAX_CALLS]), hides_failure, ends_in_search, expects_failure)


def _echoes(pipeline: Pipeline) -> bool:
    return pipeline.stages[0].words[:1] == ["echo"]


def _read_pipeline(stages: list[Stage], depth: int) -> Script:
    """A pipeline is one call: its stage with the highest effect, fed by the stages before it."""
    while len(stages) > 1 and _only_shows(stages[-1], stages[0]):
        stages = stages[:-1]
    text = stages[-1].text if "<<" in stages[-1].text else _CONTINUATION.sub(" ", stages[-1].text)
    launch = stages[-1].command
    script = script_of(launch)
    if script and depth < _MAX_NESTING and (inner := read_script(script, depth + 1)).calls:
        if len(stages) == 1 and _adds_nothing(launch):
            return inner
        main = max(reversed(inner.calls), key=lambda call: (call.program != "export", call.effect.value))
        variables = [arg for call in inner.calls if call.program == "export" and call is not main for arg in call.args]
        launcher = (*launch.launcher, *variables, *main.launcher)
        return Script((replace(main, text=text, folder="", launcher=launcher),), inner.hides_failure)
    calls = [_read_stage(stage, stages[:number]) for number, stage in enumerate(stages)]
    main = max(calls, key=_weight) if calls[1:] else calls[0]
    writes = tuple(path for call in calls for path in call.writes)
    effect = Effect.CHANGE if writes else main.effect
    return Script((replace(main, text=_MERGED_STREAMS.sub("", text), writes=writes, effect=effect),))


def _weight(call: Call) -> tuple[bool, int]:
    return call.effect is not Effect.VIEW and not call.does("pages"), call.effect.value


def _adds_nothing(launch: Command) -> bool:
    """`sudo sh`, `cmd /c` and a bypassed policy can each be the very fix."""
    is_alone = len(launch.launcher) == 1 or launch.launcher[0] == "timeout"
    is_powershell = launch.program == "powershell" and not launch.does("bypasses") and "-File" not in launch.args
    return is_alone and (launch.does("is_shell") or is_powershell)


def _only_shows(stage: Stage, first: Stage) -> bool:
    writes_a_file = stage.command.program == "tee" and first.command.program in ("echo", "printf", "cat")
    return stage.command.does("pages") and not stage.writes and not writes_a_file and stage.text != first.text


def _read_stage(stage: Stage, upstream: list[Stage]) -> Call:
    launch = stage.command
    fed = [word for earlier in upstream for word in earlier.words]
    stdin = stage.stdin or "".join(earlier.stdin for earlier in upstream)
    if fed[:1] in (["echo"], ["printf"]):
        stdin, fed = " ".join(upstream[0].words[1:]), fed[:1]
    writes = [*stage.writes, *edited_in_place(launch)]
    if launch.program == "tee":
        writes += [arg for arg in launch.args if not arg.startswith("-")]
    effect = effect_of(launch, stdin)
    if effect in (Effect.NONE, Effect.VIEW) and _OWN_SCRIPT.match("".join(launch.launcher[-1:])):
        effect = effect_of_verbs([launch.program])
    return Call(
        form="shell",
        text=stage.text,
        program=launch.program,
        effect=Effect.CHANGE if writes else effect,
        args=(*launch.args, *stage.reads),
        launcher=(*fed, *launch.launcher),
        writes=tuple(writes),
        body=inline_code(launch, stdin) or stdin,
    )
