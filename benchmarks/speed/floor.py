"""The least that a service on this stack could do: one bare FastAPI route."""

import socket
import sys

import uvicorn
from fastapi import FastAPI

app = FastAPI()


@app.post("/memory/context")
def context(question: dict[str, str]) -> dict[str, str]:
    return question


if __name__ == "__main__":
    listener = socket.create_server(("127.0.0.1", 0))
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    print(f"http://127.0.0.1:{listener.getsockname()[1]}", file=sys.stderr, flush=True)
    uvicorn.Server(uvicorn.Config(app, log_level="warning")).run([listener])
