import random
import threading
from functools import cache
from unittest.mock import patch

import pytest

from support import naive, naive_ultimate
from support.games import CIRCLE, DRAWN, PLACING, SOLVED, X_WINS, game, played, state_of
from support.reviewed import blundered_game, random_ultimate, small_searches
from tateti import estimate
from tateti.errors import StoppedError
from tateti.game.settings import Settings
from tateti.learn.mistakes import MOST_SWINGS, SWING
from tateti.learn.review import Review, lost_text, mistake_text, review_lines
from tateti.text.language import load_language, shipped_languages

ENGLISH = load_language("en")
FRIENDS = ("Ana", "Ben")

# X loses slowly, with no move that costs as much as SWING.
SLOW_LOSS = (
    "c1 i1 g3 a9 b9 e9 f8 i5 i4 i2 g6 a7 b1 e1 f1 i3 g8 a5 c6 h7 e2 e6 d8 b6 d7 b3 f9 g7 a3 a8 "
    "c5 g5 a4 a2 c4 h5 d5 i7"
)


def lines(finished):
    return review_lines(ENGLISH, Settings(), Review(finished).judge())


def random_game(rules, seed):
    finished, rng = game(rules=rules), random.Random(seed)
    while not finished.outcome:
        finished.play(rng.choice(finished.position.legal_moves))
    return finished


def test_a_flawless_game_has_no_mistakes_and_opens_at_its_end():
    review = Review(game(DRAWN)).judge()
    assert review.mistakes == {}
    assert review.opening_move == 9
    assert review.chances == [0.5] * 10
    assert review.lost_after is None
    assert lines(game(DRAWN)) == ["No mistakes: every move kept the best result there was."]


def test_a_mistake_has_its_ply_its_side_its_cost_and_both_lines():
    review = Review(game("a1 b2 b1 c1 a2 a3")).judge()
    (mistake,) = review.mistakes.values()
    assert mistake.ply == 5
    assert mistake.player == "X"
    assert mistake.move == "a2"
    assert mistake.better_moves == ("a3",)
    assert mistake.cost == 0.5
    assert mistake.line_played == ("a2", "a3")
    assert mistake.line_better[:3] == ("a3", "a2", "c2")


def test_only_a_worse_result_is_a_mistake():
    review = Review(game(X_WINS)).judge()
    assert list(review.mistakes) == [2]
    assert review.opening_move == 2
    assert review.chances == [0.5, 0.5, 1, 1, 1, 1]
    slower_win = game("a2 c2 b3", "XOX/.O./X.. O")
    assert Review(slower_win).judge().mistakes == {}


def test_a_side_that_was_lost_from_the_start_is_shown_how_to_hold_out():
    assert lines(game("a3 c3", "XO./.X./... O", names=FRIENDS)) == [
        "Ben made one mistake. Ana had a sure win from the start.",
        "Move 1: Ben was already lost, but a3 loses in 1, and the best defence in 2. Better: c3.",
    ]


@pytest.mark.parametrize("rules", ["classic", "misere"])
def test_a_solved_game_is_lost_where_the_naive_solver_says(rules):
    for seed in range(40):
        finished = random_game(rules, seed)
        review = Review(finished).judge()
        winners = []
        for position in finished.positions:
            result, _ = naive.solution(rules).get(state_of(position), naive.DRAW)
            winners.append({"win": position.turn, "loss": naive.OTHER[position.turn]}.get(result))
        if review.winner:
            assert set(winners[review.lost_after :]) == {review.winner}
            assert winners[review.lost_after - 1] != review.winner
            assert review.lost_after in review.mistakes


@pytest.mark.parametrize("rules", SOLVED)
def test_an_exact_line_ends_as_its_move_was_rated(rules):
    finished = random_game(rules, seed=3)
    review = Review(finished).judge()
    assert review.mistakes
    for ply, mistake in review.mistakes.items():
        before = " ".join(finished.moves[: ply - 1])
        for rating, line in [
            (mistake.got, mistake.line_played),
            (mistake.could_have, mistake.line_better),
        ]:
            outcome = played(game(before, rules=rules), " ".join(line)).outcome
            winner = {"win": mistake.player, "loss": naive.OTHER[mistake.player]}.get(rating.proven)
            assert line[0] == rating.move
            assert (outcome and outcome.winner) == winner


def test_friends_are_called_by_their_names():
    assert lines(game(X_WINS, names=FRIENDS)) == [
        "Ben made one mistake. After move 2, a2, Ana had a sure win.",
        "Move 2: a2 was a mistake. Ben had a safe draw, and now Ana can force a win. Better: b2.",
    ]


def test_the_computers_mistake_is_marked_and_not_laid_on_a_person():
    summary, mistake = lines(game(X_WINS, mode="computer", names=("Ana", "")))
    assert summary.startswith("None of your moves was a mistake. O made one mistake.")
    assert "O had a safe draw, and now Ana can" in mistake
    assert Review(game(X_WINS, mode="computer")).judge().opening_move == 5
    assert lines(game(X_WINS, mode="watch"))[0].startswith("O made one mistake.")
    assert lines(game("a1 b2 c3 b1 a2 b3", mode="computer"))[0].startswith("You made one mistake.")


def test_a_game_that_was_resigned_is_a_lost_game():
    resigned = game("a1 b1 b2")
    resigned.resign("O")
    review = Review(resigned).judge()
    assert review.winner == "X"
    assert list(review.mistakes) == [2]
    assert review.lost_after == 2


