import pytest

from support.games import X_WINS, game
from support.reviewed import blundered_game
from tateti import IllegalMoveError, analyse
from tateti.learn.review import Retry, Review
from tateti.text.language import load_language

ENGLISH = load_language("en")


def retry_of(review):
    review.go_to(min(review.mistakes))
    return Retry(review)


@pytest.mark.parametrize("move", ["b1", "a2", "c2", "b3"])
def test_trying_again_accepts_every_move_that_keeps_the_result(move):
    original = game("c1 a3 a2 b3", "X../.O./..X O")
    retry = retry_of(Review(original).judge())
    retry.guess("a3")
    assert not retry.solved
    with pytest.raises(IllegalMoveError):
        retry.guess("a1")
    retry.guess(move)
    assert retry.solved
    assert retry.reply is None
    assert retry.game.moves == [move]
    assert original.moves == ["c1", "a3", "a2", "b3"]


@pytest.mark.parametrize("move", ["b1", "c1", "a2", "c2", "a3", "b3", "c3"])
def test_a_wrong_move_is_shown_with_a_reply_that_does_beat_it(move):
    retry = retry_of(Review(game(X_WINS)).judge())
    retry.guess(move)
    assert retry.game.moves == ["a1", move, retry.reply]
    assert analyse(retry.puzzle.play(move))[retry.reply].result == "win"
    assert retry.comment(ENGLISH) == f"That move loses. The reply {retry.reply} beats it."


def test_a_wrong_move_that_ends_the_game_has_no_reply():
    retry = retry_of(Review(game("c1", "XX./OO./... X", "misere")).judge())
    retry.guess("c1")
    assert retry.reply is None
    assert retry.comment(ENGLISH) == "That move loses."


def test_a_side_that_was_always_lost_is_asked_to_resist_longest():
    retry = retry_of(Review(game("a3 c3", "XO./.X./... O")).judge())
    assert retry.comment(ENGLISH) == "Every move loses. Find one that resists longest."
    retry.guess("c1")
    assert retry.comment(ENGLISH) == "That move loses sooner than it must."
    retry.guess("c3")
    assert retry.comment(ENGLISH) == "Yes! No move resists longer."


def test_in_ultimate_it_goes_by_the_estimates():
    retry = retry_of(blundered_game()[1])
    retry.guess(retry.mistake.move)
    assert "seems to be a better one" in retry.comment(ENGLISH)
    assert retry.game.last_move == retry.reply
    retry.guess(retry.mistake.better_moves[0])
    assert retry.comment(ENGLISH) == "Yes! That move looks as good as any."
