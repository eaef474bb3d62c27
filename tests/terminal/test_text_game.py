import re

import pytest

from support import games
from support.reviewed import small_searches


@pytest.fixture
def text(tateti):
    def play(lines, *options):
        status, out, err = tateti(
            "text", *options, stdin=lines.replace(" ", "\n").replace("_", " ")
        )
        assert status == 0
        assert err == ""
        return out

    return play


def test_two_players_with_their_symbols_and_the_score(text):
    out = text("1 A2 b1 5 c1 new", "--mode", "two-players", "--symbols", "star", "{")
    assert "Star plays a1.\n" in out
    assert "1  ★  ★  ★\n2  {  {  .\n" in out
    assert "Star wins.\nScore: Star 1, { 0, draws 0." in out
    assert out.endswith("{ to move.\n")


def test_the_computer_replies_repeatably(text):
    out = text("b2", "--seed", "4", "--level", "easy")
    assert out.count("O plays") == 1
    assert out == text("b2", "--seed", "4", "--level", "easy")


@pytest.mark.parametrize("position", ["XX./OO./... X", "XO./OOX/XXO X"])
def test_the_computer_does_not_move_after_the_end(text, position):
    out = text("c1", "--position", position, "--first", "2")
    assert "O plays" not in out
    assert "Type new" in out


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("a1", "already taken"),
        ("0", "not a move or a command"),
        ("\x1b[2J", r"'\x1b[2J' is not"),
        ("a1a2", "do not slide"),
        ("x" * 1001, "longer than"),
        ("redo", "nothing to redo"),
    ],
    ids=range(6),
)
def test_a_wrong_line_gets_its_reason_and_another_try(text, line, reason):
    out = text(f"a1 {line} b2", "--mode", "two-players")
    assert out.index(reason) < out.index("O plays b2")


def test_commands_in_english_or_the_chosen_language(text):
    out = text("PISTA values ayuda b3 hint deshacer redo salir new", "--lang", "es",
               "--mode", "two-players", "--position", "XOX/.O./X..")  # fmt: skip
    expected = ["b3 gana la partida", "a2: Gana en 2", "rehacer:", "Gana O.", "terminó"]
    places = [out.index(part) for part in [*expected, "deshecha", "rehecha"]]
    assert places == sorted(places)
    assert out.count("Nueva partida") == 1


def test_slides_the_barred_centre_and_repetition(text):
    moves = f"5 {games.PLACING} {games.CIRCLE} 14 c3-c2 a2,a1 6>9"
    out = text(moves, "--rules", "three-pieces", "--mode", "two-players")
    assert "may not go in the centre" in out
    assert out.count("X slides from a1 to a2.") == 2
    assert "three times, so the game is drawn.\nDraw.\n" in out


def test_watching_stops_at_the_end_of_the_game(text):
    out = text("undo b2", "--mode", "watch")
    assert out.count(" plays ") == 9
    assert "Score" not in out
    assert out.endswith("Type redo or new.\n")


def test_symbols_that_would_look_alike_become_letters(text):
    assert "1  X  O  .\n" in text("1 2", "--mode", "two-players", "--symbols", ".", "a")


@pytest.mark.parametrize(
    ("typed", "cell"), [("2_2", "b2"), ("2,3", "c2"), ("(3,_1)", "a3"), ("_C1_", "c1"), ("8", "b3")]
)
def test_ways_to_name_a_cell(text, typed, cell):
    assert f"X plays {cell}." in text(typed, "--mode", "two-players")


def test_where_pieces_slide_two_digits_are_a_slide(text):
    out = text(f"{games.PLACING} 1_4", "--mode", "two-players", "--rules", "three-pieces")
    assert "X slides from a1 to a2." in out


@pytest.mark.parametrize("word", ["q", "EXIT", "quit"])
def test_ways_to_leave(text, word):
    assert "plays" not in text(f"{word} b2")


def test_the_board_in_words_on_request_or_on_an_empty_line(text):
    out = text("a1 c2 board  ?", "--mode", "two-players", "--names", "Ana", "{0}")
    rows = "Row 1: Ana, empty, empty.\nRow 2: empty, empty, {0}.\nRow 3: all empty.\nAna to move.\n"
    assert out.count(rows) == 2
    assert "Ana is X.\n{0} is O.\n" in out
    assert "review: " in out


def test_it_says_your_side_and_what_undo_and_redo_crossed(text):
    out = text("b2 undo redo", "--symbols", "heart", "o")
    reply = re.search(r"O plays (..)", out)[1]
    assert "You are ♥." in out
    assert f"Undone.\nThe moves were {reply} (O), b2 (Heart)." in out
    assert f"Redone.\nThe moves were b2 (Heart), {reply} (O)." in out


def test_spanish_counts_the_moves_and_has_two_words_for_the_score(text):
    out = text("b2 undo puntaje marcador", "--lang", "es")
    assert "Jugadas deshechas.\nEran " in out
    assert out.count("Marcador: ") == 2


