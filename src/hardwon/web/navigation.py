"""The pages, grouped by what a person came to do."""

GROUPS = {
    "Overview": {"/": "Overview"},
    "Review": {"/review": "Review"},
    "Ask": {"/ask": "Ask"},
    "Memory": {
        "/notes": "Notes",
        "/guards": "Guards",
        "/fixes": "Fixes",
        "/procedures": "Procedures",
        "/commands": "Commands",
    },
    "History": {
        "/work": "Earlier work",
        "/files": "Files",
        "/runs": "Runs",
        "/errors": "Errors",
        "/decisions": "Decisions",
        "/prompts": "Prompts",
    },
}
_LISTS = {
    "fix": "/fixes",
    "procedure": "/procedures",
    "agent_decision": "/decisions",
    "work": "/work",
    "record": "/runs",
    "message": "/search",
    "doc": "/search",
}


def list_of(entity_type: str) -> str:
    return _LISTS.get(entity_type, "/notes")
