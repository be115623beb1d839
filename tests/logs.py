"""Small logs in agents' own formats."""

import json

from tests.transcripts import NO_UPSTREAM

SESSION = "5b0c2f6e-8a41-4d7b-9c35-0e6f1a2b3c4d"


class ClaudeLog:
    def __init__(self, cwd="/gone/shop", session=SESSION, **fields):
        self.rows = [{"type": "file-history-snapshot", "snapshot": {}}]
        self.fields = {"cwd": str(cwd), "sessionId": session, **fields}

    def row(self, role, content, **fields):
        number = len(self.rows)
        stamp = {"uuid": f"row-{number}", "timestamp": f"2026-03-02T09:{number // 60:02}:{number % 60:02}.000Z"}
        self.rows.append(
            {"type": role, "message": {"role": role, "content": content}, **self.fields, **stamp, **fields}
        )
        return self

    def use(self, tool, arguments, output, is_error=False):
        call = f"toolu_{len(self.rows)}"
        self.row("assistant", [{"type": "tool_use", "id": call, "name": tool, "input": arguments}])
        return self.row("user", [{"type": "tool_result", "tool_use_id": call, "content": output, "is_error": is_error}])

    def bash(self, command, output="", code=0):
        return self.use("Bash", {"command": command}, f"Exit code {code}\n{output}" if code else output, bool(code))

    def failing(self):
        return self.row("user", "Publish the café page").bash("git push", NO_UPSTREAM.format("cart"), 128)

    def fixing(self):
        return self.bash("git push -u origin cart", "* [new branch] cart -> cart")

    def __str__(self):
        return lines(self.rows)

    def save(self, path):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(str(self), encoding="utf-8")
        return path


def lines(rows):
    return "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)


def codex_row(kind, **payload):
    return {"timestamp": "2026-03-02T09:00:00.000Z", "type": kind, "payload": payload}


def codex_call(tool, arguments, output, call_id="call_1"):
    return [
        codex_row("response_item", type="function_call", name=tool, arguments=json.dumps(arguments), call_id=call_id),
        codex_row("response_item", type="function_call_output", call_id=call_id, output=output),
    ]
