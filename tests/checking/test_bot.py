"""A bot stops when told to, and is never left running."""

import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from support.bots import Lifeline, failure, started, written
from tateti import Position
from tateti.errors import StoppedError
from tateti.line import Line


@pytest.fixture
def lifeline():
    with Lifeline() as lifeline:
        yield lifeline


@pytest.fixture
def parent(tmp_path, lifeline):
    """On nearly any board it starts a child, and neither ever ends."""
    child = f"held = {lifeline.code}; __import__('threading').Event().wait(100)"
    source = f"""
        import os, subprocess, sys
        def move(position):
            if str(position) == "X../.../... O":
                return "c3"
            held = {lifeline.code}
            subprocess.run([sys.executable, "-S", "-c", {child!r}])
            return "b2"
    """
    return written(tmp_path / "parent.py", source)


@pytest.mark.parametrize("how", ["stop", "close"])
def test_a_question_ends_at_once_with_all_its_processes(parent, lifeline, how):
    stop = threading.Event()
    with ThreadPoolExecutor() as pool, started(parent) as bot:
        answer = pool.submit(bot.choose, Line(Position()), Random(), stop)
        lifeline.await_one()
        lifeline.await_one()
        if how == "stop":
            stop.set()
            assert bot.ask(Position("X../.../...")) == "c3"  # and not the late b2
        else:
            bot.close()
        assert isinstance(answer.exception(), StoppedError)
        assert lifeline.all_end()


def test_a_closed_bot_starts_no_process(parent):
    with started(parent) as bot:
        pass
    with pytest.raises(StoppedError):
        bot.ask(Position("X../.../..."))


def test_it_ends_when_tateti_is_killed(parent, lifeline):
    with subprocess.Popen([sys.executable, "-m", "tateti", "check", parent]) as tateti:
        try:
            lifeline.await_one()
            lifeline.await_one()
        finally:
            tateti.kill()
    assert lifeline.all_end()


def test_a_crash_is_seen_though_a_child_holds_the_pipes(tmp_path):
    source = """
        import os, subprocess, sys
        def move(position):
            child = [sys.executable, "-S", "-c", "import threading; threading.Event().wait(100)"]
            subprocess.Popen(child, close_fds=False)
            os._exit(7)
    """
    with started(written(tmp_path / "orphan.py", source)) as bot:
        assert "exit status 7" in failure(bot)
