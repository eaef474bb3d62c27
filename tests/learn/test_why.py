import random
import re
import threading
from collections import Counter
from fractions import Fraction
from functools import cache

import pytest

from support import games, naive, naive_ultimate
from tateti import Position
from tateti.errors import StoppedError
from tateti.game.game import Game, SavedGame
from tateti.learn.facts import IS_GOOD
from tateti.learn.voice import Voice
from tateti.learn.why import explain_move, last_computer_move, why_lines
from tateti.line import Line
from tateti.players.levels import BUDGETS, HORIZONS, LEVELS, Budget, Level
from tateti.text.language import Translator, load_language, shipped_languages


def told(game, number=None, translate=None):
    why = explain_move(game, number or last_computer_move(game))
    return why_lines(Voice(translate or load_language("en")), why)[1]


class Guest:
    name = "{mine}.py"


class Keys(Translator):
    """A translator that notes which entries of [why] were used, and with what details."""

    def __init__(self, code):
        super().__init__(code)
        self.given = {}

    def __call__(self, key, /, **details):
        if key.startswith("why."):
            self.given[key.removeprefix("why.")] = details
        return super().__call__(key, **details)


@cache
def chance_against_random(state):
    """Return how often the side that just moved beats a random mover, by best moves alone."""
    if end := naive.outcome(state, "classic"):
        return Fraction(end[0] is not None)
    chances = []
    for reply in naive.successors(state, "classic").values():
        afters, best = naive.successors(reply, "classic"), naive.values(reply, "classic")
        chances.append(
            max(chance_against_random(afters[m]) for m in naive.best(best)) if best else 0
        )
    return Fraction(sum(chances), len(chances))


def traps(state, rules):
    if rules == "classic":
        return chance_against_random(state)
    return sum(result == "loss" for result, _ in naive.values(state, rules).values())


def check_claims(position, level, move):
    state, rules, translate = games.state_of(position), position.rules, Keys("en")
    told(Game(SavedGame("watch", level, position, (move,), 1)), translate=translate)
    given, true, horizon = translate.given, naive.values(state, rules), HORIZONS[level] or 99
    seen = {m: naive.DRAW if (value[1] or 0) > horizon else value for m, value in true.items()}
    best, results = naive.best(seen), {m: value[0] for m, value in true.items()}
    top = results[naive.best(true)[0]]
    unseen_loss = results[move] == "loss" and true[move][1] > horizon
    appeal = {m: traps(naive.successors(state, rules)[m], rules) for m in best if horizon == 99}
    trappiest = [m for m in best if not appeal or appeal[m] == max(appeal.values())]
    claims = {
        "none_better": len(true) == 1,
        "only_best": best == [move] and len(true) > 1,
        "random": len(best) > 1 and trappiest == best,
        "traps": len(trappiest) < len(best) and move in trappiest,
        "beyond_loss": unseen_loss and top != "loss",
        "beyond_win": results[move] == "draw" and top == "win",
    }
    expected = {key for key, holds in claims.items() if holds}
    assert set(given) - {"reach_one", "reach_many"} == expected, (position, level, move)
    for key in expected & {"beyond_loss", "beyond_win"}:
        assert given[key]["better"].split()[0] in naive.best(true)
    for key in expected & {"random", "traps"}:
        assert given[key]["moves"].split(", ") == best
    return expected


@pytest.mark.parametrize("rules", ["classic", "misere", "three-pieces"])
def test_each_reason_is_given_exactly_when_it_is_true(rules, sweep):
    rng, given = random.Random(0), Counter()
    for position in games.some_unfinished(rules, sweep, 50):
        for level in LEVELS:
            move = rng.choice(Level(level).shortlist(Line(position)).candidates)
            given.update(check_claims(position, level, move))
    assert {"only_best", "random", "traps", "beyond_loss", "beyond_win"} <= set(given)


def test_perfect_answers_an_edge_with_the_best_trap():
    game = games.game("b1", mode="computer")
    move = Level("perfect").shortlist(game).candidates[0]
    why = explain_move(games.played(game, move), 2)
    assert str(why.position) == ".X./.../... O"
    assert why.move == move
    assert told(game).startswith("These moves tied for best: a1, c1, b2, b3. None of them gives")


def test_easy_fails_to_block_because_the_loss_lay_beyond_its_one_ply():
    assert told(games.game("a1 b2 b1 a3", mode="computer", level="easy")) == (
        "This level looks no further than its own move. "
        "These moves tied for best: c1, a2, c2, a3, b3, c3. "
        "The computer picked a3 from them at random. "
        "In fact c1 (draw) was better, but the loss after a3 lay beyond its horizon."
    )


def test_a_move_that_the_level_would_not_make_is_not_given_its_reasons():
    text = told(games.game("a1 b1", mode="computer"))
    assert text.startswith("This level would not play b1 here.")
    assert text.endswith("In fact b2 (draw) was better.")


@pytest.mark.parametrize("code", shipped_languages())
def test_a_guest_keeps_its_own_reasons_and_its_name_stays_text(code):
    game = Game(SavedGame("computer", "easy", Position(), ("a1", "b2"), 2), Guest())
    translate = Keys(code)
    assert told(game, translate=translate).startswith("{mine}.py ")
    assert set(translate.given) == {"guest"}


