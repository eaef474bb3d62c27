import threading

import pytest

from support.games import CIRCLE, DRAWN, PLACING, X_WINS, game
from support.reviewed import blundered_game
from tateti.errors import StoppedError
from tateti.game.settings import Settings
from tateti.learn.review import MOST_SWINGS, SWING, Review, review_lines
from tateti.players.ratings import RatedMove
from tateti.text.language import load_language

ENGLISH = load_language("en")
NAMED = Settings(names=("Ana", "Ben"))


def lines(played, settings=NAMED):
    return review_lines(ENGLISH, settings, Review(played).judge())


def test_a_flawless_game_has_no_mistakes_and_opens_at_its_end():
    review = Review(game(DRAWN)).judge()
    assert (review.mistakes, review.opening_move, review.chances) == ({}, 9, [0.5] * 10)
    assert lines(game(DRAWN)) == ["No mistakes: every move kept the best result there was."]


def test_only_a_worse_result_is_a_mistake():
    review = Review(game(X_WINS)).judge()
    assert {n: (m.could_have.proven, m.got.proven) for n, m in review.mistakes.items()} == {
        2: ("draw", "loss")
    }
    assert (review.opening_move, review.chances) == (2, [0.5, 0.5, 1, 1, 1, 1])
    slower_win = game("a2 c2 b3", "XOX/.O./X.. O")
    assert Review(slower_win).judge().mistakes == {}


def test_friends_are_called_by_their_names():
    assert lines(game(X_WINS)) == [
        "Ben made one mistake.",
        "Move 2: a2 was a mistake. Ben had a safe draw, and now Ana can force a win. Better: b2.",
    ]


def test_the_computers_mistake_is_marked_and_not_laid_on_a_person():
    summary, mistake = lines(game(X_WINS, mode="computer"))
    assert summary == "None of your moves was a mistake. O made one mistake."
    assert "O had a safe draw, and now Ana can" in mistake
    assert Review(game(X_WINS, mode="computer")).judge().opening_move == 5
    assert lines(game(X_WINS, mode="watch"))[0] == "O made one mistake."
    assert lines(game("a1 b2 c3 b1 a2 b3", mode="computer"))[0] == "You made one mistake."


def test_a_third_repetition_is_a_draw():
    review = Review(game(f"{PLACING} {CIRCLE} {CIRCLE}", rules="three-pieces")).judge()
    same_slide = review.mistakes[10], review.mistakes[14]
    assert [mistake.got.proven for mistake in same_slide] == ["loss", "draw"]


def test_judging_reports_its_progress_and_stops_when_told():
    review = Review(game(DRAWN))

    class AfterFour(threading.Event):
        def is_set(self):
            return review.judged == 4

    with pytest.raises(StoppedError):
        review.judge(AfterFour())
    assert (review.judged, review.total, review.game.played) == (4, 9, 9)
    assert review.judge().judged == 9


def test_ultimate_marks_the_worst_swings_and_hedges():
    played, review = blundered_game()
    assert len(review.chances) == played.played + 1
    assert review.chances[-1] == {"X": 1, "O": 0, None: 0.5}[played.outcome.winner]
    assert 0 < len(review.mistakes) <= 2 * MOST_SWINGS
    for number, mistake in review.mistakes.items():
        assert mistake.move == played.moves[number - 1] not in mistake.better_moves
        assert mistake.cost >= SWING
    for line, mistake in zip(
        review_lines(ENGLISH, NAMED, review)[1:], review.mistakes.values(), strict=True
    ):
        assert "looks like a mistake" in line
        proofs = [rating.proven for rating in (mistake.could_have, mistake.got)]
        assert line.count("%") == proofs.count(None)
        assert line.count("chances") <= 1


def test_each_sides_optimism_cancels_out_of_the_chances(monkeypatch):
    def hopeful(game, stop, quickly):
        return {m: RatedMove(m, 0.6, None, 1, 1, (m,)) for m in game.position.legal_moves}

    monkeypatch.setattr("tateti.game.game.Game.rate_moves", hopeful)
    review = Review(game("e5 d4 a1 b2", rules="ultimate")).judge()
    assert review.chances[1:] == pytest.approx([0.5] * 4)
