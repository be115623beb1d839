"""The events that each agent sends. They have the fields that its real program sends, or for Cursor its docs."""

import json

from hardwon.hooks.agents import agent_named
from hardwon.hooks.running import answer_to


class Sender:
    """Each method returns the answer as JSON."""

    START, PROMPT, BEFORE, END, SHELL = "SessionStart", "UserPromptSubmit", "PreToolUse", "Stop", "Bash"

    def __init__(self, folder, session="one", through=None):
        self.folder, self.session, self.through = folder, session, through or [self.name]

    def send(self, event, **fields):
        fields = {"hook_event_name": event, **self.common(), **fields}
        answers = [answer_to(agent_named(host), fields, quiet=False, exclude=()) for host in self.through]
        return "".join(json.dumps(answer) for answer in answers if answer)

    def common(self):
        return {"session_id": self.session, "cwd": str(self.folder)}

    def before(self, command):
        return self.send(self.BEFORE, tool_name=self.SHELL, tool_input={"command": command})


class Codex(Sender):
    name, DENIAL = "codex", '"permissionDecision": "deny"'

    def ran(self, command, output, code):
        log = self.folder.parent / "rollout.jsonl"
        item = {"type": "CommandExecution", "id": "exec-1", "aggregated_output": output * 3000, "exit_code": code}
        rows = [{"item": item}, {"item": {**item, "id": "exec-2", "exit_code": 0}}] if code is not None else [{}]
        log.write_text("".join(json.dumps(row, separators=(",", ":")) + "\n" for row in rows))
        call = {"tool_name": "Bash", "tool_input": {"command": command}, "tool_use_id": "exec-1"}
        return self.send("PostToolUse", **call, tool_response=output, transcript_path=str(log))

    def edited(self, path):
        patch = f"*** Begin Patch\n*** Add File: other.txt\n+one\n*** Update File: {path}\n@@\n+two\n*** End Patch"
        return self.send("PostToolUse", tool_name="apply_patch", tool_input={"command": patch}, tool_response="")


class Gemini(Sender):
    name, DENIAL = "gemini", '"decision": "deny"'
    PROMPT, BEFORE, END, SHELL = "BeforeAgent", "BeforeTool", "AfterAgent", "run_shell_command"

    def ran(self, command, output, code):
        stated = f"\nExit Code: {code}" if code else ""
        text = f"Output: {output or '(empty)'}{stated}\nProcess Group PGID: 7"
        text = "Command moved to background (PID: 7)." if code is None else text
        response = {"llmContent": f"<untrusted_context>\n{text}\n</untrusted_context>"}
        return self.send("AfterTool", tool_name=self.SHELL, tool_input={"command": command}, tool_response=response)

    def edited(self, path):
        return self.send("AfterTool", tool_name="replace", tool_input={"file_path": path}, tool_response={})

    def compact(self):
        return self.send("PreCompress", trigger="manual")


class Copilot(Sender):
    name, DENIAL = "copilot", '{"permissionDecision": "deny"'

    def common(self):
        return {**super().common(), "timestamp": "2026-01-01T00:00:00Z"}

    def ran(self, command, output, code):
        last = f"<shellId: 0 completed with exit code {code}>" if code is not None else "<command is still running>"
        result = {"result_type": "success", "text_result_for_llm": f"{output}\n{last}"}
        return self.send("PostToolUse", tool_name="Bash", tool_input={"command": command}, tool_result=result)

    def edited(self, path):
        return self.send("PostToolUse", tool_name="Edit", tool_input={"path": path})

    def compact(self):
        return self.send("PreCompact", trigger="auto")


class OpenCode(Sender):
    name, DENIAL, PROMPT, END = "opencode", '"stop"', "chat.message", "session.idle"

    def before(self, command):
        return self.send("tool.execute.before", tool="bash", args={"command": command})

    def ran(self, command, output, code):
        return self.send("tool.execute.after", tool="bash", args={"command": command}, output=output, exit=code)

    def edited(self, path):
        return self.send("tool.execute.after", tool="edit", args={"filePath": path})

    def compact(self):
        return self.send("session.compacted")


class Cursor(Sender):
    name, DENIAL = "cursor", '"permission": "deny"'
    START, PROMPT, BEFORE, END, SHELL = "sessionStart", "beforeSubmitPrompt", "preToolUse", "stop", "Shell"

    def common(self):
        return {"conversation_id": self.session, "workspace_roots": [str(self.folder)], "cursor_version": "3.0.0"}

    def ran(self, command, output, code):
        result = json.dumps({"exitCode": code, "stdout": output})
        return self.send("postToolUse", tool_name="Shell", tool_input={"command": command}, tool_output=result)

    def edited(self, path):
        return self.send("postToolUse", tool_name="Write", tool_input={"file_path": path})

    def compact(self):
        return self.send("preCompact", trigger="auto")
