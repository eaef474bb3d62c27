import pytest

from support.games import CIRCLE, DRAWN, PLACING, X_WINS, game
from tateti import IllegalMoveError
from tateti.learn.review import Retry, Review


def test_a_flawless_game_has_no_mistakes_and_opens_at_its_end():
    review = Review(game(DRAWN))
    assert (review.mistakes, review.game.played) == ({}, 9)


def test_only_a_worse_result_is_a_mistake_and_only_a_persons():
    assert {n: m[:2] for n, m in Review(game(X_WINS)).mistakes.items()} == {2: ("draw", "loss")}
    assert Review(game(X_WINS, mode="computer")).mistakes == {}
    assert Review(game(X_WINS, mode="watch")).mistakes == {}
    assert Review(game("a2 c2 b3", "XOX/.O./X.. O")).mistakes == {}  # a slower win is still a win


@pytest.mark.parametrize("move", ["b1", "a2", "c2", "b3"])
def test_trying_again_accepts_every_move_that_keeps_the_result(move):
    original = game("c1 a3 a2 b3", "X../.O./..X O")
    retry = Retry(Review(original))
    retry.guess("a3")
    assert (retry.solved, retry.wrong_result, retry.game.played) == (False, "loss", 0)
    with pytest.raises(IllegalMoveError):
        retry.guess("a1")
    retry.guess(move)
    assert retry.solved
    assert original.moves == ["c1", "a3", "a2", "b3"]


def test_a_third_repetition_is_a_draw():
    mistakes = Review(game(f"{PLACING} {CIRCLE} {CIRCLE}", rules="three-pieces")).mistakes
    assert (mistakes[10].got, mistakes[14].got) == ("loss", "draw")  # the same slide both times
