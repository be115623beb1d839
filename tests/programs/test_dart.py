"""Dart's package manager is known from its data file alone."""

from tests.learn.learning import advice, fitted, remedies
from tests.transcripts import failed, ran

MISSING = "Error: Couldn't resolve the package '{0}' in 'package:{0}/{0}.dart'."
RUN = [
    failed("dart run bin/shop.dart", MISSING.format("http")),
    ran("dart pub add http:^1.2.0 args", "Changed 2 dependencies!"),
    ran("dart run bin/shop.dart", "Listening"),
]


def test_the_install_of_the_missing_package_is_learned_without_the_others():
    assert remedies(*RUN) == [["dart pub add http:^1.2.0"]]


def test_it_is_adapted_to_another_package_without_the_version_and_with_a_caution():
    found = fitted(RUN, "dart run bin/shop.dart", MISSING.format("crypto"))
    assert (found.steps, found.cautions) == (("dart pub add crypto",), ("unverified_package",))


def test_the_projects_own_package_is_not_fetched():
    assert advice(RUN, "dart run bin/billing.dart", MISSING.format("core")) is None
