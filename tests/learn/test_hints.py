import pytest

from support import games, naive
from support.reviewed import random_ultimate, small_searches
from tateti import Position
from tateti.game.game import Game, SavedGame
from tateti.learn.hints import find_hint
from tateti.learn.reasons import IS_GOOD
from tateti.text.language import load_language, shipped_languages


@pytest.mark.parametrize(
    ("text", "move", "reason"),
    [
        ("XOX/.O./X.. O", "b3", "wins_now"),
        ("XO./.X./... O", "c3", "blocks"),
        ("XO./O../XO. X", "b2", "fork"),
        ("XO./.../... X", "a2", "wins"),
        ("X../.O./..X O", "b1", "draws"),
        ("XO./.../... O", "a2", "draws"),
        ("X.X/.O./O.X O", "b1", "resists"),
    ],
)
def test_each_reason(text, move, reason):
    hint = find_hint(games.game(start=text))
    assert hint.move == move
    assert hint.reason == reason


def test_a_lost_side_is_shown_the_draw_by_repetition():
    game = games.game("a2a1 c1c2 a1a2", "..O/XX./XOO X", "three-pieces")
    assert find_hint(game).rating.proven == "loss"
    games.played(game, "c2c1 a2a1 c1c2 a1a2")
    assert find_hint(game).move == "c2c1"
    assert find_hint(game).rating.proven == "draw"


@pytest.mark.parametrize("rules", games.SOLVED)
def test_every_hint_is_best_and_its_reason_true(rules, sweep):
    def winning_cells(state, player):
        moves = naive.successors((state[0], player, *state[2:]), rules).items()
        return {m[-2:] for m, after in moves if (naive.outcome(after, rules) or [0])[0] == player}

    for state in sweep(naive.valid_states(rules), 600):
        if naive.outcome(state, rules):
            continue
        position = Position(naive.text_of(state), rules=rules)
        hint = find_hint(Game(SavedGame("two-players", "perfect", position)))
        move, rating, reason = hint.move, hint.rating, hint.reason
        after = naive.successors(state, rules)[move]
        turn, rival = state[1], after[1]
        assert move in naive.best(games.cached_values(position))
        assert {
            "wins_now": bool(naive.lines_of(after[0], turn)) and rating.proven == "win",
            "fork": len(winning_cells(after, turn)) > 1 and rating.proven == "win",
            "wins": rating.proven == "win",
            "blocks": move[-2:] in winning_cells(state, rival) and not winning_cells(after, rival),
            "draws": rating.proven == "draw",
            "resists": rating.proven == "loss" and len(position.legal_moves) > 1,
            "only_move": len(position.legal_moves) == 1,
        }[reason]


@small_searches()
def test_ultimates_hint_is_an_estimate_until_it_is_proven():
    translate, game = load_language("en"), random_ultimate()
    game.go_to(game.played - 1)
    assert find_hint(game).reason == "wins_now"
    game.go_to(2)
    hint = find_hint(game)
    assert hint.move in game.position.legal_moves
    assert "about" in hint.describe(translate)


@small_searches()
@pytest.mark.parametrize("code", shipped_languages())
def test_ultimates_hint_gives_a_fact_and_then_the_chances_or_else_the_line(code):
    translate, game, kinds = load_language(code), random_ultimate(), set()
    for played in range(len(game.moves)):
        game.go_to(played)
        hint = find_hint(game)
        text = hint.describe(translate, "Ana")
        if hint.board_reasons:
            reason = hint.board_reasons[0]
            assert text.startswith(reason.describe(translate, "Ana"))
            assert hint.move == (reason.move if IS_GOOD[reason.fact.kind] else reason.compared_with)
            kinds.add("fact")
        elif hint.reason == "looks_best":
            assert ", ".join(hint.line[:4]) in text
            kinds.add("line")
        assert ("%" in text) == (hint.reason == "looks_best")
    assert kinds == {"fact", "line"}
