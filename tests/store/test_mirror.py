"""The vectors that a SQLite store holds in memory, against a plain computation."""

from contextlib import closing

import numpy as np
import pytest
import sqlalchemy as sa
from hypothesis import given
from hypothesis import strategies as st

from hardwon.model.access import Scope
from hardwon.settings import Settings
from hardwon.store.database import open_database
from hardwon.store.search import Selection
from hardwon.store.sqlite import mirror
from hardwon.store.sqlite.shelf import Shelf
from hardwon.store.tables import entities
from tests.transcripts import said

pytestmark = pytest.mark.database("sqlite")


def cosine(one, other):
    return one.astype(float) @ other / np.linalg.norm(one) / np.linalg.norm(other)


@given(st.sampled_from([3, 64, 100, 384]), st.lists(st.sets(st.integers(0, 30), min_size=1), min_size=1, max_size=8))
def test_a_shelf_holds_what_was_added_and_not_removed(dimensions, batches):
    random = np.random.default_rng(0)
    query, *made = random.integers(-127, 127, (32, dimensions), np.int8)
    shelf, held = Shelf(dimensions), set()
    for batch in batches:
        for pk in batch:
            shelf.discard(pk)
        for group in {pk % 3 for pk in batch - held}:
            shelf.add({pk: made[pk].tobytes() for pk in batch - held if pk % 3 == group}, group)
        held ^= batch

    assert sorted(shelf.pks) == sorted(held)
    assert set(shelf.pks[shelf.rows_in([False, True, True])]) == {pk for pk in held if pk % 3}
    cosines = shelf.cosines(query, np.arange(shelf.size))
    assert list(cosines) == pytest.approx([cosine(made[pk], query) for pk in shelf.pks], abs=1e-5)
    assert list(shelf.differing_signs(query)) == [sum((made[pk] > 0) != (query > 0)) for pk in shelf.pks]


def test_a_shortlist_holds_the_nearest_and_a_narrow_filter_still_fills_a_page(memory, monkeypatch):
    monkeypatch.setattr(mirror, "COMPARED", 50)
    for source, size in {"common": 400, "rare": 12}.items():
        memory.ingest([said(f"{source} {number}") for number in range(size)], source=source, project=source)
    random = np.random.default_rng(0)
    query = random.integers(-60, 60, 384, np.int8)
    with closing(open_database(Settings.read())) as store:
        with store.write(None) as connection:
            gists = store.index.vectors.gists(connection, "model", connection.scalars(sa.select(entities.c.pk)).all())
            near = {gist.pk for gist in gists if gist.text.startswith("common") and gist.text.endswith("00")}
            made = {
                g.digest: (random.integers(-60, 60, 384, np.int8) + query * (g.pk in near)).tobytes() for g in gists
            }
            store.index.vectors.settle(connection, "model", gists, made)

        def nearest(limit, **filters):
            with store.read() as connection:
                selection = Selection(Scope("default", None), **filters)
                return set(store.index.by_meaning(connection, selection, "model", query.tobytes(), limit))

        assert nearest(3) == near
        assert 50 < len(nearest(400)) < 100
        assert nearest(20, source="rare") == {gist.pk for gist in gists if gist.text.startswith("rare")}
