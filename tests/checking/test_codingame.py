"""Bots that speak CodinGame's protocol play and are checked unchanged."""

import json
import re
from random import Random

import pytest

from support.bots import CASES, EXAMPLES, failure, needs_compiler, refusal, started, written
from tateti import Position
from tateti.background import NEVER_STOP
from tateti.checking.commands import Supervisor
from tateti.line import Line
from tateti.players.engine._network import HAS_AVX2

BOT = EXAMPLES / "codingame_bot.py"
RECORDER = """
with open({heard!r}, "a") as heard:
    while True:
        lines = [input(), input()]
        moves = [input() for _ in range(int(lines[1]))]
        print(*lines, *moves, sep="|", file=heard, flush=True)
        print(max(moves), "good luck", flush=True)
"""
IN_C = r"""
#include <stdio.h>
int main(void)
{
    int row, column, moves;
    while (scanf("%d %d %d", &row, &column, &moves) == 3) {
        while (moves--)
            scanf("%d %d", &row, &column);
        printf("%d %d\n", row, column);
        fflush(stdout);
    }
}
"""


def recorder(folder):
    return written(folder / "bot.py", RECORDER.format(heard=str(folder / "heard.txt")))


def test_it_hears_the_last_move_and_the_legal_ones_as_rows_and_columns(tmp_path):
    with started(recorder(tmp_path), protocol="codingame") as bot:
        assert bot.ask(Position()) == "c3"
        assert bot.ask(Position().play("c3").play("b1")) == "b3"
        assert bot.ask(Position().play("a2")) == "c3"  # another game, and so another process
    heard = [line.split("|") for line in (tmp_path / "heard.txt").read_text().splitlines()]
    assert ["|".join(line[:2] + sorted(line[2:])) for line in heard] == [
        "-1 -1|9|0 0|0 1|0 2|1 0|1 1|1 2|2 0|2 1|2 2",
        "0 1|7|0 0|0 2|1 0|1 1|1 2|2 0|2 1",
        "1 0|8|0 0|0 1|0 2|1 1|1 2|2 0|2 1|2 2",
    ]


def test_the_legal_moves_are_shuffled_from_the_seed(tmp_path):
    for seed in (1, 2, 1):
        with started(recorder(tmp_path), protocol="codingame") as bot:
            bot.choose(Line(Position()), Random(seed), NEVER_STOP)
    first, other, again = (tmp_path / "heard.txt").read_text().splitlines()
    assert first == again != other


def test_the_first_turn_gets_ten_times_the_seconds(monkeypatch):
    allowed = []
    receive = Supervisor.receive
    monkeypatch.setattr(
        Supervisor,
        "receive",
        lambda self, child, seconds: allowed.append(seconds) or receive(self, child, 60),
    )
    with started(CASES / "slow_first_turn.py", 0.1, protocol="codingame") as bot:
        position = Position().play(bot.ask(Position()))
        bot.ask(position.play(position.legal_moves[0]))
    assert allowed == pytest.approx([1, 0.1])
    assert bot.slowest["first"] >= 0.6


@needs_compiler
@pytest.mark.skipif(not HAS_AVX2, reason="this processor has no AVX2")
def test_a_c_bot_is_compiled_for_this_processor():
    with started(CASES / "avx_bot.c", protocol="codingame", rules="ultimate") as bot:
        assert bot.ask(Position(rules="ultimate").play("a1"))[0] in "abc"


def test_ultimate_is_played_by_majority_and_a_lost_game_is_given_as_text(tateti):
    options = ["--protocol", "codingame", "--rules", "ultimate", "--games", 1, "--level", "medium"]
    result = json.loads(tateti("check", BOT, *options, "--json").out)
    assert (result["rules"], result["losses"]) == ("ultimate-majority", 1)
    assert set(result["slowest"]) == {"first", "later"}
    assert tateti("games", "--add", "-", stdin=result["lost_game"]).status == 0
    kept = json.loads(tateti("games", "--json").out)
    assert (kept["rules"], kept["result"]) == ("ultimate-majority", "0-1")
    out = tateti("check", BOT, *options).out
    assert re.search(r"ms for a first turn \(CodinGame allows 1,000\), and .* \(100\)", out)
    assert result["lost_game"] in out


def test_a_lost_game_is_given_whatever_the_programs_name(tateti, tmp_path):
    code = "def move(position): return position.legal_moves[0]"
    program = written(tmp_path / "my_ultimate_bot (second try).py", code)
    options = ["--rules", "ultimate", "--games", 1, "--side", "O", "--json"]
    lost_game = json.loads(tateti("check", program, *options).out)["lost_game"]
    assert tateti("games", "--add", "-", stdin=lost_game).status == 0
    kept = json.loads(tateti("games", "--json").out)
    assert (kept["players"], kept["result"]) == ({"X": "Computer", "O": ""}, "1-0")


def test_the_check_plays_whole_games(tateti):
    options = ["--protocol", "codingame", "--games", 2, "--level", "easy"]
    status, out, _ = tateti("check", BOT, *options, "--json")
    result = json.loads(out)
    assert status == 0
    assert result["errors"] == 0
    assert result["wins"] + result["draws"] + result["losses"] == 2


@needs_compiler
def test_a_c_bot_is_compiled_with_its_own_main(tmp_path):
    source = written(tmp_path / "bot.c", IN_C)
    with started(source, protocol="codingame", rules="ultimate") as bot:
        assert bot.ask(Position(rules="ultimate").play("f4")) in {
            c + r for c in "ghi" for r in "123"
        }


def test_it_is_an_opponent_whose_game_has_no_undo(tateti, tmp_path):
    bot = written(
        tmp_path / "bot.py", BOT.read_text().replace("legal_moves[0]", "min(legal_moves)")
    )
    arguments = ["text", "--opponent", bot, "--protocol", "codingame"]
    status, out, _ = tateti(*arguments, stdin="b2\nundo\nb1\nb3\n")
    assert status == 0
    assert "a1" in out
    assert "win" in out.lower()  # b1, b2 and b3 make a line only if b2 was not taken back


def test_what_the_protocol_cannot_do_is_said(tmp_path):
    assert "only the classic rules and Ultimate" in refusal(
        BOT, protocol="codingame", rules="misere"
    )
    with started(BOT, protocol="codingame") as bot:
        assert "from its first move" in failure(bot, "XO./.X./... O")
    wrong = written(tmp_path / "bot.py", "input(); print('b2', flush=True); input()")
    with started(wrong, protocol="codingame") as bot:
        assert "not a row and a column from 0" in failure(bot)
