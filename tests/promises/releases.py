"""The releases that `scripts/freeze` has frozen, each in a folder named for its version."""

from pathlib import Path

import pytest

FOLDER = Path(__file__).parent
RELEASES = sorted(FOLDER.glob("[0-9]*/"))

of_every_release = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
