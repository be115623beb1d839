"""`mem keys`."""

import re


def test_a_key_is_printed_alone_and_never_again(mem):
    key = mem(
        "keys", "create", "ci", "--tenant", "blue", "-p", "a", "-p", "b", "--read-only", "--rate", "9/hour"
    ).stdout
    assert re.fullmatch(r"hwk_\w{40}\n", key)
    listed = mem("keys", "list").stdout
    assert listed.startswith("ci · tenant blue · a, b · read-only · 9/hour · created")
    assert key.strip() not in listed + mem("keys", "list", "--json").stdout


def test_a_revoked_key_stays_listed_and_frees_its_name(mem):
    first = mem.json("keys", "create", "ci", "--contribute-only")["key"]
    assert "exists" in mem.refuses("keys", "create", "ci")
    assert mem.json("keys", "revoke", "ci") == {"revoked": "ci"}
    assert mem.json("keys", "create", "ci")["key"] != first
    keys = {key["rights"]: bool(key["revoked_at"]) for key in mem.json("keys", "list")}
    assert keys == {"contribute": True, "full": False}


def test_no_keys_means_local_mode(mem):
    assert "local mode" in mem("keys", "list").stderr
    assert mem.json("keys", "list") == []
