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
from tateti.players.base import History
from tateti.players.levels import BUDGETS, HORIZONS, LEVELS, Budget, Level
from tateti.text.language import Translator, load_language, shipped_languages


def told(game, number=None, translate=None):
    why = explain_move(game, number or last_computer_move(game))
    on_the_board, *how_it_chose = why_lines(Voice(translate or load_language("en")), why)
    return " ".join(how_it_chose or [on_the_board])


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
    others = [seen[m][0] for m in seen if m not in best]
    claims = {
        "only_best": best == [move],
        "tie": 1 < len(best) < len(seen),
        "all_equal": not others,
        "others_lose": set(others) == {"loss"} and seen[move][0] != "loss",
        "all_lose": seen[move][0] == "loss" and not others,
        "all_lose_later": seen[move][0] == "loss" and bool(others),
        "random": len(best) > 1 and trappiest == best,
        "trap": len(best) > 1 and trappiest == [move],
        "traps": 1 < len(trappiest) < len(best),
        "beyond_loss": unseen_loss and top != "loss",
        "beyond_all_lose": unseen_loss and top == "loss",
        "beyond_win": results[move] == "draw" and top == "win",
    }
    expected = {key for key, holds in claims.items() if holds} if len(true) > 1 else set()
    assert set(given) - {"list", "reach_one", "reach_many"} == expected, (position, level, move)
    for key in expected & {"beyond_loss", "beyond_win"}:
        assert given[key]["better"] in naive.best(true)
    for key, moves in [("tie", best), ("traps", trappiest)]:
        assert key not in given or given[key]["moves"].replace(" and", ",").split(", ") == moves
    return expected


@pytest.mark.parametrize("rules", ["classic", "misere", "three-pieces"])
def test_each_reason_is_given_exactly_when_it_is_true(rules):
    rng, given = random.Random(0), Counter()
    for position in rng.sample(games.unfinished(rules), 150):
        for level in LEVELS:
            move = rng.choice(Level(level).shortlist(History.of(position)).candidates)
            given.update(check_claims(position, level, move))
    assert {"only_best", "tie", "random", "trap", "all_lose", "beyond_loss", "beyond_win"} < set(
        given
    )


def test_perfect_answers_an_edge_with_the_best_trap():
    game = games.game("b1", mode="computer")
    move = Level("perfect").shortlist(game.history).candidates[0]
    why = explain_move(games.played(game, move), 2)
    assert str(why.position) == ".X./.../... O"
    assert why.move == move
    assert why.reason == "traps"
    assert told(game).startswith("a1, c1, b2 and b3 tie for best: 0 (draw). Anything else loses.")


def test_easy_fails_to_block_because_the_loss_lay_beyond_its_one_ply():
    assert told(games.game("a1 b2 b1 a3", mode="computer", level="easy")) == (
        "Easy looks no further than its own move. "
        "All 6 moves came out the same: 0 (no forced win or loss in sight). "
        "Easy picked a3 at random from the tied moves. "
        "In fact a3 is a mistake (loss in 1), but the loss lay beyond its horizon. "
        "Best was c1 (draw)."
    )


def test_a_move_that_the_level_would_not_make_is_not_given_its_reasons():
    text = told(games.game("a1 b1", mode="computer"))
    assert text.startswith("Perfect would not play b1 here.")
    assert text.endswith("b2 (draw) was better than b1 (loss in 3).")


@pytest.mark.parametrize("code", shipped_languages())
def test_a_guest_keeps_its_own_reasons_and_its_name_stays_text(code):
    game = Game(SavedGame("computer", "easy", Position(), ("a1", "b2"), 2), Guest())
    translate = Keys(code)
    assert told(game, translate=translate).startswith("{mine}.py ")
    assert set(translate.given) == {"guest", "was_best"}


def test_the_values_count_the_games_repetitions():
    moves = "c3 b2 a3 b3 b1 c1 c3c2 b2a1 c2c3 a1b2 c3c2 b2a1 c2c3 a1b2"
    game = games.game(moves, rules="three-pieces", mode="computer")
    assert explain_move(game, 14).reason == "not_its_move"
    assert explain_move(game, 10).values == games.cached_values(game.positions[9])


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
        shortlist, total = Level(level).shortlist(game.history), len(game.position.legal_moves)
        game.play(move := rng.choice(shortlist.candidates))
        translate, played, count = Keys("en"), shortlist.estimates[move], len(shortlist.candidates)
        text, given = told(game, translate=translate), translate.given
        if total == 1:
            assert not given
            continue
        if game.outcome and game.outcome.winner:
            assert text == f"{move} wins the game."
            continue
        (choice,) = {"rated_best", "rated_equal", "good_enough", "any_move"} & set(given)
        assert (choice == "rated_best") == (count == 1)
        assert choice != "any_move" or count == total
        assert choice not in ("rated_best", "rated_equal") or move in shortlist.best
        assert ("%" in given[choice]["worth"]) == (played.proven is None)
        assert not re.search(r"\b(0|100)%", text)
        assert given["depth"]["depth"] == played.depth
        assert "others" not in given or len(shortlist.estimates) == total


