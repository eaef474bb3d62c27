"""A whole check ends, even if no single move of the program is late."""

from types import SimpleNamespace

import pytest

from support.bots import CASES, EXAMPLES, as_command, checked, edited, with_no_cleaner, written
from tateti.background import NEVER_STOP
from tateti.checking import examination as examining
from tateti.checking.examination import Examination, Request
from tateti.checking.report import report_text
from tateti.checking.submissions import Submission
from tateti.text.language import load_language


@pytest.fixture
def slowly_checked(monkeypatch):
    """Checks a program by a clock on which each of its answers takes ten seconds."""

    def check(spec, seconds):
        examination = Examination(Submission(str(spec), "", str(spec)))
        clock = SimpleNamespace(monotonic=lambda: 10 * getattr(examination.report, "done", 0))
        monkeypatch.setattr(examining, "time", clock)
        with with_no_cleaner():
            examination.run(Request("classic", seconds, "O"), NEVER_STOP)
        return examination

    return check


def test_a_program_with_no_mistake_so_far_is_not_graded(slowly_checked, tmp_path):
    examination = slowly_checked(written(tmp_path / "a.py", edited("global_list.py")), 60)
    assert (examination.verdict, examination.report.done) == ("not graded", 61)
    text = report_text(load_language("en"), examination)
    assert "Give it more with --seconds" in text
    assert "it had used all its time" in text
    assert "never loses" not in text


def test_a_mistake_that_was_seen_in_time_still_counts(slowly_checked):
    examination = slowly_checked(as_command(EXAMPLES / "first_free.py"), 60)
    assert (examination.verdict, examination.report.stopped) == ("faulty", "time")


def test_the_limit_also_holds_while_its_game_is_being_watched(monkeypatch):
    monkeypatch.setattr(Request, "seconds_in_all", -1)
    examination = checked(CASES / "shallow_call.py")
    assert (examination.verdict, examination.report) == ("not graded", None)
    assert "ran out of time" in str(examination.refusal)
