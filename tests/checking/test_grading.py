from collections import Counter
from itertools import count
from random import Random
from types import SimpleNamespace

import pytest

from support import naive
from support.bots import asking, examined
from support.games import cached_values
from tateti import Position
from tateti.background import NEVER_STOP
from tateti.checking.failures import BotError, BrokenError, LateError
from tateti.checking.grading import (
    Report,
    check_games,
    check_positions,
    positions_to_ask,
    unfinished_positions,
)
from tateti.checking.report import report_text
from tateti.text.language import Sentence, load_language

NO_PIECE = Sentence("bot.no_piece")


def checked(ask, rules="classic", sides="XO"):
    report = Report(rules, sides)
    check_positions(ask, report)
    return report


def best(position):
    values = cached_values(position)
    return max(values, key=values.get)


def first_free(position):
    return position.legal_moves[0]


def raising(kind):
    def ask(position):
        raise kind(NO_PIECE)

    return ask


@pytest.mark.parametrize("rules", ["misere", "three-pieces"])
def test_each_answer_is_judged_as_a_naive_solver_would(rules, sweep):
    with asking(sweep(positions_to_ask(rules, "O"), 200)):
        report = checked(first_free, rules, "O")
    expected = Counter()
    for position, move in report.moves.items():
        values = naive.values(naive.state_from(str(position)), rules)
        top = values[naive.best(values)[0]]
        same_result = values[move][0] == top[0]
        expected["best" if values[move] == top else "slower" if same_result else "mistakes"] += 1
    assert report.totals == expected
    assert {position.turn for position in report.moves} == {"O"}
    assert len(expected) == 3


def test_classic_has_4520_positions_and_best_play_passes_them_all():
    report = checked(best)
    assert report.totals == {"best": 4520}
    assert report.passed
    assert report.examples == []
    assert [report.losing_game(side) for side in "XO"] == [None, None]


def test_the_plainest_mistakes_come_first_and_errors_leave_them_room():
    def ask(position):
        return raising(BotError)(position) if position["c3"] else first_free(position)

    report = checked(ask, sides="X")
    assert [fault.kind for fault in report.examples] == ["errors"] * 5 + ["mistakes"] * 5
    for fault in report.examples[5:]:
        assert fault.position.play(fault.best[0]).outcome.winner == "X"
    assert not report.passed


def test_three_time_outs_stop_the_check():
    late = checked(raising(LateError))
    assert len(late.moves) == 3
    assert late.stopped == "limits"


def test_the_same_error_on_every_position_stops_the_check_early():
    broken = checked(raising(BotError), sides="O")
    assert broken.stopped == "same_error"
    assert broken.totals["errors"] < 50
    assert len(broken.examples) == 10


def test_a_hundred_crashes_stop_the_check():
    def ask(position):
        return raising(BrokenError)(position) if position["b2"] else best(position)

    report = checked(ask, sides="O")
    text = report_text(load_language("en"), examined("ttt.c", report))
    assert report.totals["errors"] == 100
    assert f"100 errors in {len(report.moves)} positions" in text
    assert "crashed 100 times" in text


def test_an_error_only_in_the_ending_does_not_stop_the_check():
    def ask(position):
        return raising(BotError)(position) if len(position.legal_moves) < 3 else best(position)

    assert len(checked(ask, sides="O").moves) == 2097


class Whims(dict):
    """Seeded answers, mostly best ones, made up when first wanted."""

    def __init__(self, seed):
        self.seed = seed

    def get(self, position, default):
        return self[position] if position.legal_moves else default

    def __missing__(self, position):
        rng = Random(f"{self.seed} {position}")
        self[position] = best(position) if rng.random() < 0.9 else rng.choice(position.legal_moves)
        return self[position]


def shortest_loss(start, side, answers):
    report = Report(start.rules, side)
    report.moves = answers
    return report.losing_game(side)


def loses_within(plies, position, side, answers):
    if position.outcome or not plies:
        return bool(position.outcome) and position.outcome.winner == naive.OTHER[side]
    moves = [answers[position]] if position.turn == side else position.legal_moves
    return any(loses_within(plies - 1, position.play(move), side, answers) for move in moves)


@pytest.mark.parametrize("rules", ["classic", "misere", "three-pieces", "vanishing"])
@pytest.mark.parametrize("seed", range(3))
def test_a_losing_game_is_lost_by_its_own_answers_and_none_is_shorter(rules, seed):
    start, answers = Position(rules=rules), Whims(seed)
    moves = shortest_loss(start, "O", answers)
    position = start
    for move in moves:
        assert position.turn == "X" or answers[position] == move
        position = position.play(move)
    assert position.outcome.winner == "X"
    assert len(moves) == next(n for n in count() if loses_within(n, start, "O", answers))


def test_going_round_in_circles_is_no_loss():
    answers = {position: best(position) for position in unfinished_positions("three-pieces")}
    assert shortest_loss(Position(rules="three-pieces"), "O", answers) is None


def player(ask):
    return SimpleNamespace(choose=lambda line, rng, stop: ask(line.position))


def games(ask, sides="XO", number=4, rules="ultimate"):
    report = Report(rules, sides, "easy")
    check_games(player(ask), number, report, NEVER_STOP)
    return report


def test_games_alternate_sides_and_are_counted_for_the_program():
    assert games(best, "X", 2, "vanishing").totals == {"wins": 2}
    report = games(first_free, number=3)
    assert [counts.total() for counts in report.counts.values()] == [2, 1]
    assert report.passed


def test_an_error_loses_that_game():
    broken, late = games(raising(BotError)), games(raising(LateError))
    assert broken.done == 4
    assert broken.totals == {"losses": 4, "errors": 4}
    assert not broken.passed
    assert late.done == 3
    assert late.stopped == "limits"


def test_the_report_shows_mistakes_of_each_side():
    text = report_text(load_language("en"), examined("ttt.c", checked(first_free)))
    assert (text.count("A mistake as X"), text.count("A mistake as O")) == (2, 2)
