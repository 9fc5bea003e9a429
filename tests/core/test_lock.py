import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from trinav._core import lock as lock_module
from trinav._core.lock import is_free, new_lock


@pytest.fixture(autouse=True, params=["this Python", "free-threaded"])
def python(request, monkeypatch):
    if request.param == "free-threaded":
        monkeypatch.setattr(lock_module, "_IS_FREE_THREADED", True)


def test_a_lock_is_free_only_while_nobody_holds_it():
    lock = new_lock()
    with lock, ThreadPoolExecutor(1) as pool:
        assert not is_free(lock)
        assert not pool.submit(is_free, lock).result(30)
    assert is_free(lock)


def test_threads_take_turns_even_when_they_sleep_inside():
    lock, inside, seen = new_lock(), [], []

    def work(name):
        for turn in range(200):
            with lock:
                inside.append(name)
                with lock:
                    if turn % 3:
                        time.sleep(0)
                seen.append(len(inside))
                inside.remove(name)
            if turn % 5 == 0:
                time.sleep(0)

    with ThreadPoolExecutor(5) as pool:
        list(pool.map(work, range(5), timeout=60))
    assert seen == [1] * 1000


def test_a_waiting_thread_goes_on_only_after_the_last_release_and_despite_an_error():
    lock, entered = new_lock(), threading.Event()

    def enter():
        with lock:
            entered.set()

    def fail_inside():
        with lock:
            with lock:
                threading.Thread(target=enter, daemon=True).start()
            assert not entered.wait(0.05)
            raise KeyError

    with pytest.raises(KeyError):
        fail_inside()
    assert entered.wait(30)
