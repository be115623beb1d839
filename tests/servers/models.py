"""A scripted language model on loopback. It speaks Chat Completions, and enough of Messages and Responses."""

import json
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

NO_LESSONS = '{"lessons": []}'


@dataclass
class Raw:
    """A reply as it goes on the wire, in place of an answer."""

    status: int
    body: str | bytes = ""
    headers: dict = field(default_factory=dict)


class ScriptedModel(ThreadingHTTPServer):
    """Gives the `script`'s answers in turn, and then `usual`. An answer may be a function of the request's body."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.script, self.usual, self.requests, self.headers = [], NO_LESSONS, [], []

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def handle_error(self, *_):
        """A client that gives up closes its socket."""

    @property
    def prompts(self):
        return [request["messages"][-1]["content"] for request in self.requests]


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["content-length"]))
        protocol = _PROTOCOLS.get(self.path.partition("?")[0])
        if protocol is None:
            return self._send(Raw(404))
        self.server.requests.append(request := json.loads(body))
        self.server.headers.append(self.headers)
        answer = self.server.script.pop(0) if self.server.script else self.server.usual
        answer = answer(request) if callable(answer) else answer
        return self._send(answer if isinstance(answer, Raw) else protocol(answer))

    def _send(self, reply):
        body = reply.body.encode() if isinstance(reply.body, str) else reply.body
        self.send_response(reply.status)
        for name, value in {"content-length": len(body), **reply.headers}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


def _completion(text):
    return Raw(200, json.dumps({"choices": [{"message": {"role": "assistant", "content": text}}]}))


def _message(text):
    usage = {"input_tokens": 1, "output_tokens": 1}
    return _events(
        {"type": "message_start", "message": {"id": "m", "role": "assistant", "content": [], "usage": usage}},
        {"type": "content_block_start", "index": 0, "content_block": {"type": "text", "text": ""}},
        {"type": "content_block_delta", "index": 0, "delta": {"type": "text_delta", "text": text}},
        {"type": "content_block_stop", "index": 0},
        {"type": "message_delta", "delta": {"stop_reason": "end_turn"}, "usage": usage},
        {"type": "message_stop"},
    )


def _response(text):
    item = {"type": "message", "id": "m", "role": "assistant", "content": [{"type": "output_text", "text": text}]}
    return _events(
        {"type": "response.created", "response": {"id": "r"}},
        {"type": "response.output_item.done", "item": item},
        {"type": "response.completed", "response": {"id": "r"}},
    )


def _content(text):
    reply = {"candidates": [{"content": {"role": "model", "parts": [{"text": text}]}, "finishReason": "STOP"}]}
    return Raw(200, f"data: {json.dumps(reply)}\n\n", {"content-type": "text/event-stream"})


def _events(*events):
    body = "".join(f"event: {event['type']}\ndata: {json.dumps(event)}\n\n" for event in events)
    return Raw(200, body, {"content-type": "text/event-stream"})


_PROTOCOLS = {
    "/v1/chat/completions": _completion,
    "/v1/messages": _message,
    "/v1/responses": _response,
    "/v1beta/models/mock:streamGenerateContent": _content,
}
