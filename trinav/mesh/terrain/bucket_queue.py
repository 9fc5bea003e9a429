"""BucketQueue: the queue of a Dijkstra's search over the whole floor, where one heap would grow too deep."""

from __future__ import annotations

from ..._core.buffers import Ints, grown, ints
from ..._core.heap import Heap

#: Keys are from 0 to 2**30, and a bucket holds those that differ only in this many low bits.
BUCKET_BITS = 14


class BucketQueue:
    """Gives the item with the highest key. Only the bucket in hand is sorted, in a heap."""

    def __init__(self, count: int) -> None:
        #: For each item, the highest key that it has been pushed with, or 0. It may be set back while this is empty.
        self.keys: Ints = grown(ints(0), count)
        self.size = 0
        self._heap = Heap()
        self._bucket = -1  # the one in hand
        self._firsts: Ints = grown(
            ints(0), (1 << (30 - BUCKET_BITS)) + 1 if count else 0
        )  # where each bucket's list starts, or 0
        self._entries: Ints = ints(3)  # key, item, and where the next entry is
        self._used = 3
        self._free = 0

    def push(self, key: int, item: int) -> None:
        self.keys[item] = key
        bucket = key >> BUCKET_BITS
        if self.size == 0 and bucket > self._bucket:
            self._bucket = bucket
        self.size += 1
        if bucket >= self._bucket:
            self._heap.push(-key, item)
        else:
            self._put_by(bucket, key, item)

    def _put_by(self, bucket: int, key: int, item: int) -> None:
        entry = self._free
        if entry:
            self._free = self._entries[entry + 2]
        else:
            entry = self._used
            self._used += 3
            if self._used > len(self._entries):
                self._entries = grown(self._entries, 2 * self._used)
        self._entries[entry] = key
        self._entries[entry + 1] = item
        self._entries[entry + 2] = self._firsts[bucket]
        self._firsts[bucket] = entry

    def pop(self) -> int:
        """The next item, or -1 if there is none."""
        while self.size:
            if self._heap.size:
                self.size -= 1
                key = -self._heap.keys[0]
                item = self._heap.pop()
                if self.keys[item] == key:
                    return item
                continue
            self._bucket -= 1
            entry = self._firsts[self._bucket]
            self._firsts[self._bucket] = 0
            while entry:
                if self.keys[self._entries[entry + 1]] == self._entries[entry]:
                    self._heap.push(-self._entries[entry], self._entries[entry + 1])
                else:
                    self.size -= 1
                following = self._entries[entry + 2]
                self._entries[entry + 2] = self._free
                self._free = entry
                entry = following
        return -1
