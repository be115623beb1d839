"""Search by words, which needs no model."""

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from hardwon.store.search import matching
from tests.transcripts import installing, pushing, ran, said

PUNCTUATED = 'NOT found: "a/b" (x:*) --force'
PAYMENT = "支付服务连接数据库超时"

# A stored text, and queries that find it first.
FOUND_BY = {
    PAYMENT: ["数据库", "超时", "库", "时", PAYMENT],
    "データベースに接続できません": ["接続", "データベース"],
    "ไม่สามารถเชื่อมต่อฐานข้อมูล": ["ฐานข้อมูล"],
    "Ошибка подключения": ["ошибка"],
    "redis连接失败again": ["redis", "again", "redis连接"],
    PUNCTUATED: [PUNCTUATED, '"', "(x:*)", "a/b", "--force", "NOT found", "*"],
    "The café deployments were failing": ["CAFE", "deployment fails"],
    "\x1b[31mECONNRESET\x1b[0m in load_user_profile": ["econnreset", "load_user_profile", "profile"],
    "🫠meltdown": ["meltdown", "🫠"],
    "a stray \u0301 accent": ["\u0301", "stray \u0301"],
    "ab" * 1400: ["ab" * 1400],
    "to be or to do": ["to be or"],
}


def contents(memory, query=None, **filters):
    return [result.content for result in memory.query(query, **filters).results]


def test_a_text_is_found_whatever_its_script_and_punctuation(memory, subtests):
    memory.ingest_many({"records": [said(text)]} for text in FOUND_BY)

    for text, queries in FOUND_BY.items():
        for query in queries:
            with subtests.test(query):
                assert contents(memory, query)[:1] == [text]
    assert contents(memory, "订单") == contents(memory, "NEAR AND unheard") == []


@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(text=st.text(min_size=1, max_size=12).filter(str.strip))
def test_any_text_finds_its_stored_copy(memory, text):
    memory.ingest([said(text)])

    assert text.replace("\0", "\ufffd") in contents(memory, text, limit=100)


def test_the_very_phrase_comes_before_its_words_and_they_before_one_of_them(memory):
    texts = ["the disk is nearly full today", "disk full", "a new disk"]
    memory.ingest_many({"records": [said(text)]} for text in texts)

    assert contents(memory, "disk full") == [texts[1], texts[0], texts[2]]


def test_a_common_word_only_ranks_what_a_rare_one_found(memory, monkeypatch):
    monkeypatch.setattr(matching, "ENOUGH_HITS", 3)
    texts = [*(f"deploy number {n}" for n in range(9)), "canary deploy", "canary song", "deploy again twice"]
    memory.ingest_many({"records": [said(text)]} for text in texts)

    assert contents(memory, "deploy the canary") == ["canary deploy", "canary song"]
    assert len(contents(memory, "deploy number")) == 9
    assert len(contents(memory, "deploy absent", limit=20)) == 11


def test_a_fix_comes_before_the_evidence_for_it(memory):
    memory.ingest(pushing())

    assert [result.entity_type for result in memory.query("no upstream branch").results][:3] == [
        "fix",
        "procedure",
        "record",
    ]


def test_an_entitys_type_and_tool_are_words_too(memory):
    memory.ingest([*pushing(), *installing()])

    best = memory.query("fix python").results[0]

    assert (best.entity_type, best.tool) == ("fix", "python")


def test_filters_apply_before_the_best_are_cut(memory):
    memory.ingest([said("timeout")] * 100, source="chat")
    memory.ingest([ran("kubectl get pods", "a long line that ends in a timeout", tool="bash")], source="ci")

    for filters in ({"source": "ci"}, {"tool": "kubectl"}):
        assert [result.title for result in memory.query("timeout", limit=1, **filters).results] == ["kubectl get pods"]


def test_a_date_in_the_query_favours_that_time(memory):
    days = ["2026-01-10", "2026-03-02", "2026-06-20"]
    memory.ingest_many({"records": [said("the deploy broke", timestamp=day)]} for day in days)

    assert memory.query("which deploy broke on 2 March 2026?").results[0].timestamp.month == 3
