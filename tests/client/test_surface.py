"""What `import hardwon` offers."""

import hardwon
from hardwon.model import problems


def test_every_public_name_loads_and_is_listed():
    assert [getattr(hardwon, name).__name__ for name in dir(hardwon)] == sorted(hardwon.__all__)


def test_every_error_can_be_caught_by_a_public_name():
    assert {name for name in vars(problems) if name.endswith("Error")} <= set(hardwon.__all__)


def test_an_unknown_name_is_missing():
    assert not hasattr(hardwon, "Service")
