import threading

import pytest

from tateti.background import Background

PATIENCE = 60


def finished(work):
    woken = threading.Event()
    job = Background(woken.set).start(work)
    assert woken.wait(PATIENCE)
    assert job.done
    return job


def test_work_runs_on_another_thread():
    assert finished(lambda stop: threading.get_ident()).result() != threading.get_ident()


def test_a_job_begins_only_once_the_gate_is_let_go():
    woken, order = threading.Event(), []
    background = Background(woken.set)
    with background.gate:
        background.start(lambda stop: order.append("job"))
        finished(lambda stop: order.append("other work"))
    assert woken.wait(PATIENCE)
    assert order == ["other work", "job"]


def test_its_error_is_raised_for_whoever_asks():
    with pytest.raises(ZeroDivisionError):
        finished(lambda stop: 1 / 0).result()


@pytest.mark.parametrize("closing", [False, True])
def test_a_cancelled_job_is_told_to_stop_wakes_nobody_and_is_never_done(closing):
    wakes, threads, started = [], [], threading.Event()

    def work(stop):
        threads.append(threading.current_thread())
        started.set()
        stop.wait(PATIENCE)

    background = Background(lambda: wakes.append(True))
    job = background.start(work)
    assert started.wait(PATIENCE)
    (background.close if closing else job.cancel)()
    threads[0].join(PATIENCE / 2)
    assert not threads[0].is_alive()
    assert not job.done
    assert wakes == []
