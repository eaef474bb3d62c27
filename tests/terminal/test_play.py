import pytest

from support import games


@pytest.fixture
def text(tateti):
    def play(lines, *options):
        status, out, err = tateti("text", *options, stdin=lines.replace(" ", "\n"))
        assert (status, err) == (0, "")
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
    expected = ["b3: Esta jugada gana ya", "a2: Gana en 2", "rehacer:", "Gana O.", "terminó"]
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
