"""The players that Ultimate's engine is measured against."""

import os
import signal
import subprocess
import threading
from contextlib import suppress
from pathlib import Path

from tateti.position import state_of
from tateti.rules.ultimate import GRID, board_results, cell_name, place_of

LONGEST_TURN = 30  # seconds, after which a bot is taken to have hung


def beginner(position, rng):
    """Take a small board if possible, and otherwise play at random. Never look ahead."""

    def boards_won(position):
        return board_results(state_of(position)).count(mover)

    mover, moves = state_of(position).player, position.legal_moves
    taking = [move for move in moves if boards_won(position.play(move)) > boards_won(position)]
    return rng.choice(taking or moves)


class Mcts:
    """OpenSpiel's Monte Carlo tree search, in C++, for one game.

    When it may play anywhere, OpenSpiel takes two actions: first the board, and then the cell.
    """

    def __init__(self, seed):
        import pyspiel

        game = pyspiel.load_game("ultimate_tic_tac_toe")
        rollouts = pyspiel.RandomRolloutEvaluator(n_rollouts=1, seed=seed)
        self._bot = pyspiel.MCTSBot(
            game,
            rollouts,
            uct_c=2,
            max_simulations=10_000,
            max_memory_mb=1000,
            solve=True,
            seed=seed,
            verbose=False,
        )
        self._state = game.new_initial_state()
        self._board = None  # the one that the last move sends the next player to

    def choose(self):
        """Return its move, without playing it."""
        state, board = self._state.clone(), self._board
        if self._is_free():
            board = self._bot.step(state)
            state.apply_action(board)
        return cell_name(board, self._bot.step(state))

    def follow(self, move):
        """Play a move, by either side, on its own copy of the game."""
        board, cell = place_of(move)
        for action in [board, cell] if self._is_free() else [cell]:
            self._state.apply_action_with_legality_check(action)
        self._board = cell

    def _is_free(self):
        return self._state.action_to_string(self._state.legal_actions()[0]).startswith("Choose")


class BotError(Exception):
    """A bot ended, hung or answered with something that is not a legal move."""


class CodinGameBot:
    """A program that speaks CodinGame's protocol, run for one game inside a `with` block."""

    def __init__(self, command, rng):
        self._rng = rng  # CodinGame shuffles the legal moves
        # A session of its own lets us time and end whatever other processes the command starts.
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
        self._process = subprocess.Popen(command, shell=True, start_new_session=True, **pipes)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self._kill()
        self._process.communicate()

    def choose(self, position, last_move):
        """Send the last move, or None, and the legal moves. Return its move. Raises BotError."""
        legal = {_row_and_column(move): move for move in position.legal_moves}
        listed = self._rng.sample(list(legal), len(legal))
        lines = [_row_and_column(last_move) if last_move else "-1 -1", str(len(legal)), *listed]
        watchdog = threading.Timer(LONGEST_TURN, self._kill)
        watchdog.start()
        try:
            with suppress(BrokenPipeError):  # it has ended, which the empty reply will show
                self._process.stdin.write("\n".join([*lines, ""]).encode())
            reply = self._process.stdout.readline().decode(errors="replace")
        finally:
            watchdog.cancel()

        if not reply:
            raise BotError(f"the bot ended, or gave no move within {LONGEST_TURN} s")
        cell = " ".join(reply.split()[:2])  # a remark may follow
        if cell not in legal:
            raise BotError(f"the bot answered {reply.strip()!r}, which is not a legal move")
        return legal[cell]

    def processor_time(self):
        """Return the seconds that all its processes have used, as Linux counts them in /proc."""
        ticks = 0
        for file in Path("/proc").glob("[0-9]*/stat"):
            with suppress(OSError):  # that process has just ended
                fields = file.read_bytes().rpartition(b")")[2].split()
                session, times = fields[3], fields[11:15]  # see `man 5 proc`
                if int(session) == self._process.pid:
                    ticks += sum(map(int, times))
        return ticks / os.sysconf("SC_CLK_TCK")

    def _kill(self):
        with suppress(ProcessLookupError):
            os.killpg(self._process.pid, signal.SIGKILL)


def _row_and_column(move):
    row, column = divmod(GRID.index(move), 9)
    return f"{row} {column}"
