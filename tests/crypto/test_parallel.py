import threading

import pytest

from koikoi_net.crypto import parallel


@pytest.fixture(autouse=True)
def two_threads(monkeypatch):
    """Even on one core."""
    monkeypatch.setattr(parallel, "_threads", lambda: 2)


@pytest.mark.parametrize("count", [0, 1, 500])
def test_results_keep_the_order_of_their_jobs(count):
    assert parallel.each(str, range(count)) == [str(number) for number in range(count)]


def test_the_first_job_to_fail_is_reported_even_if_a_later_one_fails_sooner():
    later_failed = threading.Event()

    def first():
        assert later_failed.wait(60)
        raise ValueError("first")

    def later():
        later_failed.set()
        raise ValueError("later")

    with pytest.raises(ValueError, match="first"):
        parallel.together([first, later])


def test_jobs_may_have_jobs_of_their_own():
    sums = parallel.each(lambda count: sum(parallel.each(abs, range(count))), range(30))
    assert sums == [sum(range(count)) for count in range(30)]


def test_a_busy_pool_holds_nobody_up():
    finished = threading.Event()
    blockers = [parallel.start(lambda: finished.wait(60)) for _ in range(parallel._MAX_THREADS)]
    assert parallel.each(abs, [-1, -2]) == [1, 2]
    finished.set()
    assert all(blocker.result() for blocker in blockers)


def test_without_threads_a_job_is_done_at_once_and_keeps_its_error(monkeypatch):
    monkeypatch.setattr(parallel, "HAS_THREADS", False)
    assert parallel.start(threading.current_thread).result(0) is threading.current_thread()
    assert isinstance(parallel.start(lambda: 1 / 0).exception(0), ZeroDivisionError)
