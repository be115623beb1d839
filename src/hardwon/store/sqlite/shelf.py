"""Vectors packed for scanning.

All of it runs on the calling thread: a matrix product would wait for cores that are busy embedding.
"""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

_WORD = 64


class Shelf:
    """Its vectors fill the first `size` rows of each array. Each is in a group, and groups are numbered from 0."""

    def __init__(self, dimensions: int) -> None:
        self._rows: dict[int, int] = {}
        self._pks = np.empty(0, np.int64)
        self._groups = np.empty(0, np.int32)
        self._vectors = np.empty((0, dimensions), np.int8)
        self._lengths = np.empty(0, np.float32)
        self._signs = _signs(self._vectors)

    @property
    def size(self) -> int:
        return len(self._rows)

    @property
    def pks(self) -> NDArray[np.int64]:
        return self._pks[: self.size]

    def rows_in(self, is_wanted: Sequence[bool]) -> NDArray[np.intp]:
        """Given whether each group is wanted."""
        return np.flatnonzero(np.take(is_wanted, self._groups[: self.size]))

    def add(self, vectors: Mapping[int, bytes], group: int) -> None:
        start, end = self.size, self.size + len(vectors)
        if end > len(self._pks):
            self._grow(end + end // 4)
        new = np.frombuffer(b"".join(vectors.values()), np.int8).reshape(len(vectors), -1)
        self._pks[start:end], self._groups[start:end], self._vectors[start:end] = list(vectors), group, new
        self._lengths[start:end], self._signs[start:end] = _lengths(new), _signs(new)
        self._rows.update(zip(vectors, range(start, end), strict=True))

    def discard(self, pk: int) -> None:
        gap = self._rows.pop(pk, None)
        if gap is not None and gap != self.size:
            for array in (self._pks, self._groups, self._vectors, self._lengths, self._signs):
                array[gap] = array[self.size]
            self._rows[int(self._pks[gap])] = gap

    def differing_signs(self, query: NDArray[np.int8]) -> NDArray[np.uint16]:
        """A rough distance to each vector, ten times as quick as its cosine."""
        differing: NDArray[np.uint16] = np.bitwise_count(self._signs[: self.size] ^ _signs(query)).sum(1, np.uint16)
        return differing

    def cosines(self, query: NDArray[np.int8], rows: NDArray[np.intp]) -> NDArray[np.float32]:
        products = np.einsum("ij,j->i", self._vectors[rows], query.astype(np.float32) / _lengths(query))
        return np.asarray(products / self._lengths[rows])

    def _grow(self, size: int) -> None:
        self._pks, self._groups = np.resize(self._pks, size), np.resize(self._groups, size)
        self._lengths = np.resize(self._lengths, size)
        self._vectors = np.resize(self._vectors, (size, self._vectors.shape[1]))
        # Column by column, so that a sum over a row's few words runs along whole columns.
        self._signs = np.asfortranarray(np.resize(self._signs, (size, self._signs.shape[1])))


def _lengths(vectors: NDArray[np.int8]) -> NDArray[np.float32]:
    return np.asarray(np.linalg.norm(vectors.astype(np.float32), axis=-1).clip(min=1))


def _signs(vectors: NDArray[np.int8]) -> NDArray[np.uint64]:
    """One bit a dimension."""
    padding = np.zeros((*vectors.shape[:-1], -vectors.shape[-1] % _WORD), np.bool_)
    return np.packbits(np.concatenate([vectors > 0, padding], axis=-1), axis=-1).view(np.uint64)
