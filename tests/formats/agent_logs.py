"""One conversation in each agent's own rows. A step is a command, its output and its exit code, or an edit's path."""

import json
import sqlite3
from contextlib import closing

from tests.logs import codex_row, lines
from tests.transcripts import NO_UPSTREAM

PROMPT, REPLY, FOLDER = "Publish the café page", "The page is published on the branch cart.", "/gone/shop"
FAILED = "git push", NO_UPSTREAM.format("cart"), 128
FIXED = "git push -u origin cart", "* [new branch] cart -> cart", 0
ADVICE = "[hardwon] Always use tabs"
START = 1_772_442_000_000


def stamp(second):
    return f"2026-03-02T09:00:{second:02}.000Z"


def gemini_call(number, tool, arguments, response, status="success"):
    call = {"id": f"call-{number}", "name": tool, "args": arguments}
    message = {"id": f"reply-{number}", "timestamp": stamp(number), "type": "gemini", "content": ""}
    result = [{"functionResponse": {"response": response}}]
    return [
        {**message, "toolCalls": [{**call, "status": "scheduled"}]},
        {**message, "toolCalls": [{**call, "status": status, "result": result}]},
        {"id": f"result-{number}", "type": "user", "content": result},
    ]


def gemini(*steps):
    context = f"<session_context>\n- **Workspace Directories:**\n  - {FOLDER}\n</session_context>"
    typed = [{"text": f"<hook_context>{ADVICE}</hook_context>\n\n{PROMPT}"}]
    rows = [
        {"sessionId": "one", "projectHash": "0a", "startTime": stamp(0)},
        {"id": "context", "timestamp": stamp(0), "type": "user", "content": [{"text": context}]},
        {"id": "prompt", "timestamp": stamp(0), "type": "user", "content": typed},
    ]
    for number, step in enumerate(steps, 1):
        if isinstance(step, str):
            edit = {"file_path": step, "old_string": "a", "new_string": "b"}
            rows += gemini_call(number, "replace", edit, {"output": "Modified. Here is the updated code:\nb"})
        else:
            ending = f"\nExit Code: {step[2]}" * bool(step[2]) + "\nProcess Group PGID: 7\n</untrusted_context>"
            output = f"<untrusted_context>\nOutput: {step[1]}{ending}\n\n<hook_context>{ADVICE}</hook_context>"
            rows += gemini_call(number, "run_shell_command", {"command": step[0]}, {"output": output})
    return [*rows, {"id": "end", "timestamp": stamp(59), "type": "gemini", "content": REPLY}]


def event(kind, second=0, **data):
    return {"type": kind, "data": data, "timestamp": stamp(second)}


def copilot_call(number, tool, arguments, content):
    content += f'\n\nTool "{tool}" succeeded. Additional guidance from postToolUse hooks:\n{ADVICE}'
    return [
        event("tool.execution_start", number, toolCallId=number, toolName=tool, arguments=arguments),
        event("tool.execution_complete", number, toolCallId=number, success=True, result={"content": content}),
    ]


def copilot(*steps):
    rows = [
        event("session.start", sessionId="one", context={"cwd": FOLDER}),
        event("user.message", content=PROMPT, transformedContent=f"{PROMPT}\n{ADVICE}"),
        event("user.message", content="Never skip the review", source="skill-review"),
        event("user.message", content="<system_notification>Shell done</system_notification>"),
    ]
    for number, step in enumerate(steps, 1):
        if isinstance(step, str):
            rows += copilot_call(number, "create", {"path": step, "file_text": "b"}, "Created file")
        else:
            content = f"{step[1]}\n<shellId: {number} completed with exit code {step[2]}>"
            rows += copilot_call(number, "bash", {"command": step[0]}, content)
    return [*rows, event("assistant.message", 59, content=REPLY)]


def opencode_message(role, second, *parts):
    at = START + second * 1000
    return {"info": {"role": role, "time": {"created": at, "completed": at}}, "parts": list(parts)}


def opencode(*steps, name="ses_one"):
    advice = {"type": "text", "text": "Never skip the review", "synthetic": True}
    messages = [opencode_message("user", 0, {"type": "text", "text": f'"{PROMPT}"'}, advice)]
    for number, step in enumerate(steps, 1):
        if isinstance(step, str):
            tool, state = "edit", {"input": {"filePath": step, "oldString": "a", "newString": "b"}, "output": "Done"}
        else:
            output = f"{step[1]}\n{ADVICE}"
            tool, state = "bash", {"input": {"command": step[0]}, "output": output, "metadata": {"exit": step[2]}}
        part = {"type": "tool", "tool": tool, "state": {"status": "completed", **state}}
        messages.append(opencode_message("assistant", number, part))
    messages.append(opencode_message("assistant", 59, {"type": "text", "text": REPLY}))
    return [{"info": {"id": name, "directory": FOLDER, "time": {"created": START}}, "messages": messages}]


