"""Chat threads for tests."""

ERROR = "fatal: bad object HEAD"
FIX = "git fetch --refetch"


def message(id, text, username="developer", thread="1", **others):
    said = {"source": "chat", "id": str(id), "channel": "dev", "username": username, "message": text}
    return {**said, "timestamp": f"2026-03-02T09:{id:02}:00Z", "thread_id": thread, **others}


def solved():
    return [message(1, f"`git pull` says `{ERROR}`"), message(2, f"try `{FIX}`", "lead"), message(3, "that worked")]


def deletion(id):
    return {"source": "chat", "id": str(id), "deleted": True}
