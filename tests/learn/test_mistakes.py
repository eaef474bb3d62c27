import random
import threading
from dataclasses import replace
from functools import cache
from unittest.mock import patch

import pytest

from support import naive, naive_ultimate
from support.games import CIRCLE, DRAWN, PLACING, SOLVED, X_WINS, game, state_of
from support.reviewed import blundered_game, random_ultimate, small_searches
from tateti import estimate
from tateti.errors import StoppedError
from tateti.learn.mistakes import MOST_SWINGS, SWING, judge_game
from tateti.learn.review_text import mistake_text, review_lines
from tateti.learn.voice import Voice
from tateti.text.language import load_language, shipped_languages

ENGLISH = load_language("en")
FRIENDS = ("Ana", "Ben")

# X loses slowly, with no move that costs as much as SWING.
SLOW_LOSS = (
    "c1 i1 g3 a9 b9 e9 f8 i5 i4 i2 g6 a7 b1 e1 f1 i3 g8 a5 c6 h7 e2 e6 d8 b6 d7 b3 f9 g7 a3 a8 "
    "c5 g5 a4 a2 c4 h5 d5 i7"
)


def lines(finished):
    return review_lines(Voice.of(ENGLISH, finished.seats), finished, judge_game(finished))


def random_game(rules, seed):
    finished, rng = game(rules=rules), random.Random(seed)
    while not finished.outcome:
        finished.play(rng.choice(finished.position.legal_moves))
    return finished


def test_a_flawless_game_has_no_mistakes():
    review = judge_game(game(DRAWN))
    assert review.mistakes == {}
    assert review.chances == [0.5] * 10
    assert review.lost_after is None
    assert lines(game(DRAWN)) == ["No mistakes: every move kept the best result there was."]


def test_a_mistake_has_its_ply_its_side_its_cost_and_its_line():
    review = judge_game(game("a1 b2 b1 c1 a2 a3"))
    (mistake,) = review.mistakes.values()
    assert mistake.ply == 5
    assert mistake.player == "X"
    assert mistake.move == "a2"
    assert mistake.better_moves == ("a3",)
    assert mistake.cost == 0.5
    assert mistake.got.line == ("a2", "a3")


def test_only_a_worse_result_is_a_mistake():
    review = judge_game(game(X_WINS))
    assert list(review.mistakes) == [2]
    assert review.chances == [0.5, 0.5, 1, 1, 1, 1]
    slower_win = game("a2 c2 b3", "XOX/.O./X.. O")
    assert judge_game(slower_win).mistakes == {}


def test_a_side_that_was_lost_from_the_start_is_shown_how_to_hold_out():
    assert lines(game("a3 c3", "XO./.X./... O", names=FRIENDS)) == [
        "Ben made one mistake. Ana had a sure win from the start.",
        "Move 1, a3: Ben didn't block c3, so Ana can win there. "
        "The game was lost already, but another move resists longer. Better: c3.",
    ]


@pytest.mark.parametrize("rules", ["classic", "misere"])
def test_a_solved_game_is_lost_where_the_naive_solver_says(rules, sweep):
    for seed in sweep(range(40), 8):
        finished = random_game(rules, seed)
        review = judge_game(finished)
        winners = []
        for position in finished.positions:
            result, _ = naive.solution(rules).get(state_of(position), naive.DRAW)
            winners.append({"win": position.turn, "loss": naive.OTHER[position.turn]}.get(result))
        if finished.winner:
            assert set(winners[review.lost_after :]) == {finished.winner}
            assert winners[review.lost_after - 1] != finished.winner
            assert review.lost_after in review.mistakes


@pytest.mark.parametrize("rules", SOLVED)
def test_the_line_after_an_exact_mistake_is_best_play(rules):
    mistakes = judge_game(random_game(rules, seed=3)).mistakes.values()
    assert mistakes
    for mistake in mistakes:
        state = naive.successors(state_of(mistake.position), rules)[mistake.move]
        for move in mistake.got.line[1:]:
            assert move in naive.best(naive.values(state, rules))
            state = naive.successors(state, rules)[move]


def test_friends_are_called_by_their_names():
    assert lines(game(X_WINS, names=FRIENDS)) == [
        "Ben made one mistake. After move 2, Ana had a sure win.",
        "Move 2, a2: After a2, Ana can force a win, with moves that lead to two threats at once."
        " Better: b2.",
    ]


def test_the_computers_mistake_is_marked_and_not_laid_on_a_person():
    summary, mistake = lines(game(X_WINS, mode="computer", names=("Ana", "")))
    assert summary.startswith("None of your moves was a mistake. O made one mistake.")
    assert "Ana can force a win" in mistake
    assert lines(game(X_WINS, mode="watch"))[0].startswith("O made one mistake.")
    assert lines(game("a1 b2 c3 b1 a2 b3", mode="computer"))[0].startswith("You made one mistake.")


def test_a_game_that_was_resigned_is_a_lost_game():
    resigned = game("a1 b1 b2")
    resigned.resign("O")
    review = judge_game(resigned)
    assert list(review.mistakes) == [2]
    assert review.lost_after == 2


@pytest.mark.parametrize("rules", ["classic", "ultimate"])
@small_searches()
def test_a_game_resigned_before_any_move_has_nothing_to_show(rules):
    resigned = game(rules=rules)
    resigned.resign("X")
    review = judge_game(resigned)
    assert review.mistakes == {}
    assert review.lost_after is None


