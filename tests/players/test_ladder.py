import random

import pytest

from support import games
from tateti import Position, analyse, choose_move
from tateti.line import Line
from tateti.players import levels
from tateti.players.levels import STEPS, Level
from tateti.rules import RULES
from tateti.rules.results import limit_to_horizon

WINS_AT_C1 = Position("XX./OO./... X")
MIDDLE_GAME = Position(rules="ultimate").play("e5").play("d4").play("b1")


def share_of(move, position, level):
    return sum(choose_move(position, level, random.Random(n)) == move for n in range(200)) / 200


@pytest.mark.parametrize("rules", RULES)
def test_every_step_gives_a_legal_move_that_its_seed_repeats(rules):
    position = Position(rules=rules)
    position = position.play(position.legal_moves[0])
    for step in range(1, 21 if rules in games.SOLVED else 16):
        move = choose_move(position, step, random.Random(step))
        assert move in position.legal_moves
        assert move == choose_move(position, level=step, rng=random.Random(step))


def test_a_higher_step_sees_a_win_more_often():
    shares = [share_of("c1", WINS_AT_C1, step) for step in (1, 4, 7, 10, 12)]
    assert shares == sorted(set(shares))
    assert shares[0] == 0
    assert shares[-1] == 1


@pytest.mark.parametrize("rules", games.SOLVED)
def test_the_top_step_plays_as_perfect_does(rules, sweep):
    for seed, position in enumerate(games.some_unfinished(rules, sweep, 40)):
        perfect = choose_move(position, "perfect", random.Random(seed))
        assert choose_move(position, 20, random.Random(seed)) == perfect


def test_in_ultimate_too(monkeypatch):
    monkeypatch.setitem(levels.BUDGETS, "perfect", levels.Budget(20_000, 0))
    assert choose_move(MIDDLE_GAME, 20) == choose_move(MIDDLE_GAME, "perfect")


@pytest.mark.parametrize("rules", ["classic", "misere"])
def test_a_step_takes_the_best_of_what_it_notices_by_the_scores_of_minimax(rules, sweep):
    rng = random.Random(0)
    for position in games.some_unfinished(rules, sweep, 300):
        level, line = Level(rng.choice(STEPS), rng.randrange(1000)), Line(position)
        shortlist = level.shortlist(line)
        noticed = {
            move: limit_to_horizon(level.horizon, value)
            for move, value in analyse(position).items()
            if move not in shortlist.overlooked
        }
        assert {noticed[move] for move in shortlist.candidates} == {max(noticed.values())}
        assert shortlist == level.shortlist_without_minimax(line)


def test_what_is_overlooked_differs_between_games_and_is_never_played():
    line = Line(MIDDLE_GAME)
    shortlists = [Level("7", seed).shortlist(line) for seed in range(20)]
    assert len({tuple(shortlist.overlooked) for shortlist in shortlists}) > 10
    for shortlist in shortlists:
        assert sorted([*shortlist.overlooked, *shortlist.estimates]) == sorted(
            MIDDLE_GAME.legal_moves
        )
        assert set(shortlist.candidates) <= set(shortlist.estimates)


@pytest.mark.parametrize("level", [0, 21, True, 7.0, None, "matched", "07"])
def test_anything_else_is_no_level(level):
    with pytest.raises(ValueError, match="unknown level"):
        choose_move(Position(), level)
