import math

import pytest

from support.driver import Driver
from tateti.errors import SymbolError


@pytest.fixture
def driver():
    return Driver(playing=False, holding=True).keys("f1")


def test_only_the_last_job_is_delivered(driver):
    task, results = driver.screen.new_task(), []
    for number in (1, 2):
        task.start(lambda stop, number=number: number, results.append)
    driver.release().tick()
    assert results == [2]
    assert not task.running
    assert driver.app.wake_at == math.inf


def test_leaving_a_screen_stops_its_job(driver):
    stopped = []
    driver.screen.new_task().start(lambda stop: stopped.append(stop.is_set()), pytest.fail)
    driver.keys("esc").release()
    assert stopped == [True]


def test_only_a_long_job_shows_a_sign(driver):
    idle = driver.drawn()
    driver.screen.new_task().start(lambda stop: None, lambda _: None)
    assert driver.wait(0.1).drawn() == idle != driver.wait(0.3).drawn()
    assert driver.release().drawn() == idle


def test_a_refusal_is_a_notice_but_a_bug_is_not_hidden(driver):
    def refuse(stop):
        raise SymbolError.because("symbol_error.no_glyph")

    task = driver.screen.new_task()
    task.start(refuse, pytest.fail)
    assert driver.release().says("font does not have")
    task.start(lambda stop: 1 / 0, pytest.fail)
    with pytest.raises(ZeroDivisionError):
        driver.release()
