import pytest


def test_markup_becomes_plain_text(workspace, slack):
    slack.say("<@U2> <@U9> <!here> see <#C1> and <https://example.com/a?b=1&amp;c=2|the docs>: `a &amp;&amp; b &gt; c`")
    slack.say("`ping <http://db.example.com|db.example.com>` &amp;lt;", user="U2")
    slack.say("<@U2> has joined the channel", subtype="channel_join")
    slack.say("", user=None, subtype="bot_message", bot_id="B1", username="ci", attachments=[{"fallback": "it failed"}])
    workspace.sync()
    assert [(one["username"], one["message"]) for one in workspace.inbox()] == [
        ("developer", "@réviseur @U9 @here see #shop-dev and the docs (https://example.com/a?b=1&c=2): `a && b > c`"),
        ("réviseur", "`ping db.example.com` &lt;"),
        ("ci (bot)", "it failed"),
    ]


def test_short_pages_are_followed_and_a_broadcast_counts_once(workspace, slack):
    parents = [slack.say(f"parent {number}") for number in range(7)]
    replies = [slack.say(f"reply {number}", thread=parents[0]) for number in range(7)]
    slack.say("to all", thread=parents[0], subtype="thread_broadcast")
    assert workspace.sync() == (15, 0, 0)
    assert workspace.sync() == (0, 0, 0)
    reply = workspace.inbox()[7]
    assert reply["thread_id"] == f"C1:{parents[0]}"
    assert reply["url"].endswith(f"/archives/C1/p{replies[0].replace('.', '')}?thread_ts={parents[0]}")


@pytest.mark.parametrize("days_ago", [40, 400])
def test_a_late_reply_to_an_old_thread_is_found(workspace, slack, days_ago):
    old = slack.say("an old question", days_ago=days_ago)
    for number in range(8):
        slack.say(f"newer {number}")
    workspace.sync()
    slack.say("a late answer", thread=old)
    workspace.sync()
    assert (workspace.texts()[0], workspace.texts()[-1]) == ("an old question", "a late answer")


def test_edits_and_deletions_are_followed(workspace, slack):
    alone, parent, lonely = slack.say("alone"), slack.say("parent"), slack.say("lonely")
    edited, deleted = slack.say("reply", thread=parent), slack.say("regretted", thread=parent)
    only = slack.say("only reply", thread=lonely)
    workspace.sync()
    slack.edit(edited, "better reply")
    assert workspace.sync() == (0, 1, 0)
    for ts in (alone, deleted, parent, only, lonely):
        slack.delete(ts)
    assert workspace.sync() == (0, 0, 5)
    assert workspace.texts() == ["better reply"]


def test_an_edit_in_a_quiet_thread_is_found_in_its_turn(workspace, slack):
    replies = [slack.say("reply", thread=slack.say("parent")) for _ in range(25)]
    workspace.sync()
    slack.edit(replies[12], "changed")
    assert [workspace.sync(), workspace.sync()] == [(0, 0, 0), (0, 1, 0)]


def test_what_is_out_of_reach_is_not_taken_for_deleted(workspace, slack):
    old = [slack.say(f"old {number}", days_ago=50) for number in range(8)]
    workspace.sync()
    workspace.connect("slack", rescan_threads=3)
    assert workspace.sync() == (0, 0, 0)
    workspace.connect("slack", rescan_threads=100)
    slack.is_limited = True
    del slack.messages[old[0]]
    assert workspace.sync() == (0, 0, 0)


@pytest.mark.parametrize(
    ("channel", "problem"),
    [("#random", "not_in_channel: invite the app"), ("leads", "missing_scope: give the app the scope groups:read")],
)
def test_ok_false_is_a_failure(workspace, slack, channel, problem):
    slack.say("hello")
    workspace.connect("slack", channels=["shop-dev", channel])
    assert problem in workspace.failure()
    assert workspace.inbox() == []
