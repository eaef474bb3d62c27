"""Every rate here is computed exactly, over all games."""

import random
from fractions import Fraction
from functools import cache, partial

import pytest

from support import games, naive
from tateti import Position, _minimax, choose_move
from tateti.line import Line
from tateti.players.levels import LEVELS, Level


@cache
def candidates(name, position):
    return Level(name).shortlist(Line(position)).candidates


def level(name):
    return partial(candidates, name)


def random_player(position):
    return position.legal_moves


def chances(x_player, o_player, first):
    """X's chances of a win, a draw and a loss, when each picks evenly among its moves."""

    @cache
    def from_here(position):
        if position.outcome:
            return [Fraction(position.outcome.winner == winner) for winner in ("X", None, "O")]
        moves = (x_player if position.turn == "X" else o_player)(position)
        branches = [from_here(position.play(move)) for move in moves]
        return [sum(column) / len(moves) for column in zip(*branches, strict=True)]

    return from_here(Position(f"......... {first}"))


@pytest.mark.parametrize(("first", "wins"), [("X", Fraction(191, 192)), ("O", Fraction(866, 945))])
def test_perfect_wins_as_often_as_can_be_and_never_loses(first, wins):
    assert chances(level("perfect"), random_player, first) == [wins, 1 - wins, 0]


@pytest.mark.parametrize(
    ("name", "percentages"),
    [("easy", [77, 15, 8]), ("medium", [24, 51, 24]), ("hard", [10, 38, 52])],
)
def test_a_player_who_wins_and_blocks_can_beat_the_lower_levels(name, percentages):
    both = zip(*(chances(level("medium"), level(name), first) for first in "XO"), strict=True)
    assert [round(50 * sum(pair)) for pair in both] == percentages


@pytest.mark.parametrize("rules", games.SOLVED)
def test_a_level_sees_so_many_plies_and_no_further(rules, sweep):
    for position in games.some_unfinished(rules, sweep, 200):
        values = games.cached_values(position)
        for name, sight in [("easy", 1), ("medium", 2), ("hard", 5)]:
            seen = {m: v if v.plies and v.plies <= sight else naive.DRAW for m, v in values.items()}
            assert level(name)(position) == naive.best(seen)


@pytest.mark.parametrize("rules", games.SOLVED)
def test_perfect_plays_only_best_moves_and_sets_traps(rules, sweep):
    def losing_replies(position, move):
        replies = games.cached_values(position.play(move)).values()
        return [reply.result for reply in replies].count("loss")

    for position in games.some_unfinished(rules, sweep, 200):
        best, chosen = naive.best(games.cached_values(position)), level("perfect")(position)
        assert set() < set(chosen) <= set(best)
        if rules != "classic":
            traps = {move: losing_replies(position, move) for move in best}
            assert chosen == [move for move in best if traps[move] == max(traps.values())]


@pytest.mark.parametrize("name", LEVELS)
def test_it_varies_and_a_seed_repeats_it(name):
    def openings():
        rng = random.Random(7)
        return [choose_move(Position(), name, rng) for _ in range(60)]

    assert openings() == openings()
    assert set(openings()) == set(level(name)(Position())) >= {"a1", "c1", "a3", "c3"}


def test_an_unknown_level_lists_the_known_ones():
    with pytest.raises(ValueError, match="easy, medium, hard, perfect"):
        choose_move(Position(), "brutal")


@pytest.mark.parametrize("rules", ["classic", "misere"])
@pytest.mark.parametrize("name", LEVELS)
def test_the_api_chooses_among_the_same_moves_as_plain_minimax(rules, name, sweep):
    for line in map(Line, games.some_unfinished(rules, sweep, 200)):
        assert Level(name).shortlist_without_minimax(line) == Level(name).shortlist(line)


def test_a_game_is_played_by_whatever_minimax_scores(monkeypatch):
    monkeypatch.setattr(_minimax, "score_moves", lambda *_: {0: -5, 5: 1000, 8: 999})
    controller = games.controller(mode="watch")
    controller.play_computer()
    assert controller.game.moves == ["c2"]


def test_perfect_does_not_repeat_into_a_draw_while_it_can_still_set_traps():
    moves = "c3 b2 a3 b3 b1 c1 c3c2 b2a1 c2c3 a1b2 c3c2 b2a1 c2c3"
    line = games.game(moves, rules="three-pieces")
    best, candidates, *_ = Level("perfect").shortlist(line)
    line.play("a1b2")
    assert line.drawn_by_repetition
    assert "a1b2" in best
    assert "a1b2" not in candidates


@pytest.mark.parametrize("rng", [7, "seed", random.random])
def test_a_wrong_rng_is_named(rng):
    with pytest.raises(TypeError, match=r"rng must be a random\.Random"):
        choose_move(Position(), "easy", rng)
