import random

from trinav._core.heap import Heap


def test_items_come_out_in_the_order_of_their_keys():
    rng = random.Random(1)
    keys = [rng.randrange(300) for _ in range(1000)]
    heap = Heap()
    for item, key in enumerate(keys):
        heap.push(key, item)
    items = [heap.pop() for _ in keys]
    assert [keys[item] for item in items] == sorted(keys)
    assert sorted(items) == list(range(1000))
    assert heap.size == 0
