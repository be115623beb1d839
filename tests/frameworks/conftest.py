import pytest

from tests.frameworks.shop import Shop


@pytest.fixture
def shop():
    return Shop()
