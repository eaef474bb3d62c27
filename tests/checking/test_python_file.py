import pytest

from support.bots import failure, refusal, started, written
from tateti import Position
from tateti.checking.source import program as hosted
from tateti.errors import ForfeitError
from tateti.text.language import load_language

# Where X stands says what it does.
MOODY = """
    import os, sys

    def move(position):
        if position["a1"]:
            return 1 // 0
        if position["b1"]:
            return input("Your move: ")
        if position["c1"]:
            sys.exit("enough")
        if position["a2"]:
            print("going down", file=sys.stderr)
            os._exit(3)
        if position["b2"]:
            return "b2"
        if position["c2"]:
            return (0, 0)
        if position["a3"]:
            return move(position)
        print("a1\\n" * 100_000, '{"kind": "answer", "text": "a1"}', "ñ❌", flush=True)
        os.write(1, b"a1\\n")
        return " C3\\n"
"""


@pytest.fixture(scope="module")
def moody(tmp_path_factory):
    with started(written(tmp_path_factory.mktemp("bot") / "moody.py", MOODY)) as bot:
        yield bot


@pytest.mark.parametrize(
    ("cell", "told"),
    [
        ("a1", ["ZeroDivisionError", "In moody.py, line 5: return 1 // 0"]),
        ("b1", ["asked for input", "line 7"]),
        ("c1", ["SystemExit: enough", "line 9"]),
        ("a2", ["exit status 3", "going down"]),
        ("b2", ["answered 'b2'", "already taken"]),
        ("c2", ["returned (0, 0)"]),
        ("a3", ["RecursionError", "moody.py"]),
    ],
)
def test_a_failure_is_told_and_the_next_answer_is_good_whatever_it_prints(moody, cell, told):
    message = failure(moody, str(Position().play(cell)))
    assert [part for part in told if part not in message] == []
    assert moody.ask(Position()) == "c3"


def test_a_failure_is_told_in_the_players_language(moody):
    with pytest.raises(ForfeitError) as caught:
        moody.ask(Position().play("b2"))
    told = caught.value.explain(load_language("es"))
    assert told == "El programa respondió 'b2'. La casilla b2 ya está ocupada."


def test_an_endless_loop_is_told_with_its_line(tmp_path):
    source = "def move(position):\n    while True: print('x' * 1000)\n"
    with started(written(tmp_path / "loop.py", source), 0.1) as bot:
        message = failure(bot)
    assert "no answer within 0.1 s. In loop.py, line 2" in message
    assert len(message) < 500


def test_it_gets_the_whole_position_and_may_import_its_neighbours(tmp_path, monkeypatch):
    folder = tmp_path / "trabajo práctico"
    written(folder / "helper.py", "def oldest(p):\n    raise KeyError(f'{p.rules} {p}')\n")
    source = """
        from helper import oldest as move
        if __name__ == "__main__":
            raise SystemExit
    """
    written(folder / "tateti.py", source)
    monkeypatch.chdir(folder)
    with started("tateti.py") as bot:
        message = failure(bot, "XO./.X./..O X a1,b1,b2,c3", "vanishing")
    assert "vanishing XO./.X./..O X a1,b1,b2,c3" in message
    assert "In helper.py, line 2" in message
    assert sorted(path.name for path in folder.iterdir()) == ["helper.py", "tateti.py"]


def test_the_cs50_form_always_sees_a_game_that_x_began(tmp_path):
    source = """
        def move(board, action): ...
        def minimax(board):
            if board[2][2]:
                return (-1, 0) if board[2][2] == "X" else None
            assert board[0] == [None, "X", None], board
            return 2, 1
    """
    with started(written(tmp_path / "cs50.py", source)) as bot:
        assert bot.ask(Position(".X./.../... O")) == "b3"
        assert bot.ask(Position(".O./.../... X")) == "b3"
        assert bot.ask(Position(".O./X../... O")) == "b3"
        assert "returned -1, 0" in failure(bot, ".../.../..X O")
        assert "returned None" in failure(bot, "X../.../..O X")
        assert "only the 3×3 board" in failure(bot, rules="ultimate")


@pytest.mark.parametrize(
    ("source", "told"),
    [
        ("x = 1\ndef move(position)\n", "SyntaxError: expected ':'. In mine.py, line 2"),
        ("import no_such\ndef move(p): ...", "No module named 'no_such'. In mine.py, line 1"),
        ("def play(board, depth): ...\n", "It has: play(board, depth)."),
        ("import sys\nfor line in sys.stdin: ...\n", 'as a command, in quotes: "python mine.py"'),
        ("for never in iter(int, 1): pass\ndef move(p): ...", "within 0.1 s. In mine.py, line 1"),
    ],
)
def test_a_file_that_does_not_load_cannot_start(tmp_path, monkeypatch, source, told):
    if "never" in source:
        monkeypatch.setattr(hosted, "LEAST_TO_LOAD", 0.1)
        monkeypatch.setattr(hosted, "_GRACE", 30)  # for Python to start on a busy machine
    assert told in refusal(written(tmp_path / "mine.py", source), 0.1)
