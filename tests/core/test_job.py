import pytest

from trinav._core.job import Job, finish


def count_to(limit, log):
    try:
        for number in range(limit):
            log.append(number)
            yield 10
        return "result"
    finally:
        log.append("closed")


def test_a_job_stops_at_its_steps_and_resumes():
    log = []
    job = Job(count_to(5, log))
    assert (job.advance(0), job.advance(25), job.done, log) == (0, 30, False, [0, 1, 2])
    assert (job.advance(100), job.done, job.result) == (20, True, "result")
    assert (job.advance(100), job.result) == (0, "result")
    assert finish(count_to(5, [])) == "result"


def test_a_closed_job_cleans_up_and_has_no_result():
    log = []
    job = Job(count_to(5, log))
    job.advance(1)
    job.close()
    assert (job.done, job.result, job.advance(100), log) == (True, None, 0, [0, "closed"])


def test_an_exception_ends_a_job():
    def interrupted():
        yield 1
        raise KeyboardInterrupt

    job = Job(interrupted())
    with pytest.raises(KeyboardInterrupt):
        job.advance(5)
    assert (job.done, job.result) == (True, None)
