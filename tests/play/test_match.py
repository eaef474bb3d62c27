from support.games import DRAWN, O_WINS, X_WINS, game, match, played
from tateti import Position
from tateti.play.match import Match, Saved
from tateti.play.settings import Settings
from tateti.play.symbols import Symbol


def test_the_score_runs():
    series = match(first="1")
    for moves in (X_WINS, O_WINS, DRAWN, X_WINS):
        played(series, moves).new_game()
    assert series.score == {"X": 2, "O": 1, "draw": 1}


def test_a_game_counts_once_with_its_last_result():
    series = match(X_WINS)
    series.undo()
    series.redo()
    assert +series.score == {"X": 1}
    series.undo()
    assert +played(series, "c3 c2").score == {"O": 1}


def test_a_reset_clears_one_score_and_never_makes_it_negative():
    series = match(X_WINS, first="1")
    series.change(rules="misere")
    series.new_game()
    played(series, X_WINS).reset_score()
    series.undo()
    assert dict(played(series, "c3 c2").score) == {"X": 1}
    series.change(rules="classic")
    series.new_game()
    assert series.score == {"X": 1}


def test_each_level_has_its_score_and_takes_effect_in_the_next_game():
    series = match("a1 a2 b1 b2", mode="computer", level="easy")
    series.change(level="hard")
    assert played(series, "c1").game.level == "easy"
    assert series.score == {"X": 1}
    series.new_game()
    assert (series.game.level, series.score.total()) == ("hard", 0)


def test_watched_games_and_given_positions_do_not_count():
    assert match(X_WINS, mode="watch").score.total() == 0
    series = match()
    series.open_with(Position("XX./OO./... X"))
    assert played(series, "c1").score.total() == 0


def test_who_starts():
    def starters(first):
        series, turns = match(first=first), ""
        for _ in range(4):
            turns += series.game.start.turn
            series.new_game()
        return turns

    assert [starters(first) for first in ("alternate", "1", "2")] == ["XOXO", "XXXX", "OOOO"]


def test_options_win_for_the_run_and_are_not_saved():
    saves = []
    options = {"level": "easy", "symbols": (Symbol("star"), Symbol("heart"))}
    series = Match(Saved(Settings(level="hard")), options, save=saves.append)
    series.change(theme="dark")
    series.choose_symbol("X", Symbol("red"))
    assert series.settings.level == "easy"
    assert series.settings.symbols == (Symbol("red"), Symbol("heart"))
    expected = Settings(level="hard", theme="dark", symbols=(Symbol("red"), Symbol("o")))
    assert saves[-1].settings == expected


def test_a_game_from_the_options_replaces_the_saved_one_at_its_first_move():
    saves, old = [], game("a1")
    series = Match(Saved(game=old), {"mode": "two-players"}, save=saves.append)
    series.open_with(None)
    series.change(mute=True)
    series.new_game()
    assert saves[-1].game is old
    series.play("b2")
    assert saves[-1].game.moves == ["b2"]


def test_only_an_unfinished_game_can_be_continued():
    saved_games = (None, game(), game("a1"), game(X_WINS))
    offers = [Match(Saved(game=saved), {}).can_continue for saved in saved_games]
    assert offers == [False, False, True, False]
