import pytest

from support import games, naive
from support.reviewed import random_ultimate, small_searches
from tateti import Position
from tateti.game.line import Line
from tateti.learn.hints import find_hint
from tateti.learn.voice import Voice
from tateti.text.language import load_language

ENGLISH = Voice(load_language("en"))


@pytest.mark.parametrize(
    ("text", "move", "sentence"),
    [
        ("XOX/.O./X.. O", "b3", "This move wins the game."),
        ("XO./.X./... O", "c3", "This move blocks the line that X was about to make."),
        ("XO./O../XO. X", "b2", "This move makes two threats at once, and O cannot stop both."),
        ("XO./.../... X", "a2", "This move wins in 3, whatever O does."),
        ("X../.O./..X O", "b1", "This move makes two in a row, and holds the draw."),
        ("X.X/.O./O.X O", "b1", "Every move loses to best play, and this move resists longest."),
    ],
)
def test_a_hint_says_what_its_move_does(text, move, sentence):
    hint = find_hint(Line(Position(text)))
    assert (hint.move, hint.describe(ENGLISH)) == (move, sentence)


def test_a_lost_side_is_shown_the_draw_by_repetition():
    game = games.game("a2a1 c1c2 a1a2", "..O/XX./XOO X", "three-pieces")
    assert find_hint(game).rating.proven == "loss"
    games.played(game, "c2c1 a2a1 c1c2 a1a2")
    assert find_hint(game).move == "c2c1"
    assert find_hint(game).rating.proven == "draw"


@pytest.mark.parametrize("rules", games.SOLVED)
def test_every_hint_is_a_best_move(rules, sweep):
    for state in sweep(naive.valid_states(rules), 150):
        if not naive.outcome(state, rules):
            hint = find_hint(Line(Position(naive.text_of(state), rules=rules)))
            assert hint.move in naive.best(naive.values(state, rules))


@small_searches()
def test_ultimates_hint_gives_its_chances_until_it_is_proven():
    game = random_ultimate()
    for played in range(0, len(game.moves), 3):
        game.go_to(played)
        hint = find_hint(game)
        assert ("%" in hint.describe(ENGLISH)) == (hint.rating.proven is None)
    game.go_to(len(game.moves) - 1)
    assert find_hint(game).describe(ENGLISH) == "This move wins the game."