def test_undo_brings_back_the_game_that_was_left(text):
    out = text("b2 new undo", "--mode", "two-players")
    assert "2  .  X  ." in out.partition("The game that you left is back.")[2]


def test_a_match_has_its_score_and_its_own_ending(text):
    moves = f"{games.X_WINS} new {games.X_WINS} new {games.X_WINS} new score"
    out = text(moves, "--mode", "two-players", "--first-to", "2", "--names", "Ana", "Ben")
    assert "Match, first to 2: Ana 1, Ben 1." in out
    assert out.count("wins the match") == out.count("Ana wins the match, 2 to 1.") == 1
    assert out.endswith("Score: Ana 2, Ben 1, draws 0.\nMatch, first to 2: Ana 0, Ben 0.\n")


def test_after_losses_the_level_below_is_offered(text):
    careless = "b1 a2 c2 b3 a1 c1 a3 c3"
    out = text(f"hard {careless} new {careless} hard", "--first", "1", "--seed", "1")
    assert out.count("'hard' is not a move") == out.count("For a gentler game, type hard.") == 1
    assert out.count("New game: Classic · Hard.") == 1


def test_why_and_review(text):
    out = text("why review b1 why a2 c2 b3 review", "--seed", "1")
    reply = re.search(r"O plays (..)", out)[1]
    assert out.index("has made no move") < out.index("of a finished game") < out.index("X plays")
    assert reply in out.split("X to move.\n")[2].partition("X plays")[0]
    assert re.search(r"You made .*\nMove \d, ..: ", out)


def test_a_guest_that_is_missing_is_named(tateti):
    status, _, err = tateti("text", "--opponent", "missing.py")
    assert status == 1
    assert "Cannot start 'missing.py'. There is no such file." in err


def test_a_guest_that_forfeits_loses_and_counts_in_no_score(text, tmp_path):
    (bot := tmp_path / "stubborn.py").write_text("def move(position):\n    return 'b2'\n")
    out = text("b2 score undo", "--opponent", bot)
    assert "stubborn.py made no legal move, and loses." in out
    assert "X wins." in out
    assert "O plays" not in out
    assert "Score:" not in out
    assert "Undone.\nThe move was b2 (X)." in out


def test_vanishing_says_which_piece_goes(text):
    out = text(f"{games.PLACING} a1 a2", "--rules", "vanishing", "--mode", "two-players")
    assert "X to move.\nThe piece on a1 goes next.\nO's oldest piece is on b1.\n" in out
    assert "The piece on a1 goes only after" in out
    assert re.findall(r"(.*)\nThe piece on (..) vanishes", out) == [("X plays a2.", "a1")]
    assert "1  .  O  X\n2  X  .  .\n" in out.partition("X plays a2.")[2]


def test_ultimate_takes_cells_and_digits(text):
    out = text("5 3 5 a1 d6 77 board", "--rules", "ultimate", "--mode", "two-players")
    assert re.findall(r"plays (..)", out) == ["f4", "h2", "d6", "a9"]
    assert "sent you to board 5" in out
    assert "4 |       | . . X |       |\n5 |       | . . . |       |\n" in out
    assert "Row 2: h2 O.\nRow 3: all empty.\n" in out


def test_ultimate_names_won_boards_and_refuses_a_closed_one(text):
    out = text("51 5 2 5 3 5 5", "--rules", "ultimate", "--mode", "two-players")
    assert "X has won board 5." in out
    assert out.endswith("Play in any open board.\nThat board has been won. Choose an open one.\n")


def test_ultimate_in_words_begins_with_the_board_to_play_in_and_the_nine_results(text):
    out = text("51 5 2 5 3 5 41 board", "--rules", "ultimate", "--mode", "two-players")
    assert (
        "Board 1, from a1 to c3:\nRow 1: all empty.\nRow 2: empty, O, empty.\nRow 3: all empty.\n"
        "Boards 1 to 3: open, open, open.\nBoards 4 to 6: open, X, open.\n"
        "Boards 7 to 9: open, open, open.\nThe whole grid:\n"
    ) in out


def test_ultimate_hints_and_values_are_estimates(text):
    with small_searches():
        out = text("e5 hint values", "--rules", "ultimate", "--mode", "two-players")
    values = re.findall(r"^(..): About \d+%$", out, re.MULTILINE)
    assert sorted(values) == ["d4", "d5", "d6", "e4", "e6", "f4", "f5", "f6"]
    assert re.search(rf"{values[0]}\b.* Chances for O with {values[0]}: about", out)


def test_wide_symbols_keep_the_columns_straight(text):
    out = text("1 2", "--mode", "two-players", "--symbols", "🇦🇷", "o")
    assert "   a   b   c\n1  🇦🇷  O   .\n" in out