def test_a_third_repetition_is_a_draw():
    review = judge_game(game(f"{PLACING} {CIRCLE} {CIRCLE}", rules="three-pieces"))
    assert review.mistakes[10].got.proven == "loss"
    assert review.mistakes[14].got.proven == "draw"  # the same slide, a round later


def test_judging_a_solved_game_stops_when_told():
    stop = threading.Event()
    stop.set()
    with pytest.raises(StoppedError):
        judge_game(game(DRAWN), stop)


@small_searches()
def test_judging_gives_its_first_chances_before_it_is_done_and_stops_when_told():
    stop, shares = threading.Event(), []

    def report(chances, done):
        shares.append(done)
        if len(chances) == 4:
            stop.set()

    with pytest.raises(StoppedError):
        judge_game(random_ultimate(), stop, report)
    assert 0 < shares[0] < shares[-1] < 1


def test_a_missed_block_is_told_as_one_with_its_line():
    lost = game("a1 b2 c3 b1 a3 b3", mode="computer")
    assert lines(lost)[-1] == "Move 5, a3: You didn't block b3, so O can win there. Better: b3."
    assert judge_game(lost).mistakes[5].reason.marks.loops == (("O", ("b1", "b2", "b3")),)


# ---- Ultimate -----------------------------------------------------------------------------------


@cache
def slow_loss():
    with patch("tateti.players.ratings.QUICK_NODES", 10_000):
        return judge_game(game(SLOW_LOSS, rules="ultimate"))


def test_a_slow_loss_shows_the_losers_costliest_moves_and_a_deeper_search_prefers_the_others():
    mistakes = [one for one in slow_loss().mistakes.values() if one.ply != slow_loss().lost_after]
    assert 0 < len(mistakes) <= MOST_SWINGS
    assert {mistake.player for mistake in mistakes} == {"X"}

    def chance_of_o(mistake, move):
        return estimate(mistake.position.play(move), nodes=80_000).chance

    assert sum(chance_of_o(one, one.move) - chance_of_o(one, one.better) for one in mistakes) > 0


def test_one_who_resigns_early_sees_their_costliest_moves_and_no_proof():
    resigned = game(" ".join(SLOW_LOSS.split()[:16]), rules="ultimate")
    resigned.resign("X")
    with patch("tateti.players.ratings.QUICK_NODES", 3_000):
        review = judge_game(resigned)
    assert any(mistake.player == "X" for mistake in review.mistakes.values())
    assert review.lost_after is None
    assert 0 < review.chances[-1] < 0.5


@small_searches()
@pytest.mark.parametrize("rules", ["ultimate", "ultimate-majority"])
def test_the_move_after_which_it_was_provably_lost_has_a_mark_and_a_reason(rules, sweep):
    checked = 0
    for seed in sweep(range(40), 4):
        finished = random_game(rules, seed)
        if not finished.winner:
            continue
        review = judge_game(finished)
        mistake = review.mistakes[review.lost_after]
        assert mistake.player != finished.winner
        assert mistake.got.proven == "loss" != mistake.could_have.proven
        assert not mistake.reason.is_bare
        game(" ".join(mistake.got.line), str(mistake.position), rules)  # it is legal
        for position in finished.positions[review.lost_after :]:
            state = naive_ultimate.state_from(str(position))
            if naive_ultimate.room(state) <= 10:
                result = naive_ultimate.solve(state, by_majority=rules != "ultimate")
                assert result == (1 if position.turn == finished.winner else -1)
                checked += 1
    assert checked > 5


def test_ultimate_marks_up_to_three_more_moves_a_side_and_of_the_winners_only_large_ones():
    finished, review = blundered_game()
    assert len(review.chances) == finished.played + 1
    assert review.chances[-1] == {"X": 1, "O": 0}[finished.winner]
    others = [one for one in review.mistakes.values() if one.ply != review.lost_after]
    for side in "XO":
        assert 0 < sum(one.player == side for one in others) <= MOST_SWINGS
    for number, mistake in review.mistakes.items():
        assert mistake.move == finished.moves[number - 1]
        assert mistake.move not in mistake.better_moves
        assert mistake.cost >= SWING or mistake.player != finished.winner


@pytest.mark.parametrize("code", shipped_languages())
def test_a_mistake_is_told_by_the_board_and_then_by_its_size_and_keeps_the_answer(code):
    voice = Voice(load_language(code))
    for review in (slow_loss(), blundered_game()[1]):
        for mistake in review.mistakes.values():
            text = mistake_text(voice, mistake)
            verdict = voice.translate(f"size.{mistake.size}", move=mistake.move)
            on_the_board, figures = text.split(f" {verdict}: ")
            assert on_the_board == mistake.reason.describe(voice)
            assert mistake.better not in text
            assert figures.count("%") <= [mistake.could_have.proven, mistake.got.proven].count(None)


@pytest.mark.parametrize(("chance", "size"), [(0.46, "slip"), (0.4, "mistake"), (0.2, "blunder")])
def test_a_mistakes_size_follows_its_cost(chance, size):
    real = next(iter(slow_loss().mistakes.values()))
    changed = {real.better: real.could_have._replace(chance=0.5)}
    changed[real.move] = real.got._replace(chance=chance)
    assert replace(real, ratings=changed).size == size


@small_searches()
def test_many_cores_give_the_same_review_as_one():
    reviews = []
    for cores in (1, 4):
        with patch("os.cpu_count", return_value=cores):
            reviews.append(judge_game(random_ultimate()))
    assert reviews[0].mistakes == reviews[1].mistakes
    assert reviews[0].chances == reviews[1].chances
    assert reviews[0].lost_after == reviews[1].lost_after