def test_under_ultimate_a_guests_move_gets_only_an_estimate(small_budgets):
    start = Position(rules="ultimate")
    game = Game(SavedGame("computer", "easy", start, ("e5", "d4"), 2), Guest())
    assert re.search(r"why it played d4. A quick look rates d4 as: about \d+%", told(game))


@pytest.mark.parametrize("level", ["easy", "hard"])
def test_under_ultimate_a_reason_favours_the_move_that_was_rated_higher(level, small_budgets):
    game, rng = games.game("e5", None, "ultimate", "watch", level), random.Random(3)
    explained, voice = 0, Voice(load_language("en"))
    while not game.outcome:
        game.play(rng.choice(Level(level).shortlist(game.history).candidates))
        why = explain_move(game, game.played)
        reason, lines = why.on_the_board, why_lines(voice, why)
        assert lines[0] == reason.describe(voice)
        if reason.phrases[0].key == "reason.does" and not IS_GOOD[reason.theme]:
            assert why.estimates[why.move].chance < max(e.chance for e in why.estimates.values())
        explained += "It visited" in lines[-1]
    assert explained > 5


def step_move(position, step, seed):
    """Return the explanation of a step's move, its shortlist, and the entries that were used."""
    game = Game(SavedGame("watch", str(step), position, seed=seed))
    shortlist = game.seats[position.turn].player.shortlist(game.history)
    game.play(shortlist.candidates[0])
    why, translate = explain_move(game, 1), Keys("en")
    why_lines(Voice(translate), why)
    return why, shortlist, translate.given


@pytest.mark.parametrize("rules", ["classic", "three-pieces"])
def test_a_step_says_what_it_overlooked_and_blames_its_horizon_only_when_that_is_true(rules, sweep):
    used = set()
    for seed, position in enumerate(sweep(games.unfinished(rules), 300)):
        why, shortlist, given = step_move(position, step=1 + seed % 11, seed=seed)
        true = naive.values(games.state_of(position), rules)
        used |= set(given)
        if not shortlist.overlooked:
            continue
        assert not {"only_best", "tie", "all_equal", "others_lose", "all_lose"} & set(given)
        assert ("noticed_one" in given) == (len(shortlist.overlooked) == len(true) - 1)
        if "noticed" in given:
            named = re.split(", | and ", given["noticed"]["moves"])
            assert set(named) == set(true) - set(shortlist.overlooked)
        if "overlooked_best" in given:
            better = given["overlooked_best"]["better"]
            assert better in shortlist.overlooked
            assert better in naive.best(true)
            assert true[better][0] != true[why.move][0]
        if "beyond_win" in given:
            assert true[given["beyond_win"]["better"]][1] > 2
        if "beyond_loss" in given:
            assert true[why.move][1] > 2
    assert {"noticed", "noticed_one", "best_noticed", "tie_noticed", "overlooked_best"} < used


def test_under_ultimate_a_low_step_says_how_little_it_saw(small_budgets):
    used = set()
    for seed, state in enumerate(games.ultimate_games()[0][:40]):
        position = Position(naive_ultimate.text_of(state), rules="ultimate")
        why, shortlist, given = step_move(position, step=2 + seed % 10, seed=seed)
        used |= set(given)
        if "noticed_some" in given:
            assert given["noticed_some"]["count"] == len(shortlist.estimates)
        if "overlooked" in given:
            assert given["overlooked"]["better"] in shortlist.overlooked
        if shortlist.overlooked:
            assert "rated_best" not in given
            assert len(why.ratings) == len(position.legal_moves)
    assert {"noticed_one", "noticed_some", "overlooked", "short_search", "closer_look"} < used


def test_it_can_be_stopped():
    stop = threading.Event()
    stop.set()
    with pytest.raises(StoppedError):
        explain_move(games.game("e5 d4", rules="ultimate", mode="computer"), 2, stop)
