"""Outputs and commands are untrusted, so no text may break the learner."""

from hypothesis import given, settings
from hypothesis import strategies as st

from hardwon.learn import outline, read_symptom
from hardwon.learn.advice.fit import fit
from hardwon.model.evidence import Record
from tests.learn.learning import taught
from tests.transcripts import NO_MODULE, NO_UPSTREAM

PIECES = st.sampled_from(
    [
        *("git push", "pip install", "python", "app.py", "cd", "sudo", "sed -i", "rm", "cat >", "bash -c", "npx"),
        *("&&", "|", ";", "<<EOF\n", "\nEOF\n", "'", '"', "$(", ")", "\\", "\n", "-u", "--a=b", "X=1", "/", "../a/b"),
        *("!", "%%bash\n", "{", '{"a": [1]}', "error:", "not found", "\x1b[31m", "\r", "é", "ok"),
        *(NO_MODULE.format("a"), NO_UPSTREAM.format("b")),
    ]
)
TEXTS = st.lists(PIECES | st.text(max_size=4), max_size=8).map(" ".join)
RECORDS = st.fixed_dictionaries(
    {
        "role": st.just("tool_result"),
        "text": TEXTS,
        "command": st.none() | st.sampled_from(["python app.py", "git push"]) | TEXTS,
        "tool": st.sampled_from([None, "bash", "ipython", "Edit", "get_order"]),
        "exit_code": st.sampled_from([None, 0, 1]),
    }
)


@settings(max_examples=300)
@given(st.lists(RECORDS, min_size=2, max_size=8), TEXTS, TEXTS)
def test_whatever_is_learned_points_into_the_run_and_can_be_asked_about(records, error, command):
    for found in taught(*records).occurrences:
        assert 0 <= found.failed_at < min(found.fixed_by) <= max(found.fixed_by) <= found.confirmed_at < len(records)
        fitting = fit(read_symptom(error, command), found.symptom, found.actions, None).fit
        assert fitting is None or len(fitting.steps) == len(found.actions)


@given(RECORDS)
def test_any_record_has_a_title_of_one_line(record):
    assert "\n" not in outline(Record(**record)).title
