import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hardwon.formats.chat.json_arrays import array_items
from hardwon.model.problems import InvalidInputError

ITEMS = st.lists(st.dictionaries(st.text(max_size=3), st.text(max_size=5) | st.integers(), max_size=3), max_size=4)


class Trickle(io.StringIO):
    def read(self, size):
        return super().read(3)


@given(ITEMS, st.sampled_from([None, 2]))
def test_items_come_out_wherever_the_reads_end(items, indent):
    assert list(array_items(Trickle(json.dumps(items, indent=indent)))) == items


@given(ITEMS, st.data())
def test_an_array_that_is_cut_off_is_refused(items, data):
    text = json.dumps(items)
    with pytest.raises(InvalidInputError):
        list(array_items(Trickle(text[: data.draw(st.integers(1, len(text) - 1))])))


def test_null_is_an_empty_array():
    assert list(array_items(Trickle(" null\r\n"))) == []
    with pytest.raises(InvalidInputError):
        list(array_items(Trickle("null, 1")))
