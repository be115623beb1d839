"""The tools. A model reads their docstrings and descriptions."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Literal

from mcp.server.mcpserver import Context
from mcp.server.mcpserver.exceptions import ToolError
from pydantic import Field

from hardwon.client import Memory
from hardwon.mcp import replies
from hardwon.model.entities import EntityType, NoteKind
from hardwon.model.guards import Guard
from hardwon.model.problems import HardwonError, NotFoundError
from hardwon.model.review import receipt_in_words

_Project = Annotated[str | None, Field(description="Only this project. Leave it out for the default.")]
_Limit = Annotated[int, Field(ge=1, le=50)]
_Verified = Annotated[
    str | None,
    Field(description="What you ran or saw that proves it. Without this, it is only proposed for a person to approve."),
]


class Tools:
    def __init__(
        self,
        memory_for: Callable[[Context], Memory],
        own_project: str | None,
        checkout_for: Callable[[str | None], Path | None] = lambda _: None,
    ) -> None:
        """`own_project` takes the notes that name none. Only a server on the agent's own machine has a checkout."""
        self._checkout_for = checkout_for
        self._memory_for = memory_for
        self._own_project = own_project

    def lookup_error(
        self,
        ctx: Context,
        error: Annotated[str, Field(description="The whole output as it was printed, or a few words of it.")],
        command: Annotated[str | None, Field(description="The command that failed. The fix is fitted to it.")] = None,
        tool: Annotated[str | None, Field(description="The tool's name, if it was no shell command.")] = None,
        project: _Project = None,
    ) -> str:
        """Find what fixed this error before. Call it when a command or tool fails, before you try anything else."""
        with self._memory(ctx) as memory:
            return replies.of_context(memory.context(error, command=command, tool=tool, project=project, widen=True))

    def brief(
        self,
        ctx: Context,
        task: Annotated[str | None, Field(description="In a sentence. Without it: the standing advice.")] = None,
        project: _Project = None,
        max_tokens: Annotated[int, Field(ge=100, le=8000)] = 2000,
    ) -> str:
        """Get the corrections, procedures, fixes and earlier work that bear on a task. Call it before you begin."""
        with self._memory(ctx) as memory:
            brief = memory.brief(task, project=project, max_tokens=max_tokens, checkout=self._checkout_for(project))
        return brief.text or "Nothing relevant is remembered."

    def about_file(
        self,
        ctx: Context,
        path: Annotated[str, Field(description="Relative to the repository, or absolute.")],
        project: _Project = None,
    ) -> str:
        """Get a file's notes, the earlier work on it, and the files that change with it. Ask before you change it."""
        with self._memory(ctx) as memory:
            return replies.of_file(memory.about_file(path, project=project, checkout=self._checkout_for(project)))

    def search(
        self,
        ctx: Context,
        query: Annotated[str | None, Field(description="Words or a question. Without it: the newest first.")] = None,
        entity_type: Annotated[
            EntityType | None, Field(description="`work` is an earlier task, a `record` one step, a `message` chat.")
        ] = None,
        project: _Project = None,
        since: Annotated[str | None, Field(description="An ISO 8601 date or time.")] = None,
        limit: _Limit = 8,
    ) -> str:
        """Search memories, past runs, docs and chat. It gives excerpts, with ids for `read`."""
        with self._memory(ctx) as memory:
            page = memory.query(query, entity_type=entity_type, project=project, since=since, limit=limit)
        return replies.of_results(page.results)

    def read(
        self,
        ctx: Context,
        id: Annotated[str, Field(description="As another tool gave it.")],
        offset: Annotated[int, Field(ge=0, description="Where a long item goes on.")] = 0,
    ) -> str:
        """Read one memory, earlier task, record, doc, message or chat thread in full."""
        with self._memory(ctx) as memory:
            try:
                return replies.of_item(memory.get(id), offset)
            except NotFoundError as no_item:
                try:
                    return replies.of_thread(memory.thread(id), offset)
                except NotFoundError:
                    raise no_item from None

    def check(
        self,
        ctx: Context,
        command: Annotated[str, Field(description="The whole command line, as you would run it.")],
        project: _Project = None,
    ) -> str:
        """Ask whether the person's guards stop a shell command, and what to run in its place. It runs nothing."""
        with self._memory(ctx) as memory:
            return replies.of_check(memory.check(command, project=project or self._own_project))

    def record_lesson(
        self,
        ctx: Context,
        lesson: Annotated[str, Field(description="One sentence that can be followed without this conversation.")],
        quote: Annotated[str, Field(description="The person's very words, copied from their message.")],
        supersedes: Annotated[str | None, Field(description="The id of a note that they reversed.")] = None,
        never: Annotated[str | None, Field(description="A command that they ruled out, such as `npm`.")] = None,
        instead: Annotated[str | None, Field(description="With `never`: what to run in its place.")] = None,
        before: Annotated[str | None, Field(description="A command that must wait for `require`.")] = None,
        require: Annotated[str | None, Field(description="With `before`: the command that must pass first.")] = None,
        editing: Annotated[str | None, Field(description="A glob, if the lesson is about certain files.")] = None,
        project: _Project = None,
    ) -> str:
        """Keep a rule or a preference that the person just gave you and that holds beyond this task. They review it."""
        terms = {"never": never, "instead": instead, "before": before, "require": require, "editing": editing}
        with self._memory(ctx) as memory:
            guard = Guard.parse(terms) if any(terms.values()) else None
            project = project or (memory.get(supersedes).project if supersedes else self._own_project)
            receipt = memory.record_lesson(lesson, quote, guard=guard, supersedes=supersedes, project=project)
        return receipt_in_words(receipt)

    def remember(
        self,
        ctx: Context,
        title: Annotated[str, Field(description="The finding in one line.")],
        content: Annotated[str, Field(description="What to do and why, with exact commands or error text.")],
        kind: Annotated[NoteKind, Field(description="A `correction` is what a person put right.")] = "learning",
        verified_by: _Verified = None,
        supersedes: Annotated[str | None, Field(description="The id of a note that this replaces.")] = None,
        project: _Project = None,
    ) -> str:
        """Keep what you found out, if later sessions need it and cannot read it from the code. Not for progress."""
        proof = (verified_by or "").strip()
        with self._memory(ctx) as memory:
            old = memory.get(supersedes) if supersedes else None
            is_a_persons = old is not None and bool(old.guard or old.is_learned)  # so only a person retires it
            note = memory.remember(
                title,
                f"{content}\n\nVerified by: {proof}" if proof and content.strip() else content,
                kind=kind,
                verified=bool(proof) and not is_a_persons,
                supersedes=supersedes,
                project=project or (old.project if old else self._own_project),
            )
        return replies.of_stored(note)

    def report_outcome(
        self,
        ctx: Context,
        id: Annotated[str, Field(description="The id of the fix, procedure or note that you followed.")],
        worked: bool,
        note: Annotated[str | None, Field(description="What happened, if it did not work.")] = None,
    ) -> str:
        """Say whether a memory worked, once you have tried it and seen the result. That ranks it, or retires it."""
        with self._memory(ctx) as memory:
            receipt = memory.outcome(id, worked, note=note, project=memory.get(id).project)
        return f"Recorded. {receipt.memory_id} is {receipt.status}, with confidence {receipt.confidence or 0:.2f}."

    def list_candidates(self, ctx: Context, project: _Project = None, limit: _Limit = 10) -> str:
        """List the chat threads that seem to hold a fix, a decision or a how-to. `read` shows one's messages."""
        with self._memory(ctx) as memory:
            return replies.of_candidates(memory.candidates(project=project, limit=limit))

    def promote(
        self,
        ctx: Context,
        id: Annotated[str, Field(description="Of a candidate, or of any message in the thread.")],
        verified_by: _Verified = None,
        kind: Literal["fix", "procedure", NoteKind] | None = None,
        title: str | None = None,
        content: Annotated[str | None, Field(description="A note's text.")] = None,
        error: Annotated[str | None, Field(description="The error that a fix is for.")] = None,
        steps: Annotated[list[str] | None, Field(description="A fix's or a procedure's commands.")] = None,
    ) -> str:
        """Turn a chat thread that you have read into a memory that cites it. Its draft fills what you leave out."""
        is_verified = bool((verified_by or "").strip())
        with self._memory(ctx) as memory:
            return replies.of_stored(
                memory.promote(
                    id, kind=kind, title=title, content=content, error=error, steps=steps, verified=is_verified
                )
            )

    def dismiss(self, ctx: Context, id: Annotated[str, Field(description="Of a candidate.")]) -> str:
        """Take a chat thread that teaches nothing off the list of candidates for good."""
        with self._memory(ctx) as memory:
            return f"Dismissed {memory.dismiss(id).id}."

    @contextmanager
    def _memory(self, ctx: Context) -> Iterator[Memory]:
        """The SDK hides the message of any other exception from the model."""
        try:
            yield self._memory_for(ctx)
        except HardwonError as error:
            raise ToolError(str(error)) from None
