import pytest

from hardwon.lessons.turns import turn_of
from hardwon.model.evidence import Record


@pytest.mark.parametrize(
    ("text", "is_turn"), [("提交之前一定要先运行测试", True), ("好的", False), ("continue", False)]
)
def test_a_sentence_in_a_script_without_spaces_is_a_turn(text, is_turn):
    assert bool(turn_of(None, Record(role="user", text=text), None)) == is_turn