@pytest.mark.parametrize("rules", ["classic", "ultimate"])
@small_searches()
def test_a_game_resigned_before_any_move_has_nothing_to_show(rules):
    resigned = game(rules=rules)
    resigned.resign("X")
    review = Review(resigned).judge()
    assert review.mistakes == {}
    assert review.lost_after is None


def test_a_third_repetition_is_a_draw():
    review = Review(game(f"{PLACING} {CIRCLE} {CIRCLE}", rules="three-pieces")).judge()
    assert review.mistakes[10].got.proven == "loss"
    assert review.mistakes[14].got.proven == "draw"  # the same slide, a round later


@small_searches()
@pytest.mark.parametrize("finished", [lambda: game(DRAWN), random_ultimate])
def test_judging_gives_its_first_chances_before_it_is_done_and_stops_when_told(finished):
    review = Review(finished())

    class AfterFour(threading.Event):
        def is_set(self):
            return len(review.chances) >= 4

    with pytest.raises(StoppedError):
        review.judge(AfterFour())
    assert 0 < review.judged < review.total
    assert review.game.played == review.total
    assert review.judge().judged == review.total


# ---- Ultimate -----------------------------------------------------------------------------------


@cache
def slow_loss():
    with patch("tateti.players.ratings.QUICK_NODES", 30_000):
        return Review(game(SLOW_LOSS, rules="ultimate")).judge()


def test_a_slow_loss_shows_the_losers_three_costliest_moves():
    mistakes = slow_loss().mistakes.values()
    assert [mistake.player for mistake in mistakes] == ["X"] * 3
    assert {13, 15} < set(slow_loss().mistakes)
    for mistake in mistakes:
        better, worse = map(mistake.position.play, (mistake.better_moves[0], mistake.move))
        deeper_cost = estimate(worse, nodes=200_000).chance - estimate(better, nodes=200_000).chance
        assert deeper_cost >= mistake.cost / 2


def test_one_who_resigns_early_sees_their_costliest_moves_and_no_proof():
    resigned = game(" ".join(SLOW_LOSS.split()[:16]), rules="ultimate")
    resigned.resign("X")
    with patch("tateti.players.ratings.QUICK_NODES", 10_000):
        review = Review(resigned).judge()
    assert 15 in review.mistakes
    assert review.lost_after is None
    assert 0 < review.chances[-1] < 0.5


def test_a_slow_loss_shows_where_it_was_provably_lost():
    review = slow_loss()
    position = review.game.positions[review.lost_after]
    assert position.turn == "O"
    assert estimate(position, nodes=200_000).proven == "win"
    assert lost_text(ENGLISH, Settings(), review).endswith("O had a sure win.")


@small_searches()
def test_what_is_called_provably_lost_is_lost_by_brute_force(sweep):
    checked = 0
    for seed in sweep(range(40), 6):
        review = Review(random_game("ultimate", seed)).judge()
        for position in review.game.positions[review.lost_after :] if review.winner else ():
            state = naive_ultimate.state_from(str(position))
            if naive_ultimate.room(state) <= 11:
                assert naive_ultimate.solve(state) == (1 if position.turn == review.winner else -1)
                checked += 1
    assert checked > 5


def test_ultimate_marks_up_to_three_moves_a_side_and_of_the_winners_only_large_ones():
    finished, review = blundered_game()
    assert len(review.chances) == finished.played + 1
    assert review.chances[-1] == {"X": 1, "O": 0}[finished.outcome.winner]
    for side in "XO":
        assert 0 < sum(one.player == side for one in review.mistakes.values()) <= MOST_SWINGS
    for number, mistake in review.mistakes.items():
        assert mistake.move == finished.moves[number - 1]
        assert mistake.move not in mistake.better_moves
        assert mistake.cost >= SWING or mistake.player != review.winner


def test_the_expected_lines_are_legal_and_start_with_their_moves():
    for mistake in slow_loss().mistakes.values():
        assert mistake.line_played[0] == mistake.move
        assert mistake.line_better[0] == mistake.better_moves[0]
        for line in (mistake.line_played, mistake.line_better):
            assert game(" ".join(line), str(mistake.position), "ultimate").played > 4


@pytest.mark.parametrize("code", shipped_languages())
def test_a_mistake_is_told_by_the_board_and_then_by_its_size(code):
    translate = load_language(code)
    for review in (slow_loss(), blundered_game()[1]):
        for mistake in review.mistakes.values():
            text = mistake_text(translate, Settings(), review.game, mistake)
            verdict = translate(f"size.{mistake.size}", move=mistake.move)
            on_the_board, figures = text.split(f" {verdict}: ")
            if mistake.reasons:
                other = naive.OTHER[mistake.player]
                assert on_the_board == mistake.reasons[0].describe(translate, other)
            else:
                assert ", ".join(mistake.line_played[1:5]) in on_the_board
            assert figures.count("%") == [mistake.could_have.proven, mistake.got.proven].count(None)


@pytest.mark.parametrize(("chance", "size"), [(0.46, "slip"), (0.4, "mistake"), (0.2, "blunder")])
def test_a_mistakes_size_follows_its_cost(chance, size):
    real = next(iter(slow_loss().mistakes.values()))
    mistake = real._replace(
        could_have=real.could_have._replace(chance=0.5), got=real.got._replace(chance=chance)
    )
    assert mistake.size == size


@small_searches()
def test_many_cores_give_the_same_review_as_one():
    reviews = []
    for cores in (1, 4):
        with patch("os.cpu_count", return_value=cores):
            reviews.append(Review(random_ultimate()).judge())
    assert reviews[0].mistakes == reviews[1].mistakes
    assert reviews[0].chances == reviews[1].chances
    assert reviews[0].lost_after == reviews[1].lost_after
