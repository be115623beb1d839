"""Loopback servers that answer as the docs of Mattermost, Slack and Microsoft Graph say, traps included."""

import itertools
import json
import random
import threading
import time
from datetime import UTC, datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, unquote, urlsplit

TOKEN = "plainly-a-test-credential"
DAY = 86_400


class Service(ThreadingHTTPServer):
    """`fault` is given each request's path and query, and may return an answer in place of the real one."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url, self.requests, self.fault = f"http://127.0.0.1:{self.server_port}", [], lambda path, query: None
        self._ticks = itertools.count(int(time.time()) - DAY)

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def handle_error(self, *_):
        """A client that timed out has left."""

    def tick(self, days_ago=0):
        return next(self._ticks) - days_ago * DAY


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        url, body = urlsplit(self.path), self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        path, query = unquote(url.path), dict(parse_qsl(url.query))
        self.server.requests.append((path, query, time.monotonic()))
        token = self.headers.get("Authorization", "").removeprefix("Bearer ")
        answer = self.server.fault(path, query) or self.server.answer(path, query, body, token)
        status, value, headers = answer if isinstance(answer, tuple) else (200, answer, {})
        data = (value if isinstance(value, str) else json.dumps(value)).encode()
        self.send_response(status)
        for name, text in {"Content-Length": len(data), **headers}.items():
            self.send_header(name, str(text))
        self.end_headers()
        self.wfile.write(data)

    do_POST = do_GET  # noqa: N815

    def log_message(self, *_):
        pass


class Mattermost(Service):
    def __init__(self):
        super().__init__()
        self.hidden_until = 0
        self.posts, self.channels = {}, {"shop-dev": "O", "random": "O", "shop-leads": "P"}

    def say(self, message, user="developer", root="", channel="shop-dev", at=None, **others):
        id, at = f"p{len(self.posts)}", (at or self.tick()) * 1000
        times = {"create_at": at, "update_at": at, "edit_at": 0, "delete_at": 0}
        said = {"id": id, "message": message, "user_id": f"id-{user}", "root_id": root, "channel_id": channel}
        self.posts[id] = {**said, **times, "type": "", "original_id": "", **others}
        if root:
            self.posts[root]["update_at"] = at
        return id

    def edit(self, id, message):
        now, old = self.tick() * 1000, f"p{len(self.posts)}"
        self.posts[old] = {**self.posts[id], "id": old, "original_id": id, "delete_at": now, "update_at": now}
        self.posts[id].update(message=message, edit_at=now, update_at=now)

    def delete(self, id):
        now = self.tick() * 1000
        for post in self.posts.values():
            if id in (post["id"], post["root_id"]):
                post.update(delete_at=now, update_at=now)

    def answer(self, path, query, body, token):
        if token != TOKEN:
            return 401, {"message": f"Invalid or expired session {token}"}, {}
        match path.removeprefix("/api/v4/").split("/"):
            case ["teams", "name", "shop"]:
                return {"id": "t1", "name": "shop"}
            case ["users", "me", "teams", "t1", "channels"]:
                return [{"id": name, "name": name, "type": kind} for name, kind in self.channels.items()]
            case ["users", "ids"] if ids := json.loads(body):
                return [{"id": id, "username": id[3:], "is_bot": id == "id-ci"} for id in ids if id != "id-hidden"]
            case ["posts", id, "thread"]:
                live = [post for post in self.posts.values() if not post["delete_at"]]
                return self._listing([post for post in live if id in (post["id"], post["root_id"])])
            case ["channels", id, "posts"]:
                return self._posts([post for post in self.posts.values() if post["channel_id"] == id], query)
        return 404, {"message": "not found"}, {}

    def _posts(self, posts, query):
        if "since" in query:
            if len(query) > 1:
                return 400, {"message": "since cannot be combined with paging"}, {}
            changed = [post for post in posts if post["update_at"] > int(query["since"])]
            return self._listing(random.Random(0).sample(changed, min(1000, len(changed))))
        before = self.posts[query["before"]]["create_at"] if "before" in query else float("inf")
        live = [post for post in posts if not post["delete_at"] and post["create_at"] < before]
        size = min(200, int(query.get("per_page", 60)))
        start = size * int(query.get("page", 0))
        return self._listing(sorted(live, key=lambda post: -post["create_at"])[start : start + size])

    def _listing(self, posts):
        hidden = max((post["create_at"] for post in posts if post["create_at"] <= self.hidden_until), default=0)
        posts = [post for post in posts if post["create_at"] > hidden]
        order = [post["id"] for post in sorted(posts, key=lambda post: -post["create_at"])]
        context = [post["root_id"] for post in posts if post["root_id"]]
        shown = {id: self.posts[id] for id in (*order, *context)}
        return {"order": order, "posts": shown, "first_inaccessible_post_time": hidden}


class Slack(Service):
    """Its pages are short, whatever is asked for."""

    def __init__(self):
        super().__init__()
        self.messages, self.is_limited = {}, False

    def say(self, text, user="U1", thread=None, days_ago=0, **others):
        ts = f"{self.tick(days_ago)}.000100"
        self.messages[ts] = {"ts": ts, "text": text, **({"user": user} if user else {}), **others}
        if thread:
            self.messages[ts]["thread_ts"] = self.messages[thread]["thread_ts"] = thread
        return ts

    def edit(self, ts, text):
        self.messages[ts].update(text=text, edited={"ts": f"{self.tick()}.000000"})

    def delete(self, ts):
        if self._replies(ts):
            self.messages[ts].update(subtype="tombstone", text="This message was deleted.", user="USLACKBOT")
        else:
            del self.messages[ts]

    def answer(self, path, query, body, token):
        if token != TOKEN:
            return {"ok": False, "error": "invalid_auth"}
        users = {"U1": "developer", "U2": "réviseur"}
        match path.removeprefix("/"):
            case "auth.test":
                return {"ok": True, "url": "https://shop.slack.example/"}
            case "users.info" if query["user"] in users:
                return {"ok": True, "user": {"name": "handle", "profile": {"display_name": users[query["user"]]}}}
            case "users.info":
                return {"ok": False, "error": "user_not_found"}
            case "conversations.list" if query.get("types") == "private_channel":
                return {"ok": False, "error": "missing_scope", "needed": "groups:read"}
            case "conversations.list":
                channels = [{"id": "C2", "name": "random"}, {"id": "C1", "name": "shop-dev", "is_member": True}]
                return self._page("channels", channels, query)
            case _ if query["channel"] != "C1":
                return {"ok": False, "error": "not_in_channel"}
            case "conversations.history":
                top = [ts for ts, one in self.messages.items() if one.get("thread_ts", ts) == ts]
                top += [ts for ts, one in self.messages.items() if one.get("subtype") == "thread_broadcast"]
                shown = [self._shown(ts) for ts in sorted(top, reverse=True)]
                return self._page("messages", shown, query) | {"is_limited": self.is_limited}
            case "conversations.replies" if query["ts"] in self.messages:
                return self._page("messages", [*map(self._shown, [query["ts"], *self._replies(query["ts"])])], query)
        return {"ok": False, "error": "thread_not_found"}

    def _replies(self, parent):
        return sorted(ts for ts, one in self.messages.items() if one.get("thread_ts") == parent != ts)

    def _shown(self, ts):
        replies = self._replies(ts)
        return self.messages[ts] | ({"reply_count": len(replies), "latest_reply": replies[-1]} if replies else {})

    def _page(self, name, items, query):
        start = int(query.get("cursor", 0))
        cursor = str(start + 3) if start + 3 < len(items) else ""
        return {"ok": True, name: items[start : start + 3], "response_metadata": {"next_cursor": cursor}}


class Graph(Service):
    """It is the login too. Threads come in the order of their roots, as some tenants give them."""

    CHANNEL = "19:a1@thread.tacv2"

    def __init__(self):
        super().__init__()
        self.messages, self.tokens_given, self.valid_token = {}, 0, None

    def say(self, html, user="developer", root=None, days_ago=0, **others):
        at = self.tick(days_ago)
        self.messages[str(at)] = {
            "id": str(at),
            "replyToId": root,
            "messageType": "message",
            "createdDateTime": self._time(at),
            "lastModifiedDateTime": self._time(at),
            "from": user and {"user": {"displayName": user}},
            "body": {"contentType": "html", "content": html},
            **others,
        }
        return str(at)

    def edit(self, id, html):
        now = self._time(self.tick())
        self.messages[id].update(lastEditedDateTime=now, lastModifiedDateTime=now)
        self.messages[id]["body"]["content"] = html

    def delete(self, id):
        self.messages[id].update(deletedDateTime=self._time(self.tick()), body={"contentType": "text", "content": ""})

    def answer(self, path, query, body, token):
        if path == "/tenant/oauth2/v2.0/token":
            form = {"grant_type": "client_credentials", "client_id": "app", "scope": f"{self.url}/.default"}
            if dict(parse_qsl(body)) != {**form, "client_secret": TOKEN}:
                return 401, {"error": "invalid_client"}, {}
            self.tokens_given += 1
            self.valid_token = f"token{self.tokens_given}"
            return {"access_token": self.valid_token}
        if token != self.valid_token:
            return 401, {"error": {"code": "InvalidAuthenticationToken"}}, {}
        if int(query.get("$top", 20)) > 50 or {"$filter", "$orderby"} & query.keys():
            return 400, {"error": {"code": "BadRequest"}}, {}
        start = int(query.get("$skiptoken", 0))
        match path.removeprefix("/v1.0/teams/team/channels").split("/"):
            case [""]:
                return {"value": [{"id": self.CHANNEL, "displayName": "Shop-Dev"}]}
            case ["", self.CHANNEL, "messages"]:
                page = self._page(path, None, start)
                if query.get("$expand") == "replies":
                    page["value"] = [self._expanded(path, root) for root in page["value"]]
                return page
            case ["", self.CHANNEL, "messages", root, "replies"]:
                return self._page(path, root, start)
        return 404, {"error": {"code": "NotFound"}}, {}

    def _expanded(self, path, root):
        first = self._page(f"{path}/{root['id']}/replies", root["id"], 0)
        return root | {"replies": first["value"], "replies@odata.nextLink": first.get("@odata.nextLink")}

    def _page(self, path, root, start):
        found = [one for _, one in sorted(self.messages.items(), reverse=True) if one["replyToId"] == root]
        link = f"{self.url}{path}?$skiptoken={start + 3}" + ("" if root else "&$expand=replies")
        return {"value": found[start : start + 3], **({"@odata.nextLink": link} if start + 3 < len(found) else {})}

    def _time(self, at):
        return f"{datetime.fromtimestamp(at, UTC):%Y-%m-%dT%H:%M:%S}.123Z"
