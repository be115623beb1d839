def test_posts_become_evidence_in_the_standard_shape(workspace, mattermost, memory):
    root = mattermost.say("is the importer down?")
    mattermost.say("yes, since noon", user="on-call", root=root)
    mattermost.say("developer joined the channel", type="system_join_channel")
    mattermost.say("", user="ci", props={"attachments": [{"title": "Build 7", "text": "passed"}]})
    mattermost.say("only for leads", channel="shop-leads")
    assert workspace.sync() == (3, 0, 0)
    _, reply, bot = workspace.inbox()
    assert reply.keys() >= {"source", "channel", "timestamp", "username", "message", "thread_id", "metadata"}
    assert (reply["channel"], reply["username"], reply["thread_id"]) == ("shop-dev", "on-call", root)
    assert (bot["username"], bot["message"]) == ("ci (bot)", "Build 7\npassed")
    [found] = memory.query("importer", entity_type="message", project="shop").results
    assert found.url == f"{mattermost.url}/shop/pl/{root}"


def test_edits_and_deletions_are_followed(workspace, mattermost, memory):
    edited, root = mattermost.say("use port 80"), mattermost.say("a passing thought")
    mattermost.say("a reply to it", root=root, user="hidden")
    workspace.sync()
    assert workspace.sync() == (0, 0, 0)
    mattermost.edit(edited, "use port 8080")
    mattermost.delete(root)
    assert workspace.sync() == (0, 1, 2)
    assert workspace.texts() == ["use port 8080"]
    assert not memory.query("passing thought").results


def test_more_than_a_thousand_changes_lose_nothing(workspace, mattermost):
    edited, deleted = mattermost.say("before"), mattermost.say("doomed")
    workspace.sync()
    mattermost.edit(edited, "after")
    mattermost.delete(deleted)
    for number in range(1300):
        mattermost.say(f"post {number}")
    assert workspace.sync() == (1300, 1, 1)
    assert workspace.texts() == ["after", *(f"post {number}" for number in range(1300))]
    assert workspace.sync() == (0, 0, 0)


def test_posts_of_one_millisecond_survive_the_end_of_a_page(workspace, mattermost):
    at = mattermost.tick()
    for number in range(430):
        mattermost.say(f"post {number}", at=at)
    mattermost.say("later")
    assert workspace.sync() == (431, 0, 0)


def test_a_reply_brings_its_old_thread_along(workspace, mattermost):
    root = mattermost.say("an old question", at=mattermost.tick(days_ago=200))
    mattermost.say("an old answer", root=root, at=mattermost.tick(days_ago=199))
    assert workspace.sync() == (0, 0, 0)
    mattermost.say("that worked", root=root)
    workspace.sync()
    assert workspace.texts() == ["an old question", "an old answer", "that worked"]


def test_a_longer_history_is_fetched_when_it_is_asked_for(workspace, mattermost):
    mattermost.say("last year", at=mattermost.tick(days_ago=200))
    mattermost.say("today")
    workspace.sync()
    workspace.connect("mattermost", history_days=365)
    assert workspace.sync() == (1, 0, 0)
    assert workspace.texts() == ["last year", "today"]


def test_a_short_rate_limit_is_waited_out(workspace, mattermost):
    mattermost.say("hello")
    answers = [(429, "limit exceeded", {"Retry-After": 1})]
    mattermost.fault = lambda path, query: answers and answers.pop()
    assert workspace.sync() == (1, 0, 0)
    assert mattermost.requests[1][2] - mattermost.requests[0][2] >= 1
