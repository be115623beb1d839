import json
from datetime import timedelta

from hardwon.connectors import refresh, statuses
from hardwon.connectors.schedule import Occasion, due_at


def test_paged_threads_and_their_paged_replies_are_all_read(workspace, graph):
    roots = [graph.say(f"root {number}") for number in range(7)]
    for number in range(8):
        graph.say(f"reply {number}", root=roots[0])
    assert workspace.sync() == (15, 0, 0)
    assert {one["thread_id"] for one in workspace.inbox()[7:]} == {f"{graph.CHANNEL}:{roots[0]}"}


def test_html_becomes_text_and_events_are_left_out(workspace, graph):
    graph.say('<p><at id="0">on-call</at>&nbsp;try</p><codeblock><code>a &amp;&amp; b<br>c</code></codeblock>')
    graph.say("<systemEventMessage/>", user=None, messageType="unknownFutureValue")
    card = {"content": json.dumps({"body": [{"type": "TextBlock", "text": "Build 7 failed"}]})}
    graph.say('<attachment id="1"></attachment>', user=None, attachments=[card])
    workspace.sync()
    assert [(one["username"], one["message"]) for one in workspace.inbox()] == [
        ("developer", "@on-call try\n```\na && b\nc\n```"),
        ("app (bot)", "Build 7 failed"),
    ]


def test_edits_deletions_and_a_reply_behind_old_threads_are_followed(workspace, graph):
    oldest = graph.say("oldest", days_ago=300)
    for _ in range(6):
        graph.say("old", days_ago=200)
    edited, deleted = graph.say("draft"), graph.say("regretted")
    assert workspace.sync() == (2, 0, 0)
    graph.edit(edited, "final")
    graph.delete(deleted)
    graph.say("late", root=oldest)
    assert workspace.sync() == (2, 1, 1)
    assert workspace.texts() == ["oldest", "final", "late"]


def test_a_token_that_expires_midway_is_renewed(workspace, graph):
    for _ in range(4):
        graph.say("hello")

    def expire(path, query):
        if "$skiptoken" in query and graph.tokens_given == 1:
            graph.valid_token = None

    graph.fault = expire
    assert (workspace.sync(), graph.tokens_given) == ((4, 0, 0), 2)


def test_the_token_does_not_follow_a_link_to_another_host(workspace, graph, slack, memory):
    graph.fault = lambda path, query: path.endswith("messages") and {"value": [], "@odata.nextLink": slack.url}
    assert "another host" in refresh(memory, "teams")[0].error
    assert slack.requests == []


def test_microsofts_terms_hold_whatever_the_settings(workspace, paced_graph, memory, mem):
    workspace.connect("teams", interval_minutes=1)
    workspace.sync()
    *_, channels, messages = paced_graph.requests
    assert messages[2] - channels[2] >= 1
    [forced], [asked] = refresh(memory), mem.json("sync")
    assert (forced.outcome, asked["outcome"], len(paced_graph.requests)) == ("skipped", "skipped", 3)
    [last] = statuses()
    waits = [due_at("teams", 1, last, occasion) - last.last_attempt for occasion in Occasion]
    assert waits == [timedelta(days=1), timedelta(minutes=15), timedelta(days=1)]
