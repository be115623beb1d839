"""Small runs for tests."""

NO_UPSTREAM = "fatal: The current branch {} has no upstream branch."
NO_MODULE = """Traceback (most recent call last):
  File "app.py", line 1, in <module>
ModuleNotFoundError: No module named '{}'
"""


def ran(command, output="", exit_code=0, **fields):
    return {"role": "tool_result", "command": command, "text": output, "exit_code": exit_code, **fields}


def failed(command, output, **fields):
    return ran(command, output, 1, **fields)


def said(text, role="assistant", **fields):
    return {"role": role, "text": text, **fields}


def pushing(branch="cart"):
    """A failure that the corrected command fixes."""
    return [
        said(f"Publish {branch}", "user"),
        failed("git push", NO_UPSTREAM.format(branch)),
        ran(f"git push -u origin {branch}", f"* [new branch] {branch} -> {branch}"),
    ]


def installing(module="yaml", remedy="pip install pyyaml", *, works=True):
    """A failure, a remedy, and the same command again."""
    failure = failed("python app.py", NO_MODULE.format(module))
    return [failure, ran(remedy, "Successfully installed"), ran("python app.py", "ready") if works else failure]


def deploying(service, *detour, works=True):
    return [
        said(f"Deploy the {service} service", "user"),
        *detour,
        ran(f"kubectl apply -f {service}.yaml", f"deployment.apps/{service} configured"),
        ran(f"kubectl rollout status deployment/{service}", "successfully rolled out")
        if works
        else failed(f"kubectl rollout status deployment/{service}", "error: progress deadline exceeded"),
    ]


def solved_in_chat(error, command, thread="t1"):
    """A question, an answer and its confirmation."""
    texts = [f"The build fails:\n```\n{error}\n```", f"Try `{command}`", "That worked, thanks!"]
    return [
        {
            "source": "mattermost",
            "channel": "ops",
            "id": f"{thread}-{number}" if number else thread,
            "thread_id": thread,
            "username": "helper" if number == 1 else "asker",
            "timestamp": f"2026-03-02T09:0{number}:00Z",
            "message": text,
        }
        for number, text in enumerate(texts)
    ]
