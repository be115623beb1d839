import pytest

from hardwon.importing import Omissions
from hardwon.model.evidence import Record
from tests.transcripts import failed, ran

BODY = "     1\tprice = 7731\n"
READS = {
    "a reading tool": ran('{"file_path": "a.py"}', BODY, None, tool="Read"),
    "a server's reading tool": ran('{"path": "a.py"}', "price = 7731", None, tool="mcp__files__read_file"),
    "an editor's view": ran('{"command": "view", "path": "a.py"}', BODY, None, tool="str_replace_editor"),
    "an editor's echo": ran('{"file_path": "a.py", "old_string": "a"}', f"Updated:\n{BODY}", None, tool="Edit"),
    "cat": ran("cd src && cat a.py | head", "price = 7731"),
    "sed": ran("nl -ba a.py | sed -n '1,40p'", BODY),
    "awk": ran("awk 'NR>=1 && NR<=9' a.py", "price = 7731"),
    "git": ran("git show main:a.py", "price = 7731"),
    "no call": ran("", BODY, None),
}
OTHERS = {
    "a failed read": ran('{"file_path": "a.py"}', "File does not exist.", None, tool="Read", is_error=True),
    "a failed cat": failed("cat a.py", "cat: a.py: No such file or directory"),
    "a paged build": ran("make 2>&1 | tail -5", "built 3 targets"),
    "a failure after a read": failed("cat VERSION && make", "1.0\nmake: *** No rule to make target 'all'."),
}


@pytest.mark.parametrize("record", READS.values(), ids=READS)
def test_a_files_body_is_left_out_unless_it_is_wanted(record):
    text = Omissions().apply(Record(**record)).text
    assert "7731" not in text
    assert text.endswith("[file body left out]")
    assert Omissions(keep_file_bodies=True).apply(Record(**record)).text == record["text"]


@pytest.mark.parametrize("record", OTHERS.values(), ids=OTHERS)
def test_other_output_is_kept(record):
    assert Omissions().apply(Record(**record)).text == record["text"]


@pytest.mark.parametrize(
    ("glob", "command", "cwd"),
    [
        ("payroll", "wc -l payroll/2026.csv", "/shop"),
        ("*.pem", '{"file_path": "/shop/keys/Server.PEM"}', "/shop"),
        ("/shop/payroll/", "wc -l ../payroll/2026.csv", "/shop/src"),
        ("**/pay roll", "wc -l 'pay roll/2026.csv'", None),
        ("payroll", "make", "/shop/payroll"),
    ],
)
def test_a_call_on_an_excluded_path_keeps_only_its_place(glob, command, cwd):
    record = Omissions(exclude=(glob,)).apply(Record(**ran(command, "7731", cwd=cwd, source_position=4)))
    assert (record.command, record.text, record.cwd, record.source_position) == ("", "[excluded]", None, 4)


def test_a_search_loses_its_hits_in_excluded_files_and_a_glob_matches_whole_names():
    hits = Record(**ran("grep -rn total .", "./payroll/a.csv:1:total 7731\n./payroll.py:9:total = 0"))
    assert Omissions(exclude=("payroll",)).apply(hits).text == "./payroll.py:9:total = 0"