def save_database(path, sessions):
    path.unlink(missing_ok=True)
    with closing(sqlite3.connect(path)) as database, database:
        database.executescript("""
            CREATE TABLE session (id, parent_id, directory, time_created);
            CREATE TABLE message (id, session_id, time_created, data);
            CREATE TABLE part (id INTEGER PRIMARY KEY, message_id, session_id, data);
        """)
        for session in sessions:
            name = session["info"]["id"]
            database.execute(
                "INSERT INTO session VALUES (?,?,?,?)", [name, session["info"].get("parentID"), FOLDER, START]
            )
            for index, message in enumerate(session["messages"]):
                row = [f"{name}-{index}", name, message["info"]["time"]["created"], json.dumps(message["info"])]
                database.execute("INSERT INTO message VALUES (?,?,?,?)", row)
                parts = [[row[0], name, json.dumps(part)] for part in message["parts"]]
                database.executemany("INSERT INTO part VALUES (NULL,?,?,?)", parts)
    return path


def codex_script(source, *printed, items=(), ending="completed"):
    blocks = [
        {"type": "input_text", "text": text} for text in (f"Script {ending}\nWall time 1 seconds\nOutput:\n", *printed)
    ]
    return [
        codex_row("response_item", type="custom_tool_call", name="exec", call_id="script", input=source),
        *(codex_row("event_msg", type="item_completed", item={"id": "exec-1", **item}) for item in items),
        codex_row("response_item", type="custom_tool_call_output", call_id="script", output=blocks),
    ]


def codex_said(role, text):
    return codex_row("response_item", type="message", role=role, content=[{"type": "input_text", "text": text}])


def codex(*steps):
    rows = [
        codex_row("session_meta", id="one", cwd=FOLDER),
        codex_said("developer", ADVICE),
        codex_said("user", PROMPT),
    ]
    rows += [codex_said("user", "<skill>\nNever skip the review</skill>")]
    rows += [codex_row("event_msg", type="item_completed", item={"type": "UserMessage"})]
    for step in steps:
        if isinstance(step, str):
            patch = f"*** Begin Patch\n*** Update File: {step}\n@@\n-a\n+b\n*** End Patch"
            item = {"type": "FileChange", "changes": {step: {"type": "update", "unified_diff": "@@\n-a\n+b\n"}}}
            source = f"const patch = {json.dumps(patch)};\ntext(await tools.apply_patch(patch))"
            rows += codex_script(source, "{}", items=[item])
        else:
            item = {"type": "CommandExecution", "command": ["/bin/bash", "-lc", step[0]], "cwd": f"file://{FOLDER}"}
            item |= {"aggregated_output": step[1], "exit_code": step[2]}
            source = f"const r = await tools.exec_command({{cmd: {json.dumps(step[0])}}}); text(r)"
            rows += codex_script(source, json.dumps({"exit_code": step[2], "output": step[1]}), items=[item])
    return [*rows, codex_said("assistant", REPLY)]


def older_codex(*steps):
    return [row for row in codex(*steps) if row["type"] != "event_msg"]


def cursor(*steps):
    def row(role, block):
        return {"role": role, "message": {"content": [block]}}

    typed = f"<rules>Never skip the review</rules><timestamp>Monday, Mar 2, 2026, 2:30 PM (UTC+5:30)</timestamp>\n<user_query>\n{PROMPT}\n</user_query>"  # noqa: E501
    rows = [row("user", {"type": "text", "text": typed})]
    for step in steps:
        edit = {"name": "StrReplace", "input": {"path": step, "old_string": "a", "new_string": "b"}}
        call = edit if isinstance(step, str) else {"name": "Shell", "input": {"command": step[0]}}
        rows.append(row("assistant", {"type": "tool_use", **call}))
    return [*rows, row("assistant", {"type": "text", "text": f"{REPLY}\n\n[REDACTED]"}), {"type": "turn_ended"}]


WITH_RESULTS = [gemini, copilot, opencode, codex, older_codex]


def save(path, rows):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(lines(rows), encoding="utf-8")
    return path
