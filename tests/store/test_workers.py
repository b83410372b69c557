import functools
import os
import time

import pytest

from cognate import CognateError
from cognate.store.workers import WorkerLostError, Workers


def test_an_error_in_a_batch_belongs_to_one_item():
    with Workers(2) as workers:
        doubled = functools.partial(sorted, key=abs)
        results = dict(workers.map(doubled, [1, 2, "x", 4], batch=4))
    assert isinstance(results.pop("x"), CognateError)
    assert results == {1: 1, 2: 2, 4: 4}


@pytest.mark.parametrize("job", [(os._exit, 3), (time.sleep, 60)], ids=["crash", "hang"])
def test_a_lost_worker_costs_one_job(job):
    with Workers(1) as workers:
        lost, next_job = workers.submit(*job, timeout=0.2), workers.submit(abs, -1)
        assert isinstance(lost.exception(), WorkerLostError)
        assert next_job.result() == 1


def test_an_idle_worker_leaves_and_another_comes():
    with Workers(1, linger=0.01) as workers:
        first = workers.submit(os.getpid).result()
        while workers.submit(os.getpid).result() == first:
            time.sleep(0.1)
        assert workers.submit(abs, -2).result() == 2


def test_printing_does_not_corrupt_a_reply():
    with Workers(1) as workers:
        assert workers.submit(print, "noise").result() is None
