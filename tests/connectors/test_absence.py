"""What a service hides, or leaves out, has not been deleted."""

import pytest


def test_posts_that_a_plan_hides_stay_and_one_deleted_among_the_rest_goes(workspace, mattermost):
    posts = [mattermost.say(f"post {number}") for number in range(300)]
    workspace.sync()
    mattermost.hidden_until = mattermost.posts[posts[249]]["create_at"]
    mattermost.delete(posts[260])
    workspace.connect("mattermost", history_days=365)
    assert workspace.sync() == (0, 0, 1)
    assert len(workspace.texts()) == 299


def test_a_reply_whose_root_is_hidden_is_still_read(workspace, mattermost):
    mattermost.say("a late reply", root=mattermost.say("an old question", at=mattermost.tick(days_ago=200)))
    mattermost.fault = lambda path, query: path.endswith("/thread") and (403, {}, {})
    assert workspace.sync() == (1, 0, 0)


def test_a_thread_that_slack_hides_stays(workspace, slack):
    reply = slack.say("a reply", thread=(parent := slack.say("a question", days_ago=80)))
    slack.say("today")
    workspace.sync()
    slack.is_limited = True
    del slack.messages[parent], slack.messages[reply]
    assert workspace.sync() == (0, 0, 0)


@pytest.mark.parametrize("withheld", [{"text": "", "is_locked": True}, {"subtype": "not_known_yet"}])
def test_a_slack_message_that_is_listed_without_its_words_stays(workspace, slack, withheld):
    ts = slack.say("hello")
    workspace.sync()
    slack.messages[ts] |= withheld
    assert workspace.sync() == (0, 0, 0)


@pytest.mark.parametrize("page", [{"messages": None}, {"messages": [], "has_more": True}])
def test_a_slack_page_that_is_null_or_breaks_off_erases_nothing(workspace, slack, page):
    slack.say("a reply", thread=slack.say("a question"))
    workspace.sync()
    slack.fault = lambda path, query: "channel" in query and {"ok": True, **page}
    assert workspace.sync() == (0, 0, 0)


def test_a_teams_reply_that_is_not_listed_stays(workspace, graph):
    reply = graph.say("a reply", root=graph.say("a question"))
    workspace.sync()
    del graph.messages[reply]
    assert workspace.sync() == (0, 0, 0)


def test_a_sync_that_would_erase_much_of_a_channel_changes_nothing_without_the_flag(workspace, slack, mem, memory):
    said = [slack.say(f"post {number}") for number in range(12)]
    workspace.sync()
    for ts in said[:10]:
        slack.delete(ts)
    slack.say("a zebra")

    assert "shop-dev no longer shows 10 of its 12 messages" in mem.refuses("sync", "--force")
    assert (len(workspace.texts()), memory.query("zebra").count) == (12, 0)
    assert mem("sync", "--allow-erasure").stdout == "slack: 1 new, 0 edited, 10 deleted\n"


def test_so_does_one_that_would_erase_a_few_of_each_channel_and_much_of_all(workspace, mattermost, mem):
    said = [mattermost.say(f"post {n}", channel=channel) for n in range(6) for channel in ("shop-dev", "random")]
    workspace.sync()
    for id in said:
        mattermost.delete(id)

    assert "no longer shows 12 of its 12 messages" in mem.refuses("sync", "--force")
    assert len(workspace.texts()) == 12
