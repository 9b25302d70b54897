import threading

import pytest

from koikoi_net.crypto import parallel


@pytest.mark.parametrize("count", [0, 1, 500])
def test_results_keep_the_order_of_their_jobs(count):
    assert parallel.each(str, range(count)) == [str(number) for number in range(count)]


def test_the_first_job_to_fail_is_reported_even_if_a_later_one_fails_sooner():
    later_failed = threading.Event()

    def first():
        later_failed.wait(1)  # on one core, the later job never runs
        raise ValueError("first")

    def later():
        later_failed.set()
        raise ValueError("later")

    with pytest.raises(ValueError, match="first"):
        parallel.together([first, later])


def test_jobs_may_have_jobs_of_their_own():
    sums = parallel.each(lambda count: sum(parallel.each(abs, range(count))), range(30))
    assert sums == [sum(range(count)) for count in range(30)]
