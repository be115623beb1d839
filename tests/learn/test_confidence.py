from datetime import timedelta

from hypothesis import given
from hypothesis import strategies as st

from hardwon.learn.confidence import confidence, keeps_failing
from hardwon.model.fixes import Trial
from tests.learn.learning import NOW


def trials(results, days_ago=0):
    start = NOW - timedelta(days=days_ago, hours=1)
    return [Trial(success=result == "+", at=start + timedelta(seconds=at)) for at, result in enumerate(results)]


def test_nine_of_ten_outranks_one_of_one():
    assert confidence(trials("-+++++++++"), NOW) > confidence(trials("+"), NOW)


def test_old_confirmations_weigh_less():
    assert 0 < confidence(trials("+++", days_ago=400), NOW) < confidence(trials("+++"), NOW)


def test_a_long_good_record_buys_patience_but_not_for_ever():
    assert keeps_failing(trials("+---"))
    assert not keeps_failing(trials("++++++++++---"))
    assert keeps_failing(trials("++++++++++-----"))


@given(st.text("+-", max_size=40))
def test_a_success_never_lowers_confidence_and_a_failure_never_raises_it(record):
    worse, same, better = (confidence(trials(record + last), NOW) for last in ("-", "", "+"))
    assert 0 <= worse <= same <= better < 1