def test_the_values_count_the_games_repetitions():
    moves = f"{games.PLACING} {games.CIRCLE} {games.CIRCLE}"
    game = games.game(moves, rules="three-pieces", mode="watch")
    ratings, line = explain_move(game, 14).ratings.values(), game.copy()
    line.go_to(13)
    values = {rating.move: (rating.proven, rating.depth or None) for rating in ratings}
    assert values == line.values() != games.cached_values(line.position)


def test_the_last_computer_move_is_one_that_stands():
    game = games.game("a1 b2 c3 b1 b3", mode="computer")
    assert last_computer_move(game) == 4
    game.go_to(1)
    assert last_computer_move(game) is None
    assert last_computer_move(games.game("a1 b2")) is None
    assert last_computer_move(games.game("a1", mode="watch")) == 1
    with pytest.raises(ValueError, match="person"):
        explain_move(game, 1)


@pytest.fixture
def small_budgets(monkeypatch):
    monkeypatch.setitem(BUDGETS, "perfect", Budget(3000, 0))
    monkeypatch.setattr("tateti.players.ratings.QUICK_NODES", 300)


@pytest.mark.parametrize("level", LEVELS)
def test_under_ultimate_each_claim_is_the_levels_own_and_only_a_proof_is_sure(level, small_budgets):
    game, rng = games.game("e5", None, "ultimate", "watch", level), random.Random(2)
    while not game.outcome:
        shortlist, total = Level(level).shortlist(game), len(game.position.legal_moves)
        game.play(move := rng.choice(shortlist.candidates))
        translate, played, count = Keys("en"), shortlist.estimates[move], len(shortlist.candidates)
        why = explain_move(game, game.played)
        text, given = why_lines(Voice(translate), why)[1], translate.given
        if why.reason.phrases[0].key == "reason.does" and not IS_GOOD[why.reason.theme]:
            assert why.ratings[move].chance < max(one.chance for one in why.ratings.values())
        (choice,) = {"none_better", "random", "good_enough"} & set(given)
        assert (choice == "none_better") == (count == 1)
        assert choice == "good_enough" or move in shortlist.best
        assert not re.search(r"\b(0|100)%", text)
        assert given["depth"]["depth"] == played.depth
        assert ("others" in given) == (total > 1)
        assert not (played.proven and total > 1) or "%" not in given["others"]["worth"]


def test_under_ultimate_a_guests_move_gets_only_an_estimate(small_budgets):
    start = Position(rules="ultimate")
    game = Game(SavedGame("computer", "easy", start, ("e5", "d4"), 2), Guest())
    assert re.search(r"why it played d4. Estimate: d4 \(about \d+%", told(game))


def step_move(position, step, seed):
    """Return the explanation of a step's move, its shortlist, and the entries that were used."""
    game = Game(SavedGame("watch", str(step), position, seed=seed))
    shortlist = game.seats[position.turn].player.shortlist(game)
    game.play(shortlist.candidates[0])
    why, translate = explain_move(game, 1), Keys("en")
    why_lines(Voice(translate), why)
    return why, shortlist, translate.given


@pytest.mark.parametrize("rules", ["classic", "three-pieces"])
def test_a_step_says_what_it_overlooked_and_blames_its_horizon_only_when_that_is_true(rules, sweep):
    used = set()
    for seed, position in enumerate(games.some_unfinished(rules, sweep, 100)):
        why, shortlist, given = step_move(position, step=1 + seed % 11, seed=seed)
        true = naive.values(games.state_of(position), rules)
        used |= set(given)
        assert ("overlooked" in given) == bool(shortlist.overlooked)
        if shortlist.overlooked:
            assert given["overlooked"]["moves"].split(", ") == list(shortlist.overlooked)
        for key in {"missed", "beyond_win", "beyond_loss"} & set(given):
            better = given[key]["better"].split()[0]
            assert better in naive.best(true)
            assert true[better][0] != true[why.move][0]
            assert (better in shortlist.overlooked) == (key == "missed")
            assert key == "missed" or true[better if "win" in key else why.move][1] > why.horizon
    assert {"overlooked", "missed", "only_best", "random"} < used


def test_under_ultimate_a_low_step_says_what_it_overlooked_and_its_loss_is_not_excused(
    small_budgets,
):
    overlooking = 0
    for seed, state in enumerate(games.ultimate_games()[0][-40:-1]):
        position = Position(naive_ultimate.text_of(state), rules="ultimate")
        why, shortlist, given = step_move(position, step=2 + seed % 10, seed=seed)
        assert set(why.ratings) == set(position.legal_moves)
        if why.reason.phrases[0].key == "good.worth_a_try":
            assert {rating.proven for rating in why.ratings.values()} == {"loss"}
        if shortlist.overlooked:
            assert given["overlooked"]["moves"].startswith(shortlist.overlooked[0])
            assert len(given["overlooked"]["moves"]) < 60
            overlooking += 1
    assert overlooking > 5


def test_a_move_of_an_edited_search_is_not_blamed_on_the_horizon(monkeypatch):
    monkeypatch.setattr("tateti._minimax.score_moves", lambda *_: {2: -1, 6: 1})
    text = told(games.game("a1 b2 b1 a3", mode="computer", level="hard"))
    assert text.endswith("In fact c1 (draw) was better.")


def test_it_can_be_stopped():
    stop = threading.Event()
    stop.set()
    with pytest.raises(StoppedError):
        explain_move(games.game("e5 d4", rules="ultimate", mode="computer"), 2, stop)
