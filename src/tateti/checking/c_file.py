"""A C file in the hand-out's form. It is given `board[x][y]`, and places its piece there."""

from pathlib import Path
from tempfile import TemporaryDirectory

from tateti.background import StopSignal
from tateti.checking.bot import HostedBot, Reply
from tateti.checking.c_build import Executable, build
from tateti.checking.failures import BotError
from tateti.position import Position, rules_of, state_of
from tateti.rules.notation import CELLS
from tateti.text.language import Sentence


class CBot(HostedBot):
    def __init__(self, path: Path, seconds: float) -> None:
        super().__init__(path, seconds)
        self._folder = TemporaryDirectory(prefix="tateti-", ignore_cleanup_errors=True)
        self._executable: Executable | None = None

    def close(self) -> None:
        super().close()
        self._folder.cleanup()

    def _command(self) -> list[str]:
        self._executable = self._executable or build(self._path, Path(self._folder.name))
        return [self._executable.path]

    def _answer(self, position: Position, stop: StopSignal) -> str:
        if rules_of(position).cells != CELLS:
            raise BotError(Sentence("bot.small_board_only"))
        cells, player, _ = state_of(position)
        question = " ".join(map(str, [round(self.seconds * 1000), player, *cells]))
        return _move_made(position, [int(n) for n in self._exchange(question, stop).split()])

    def _place(self, reply: Reply) -> tuple[str, int] | None:
        return self._executable.line_at(reply["offset"]) if self._executable else None


def _move_made(position: Position, after: list[int]) -> str:
    """From the board as the program left it."""
    before, player, _ = state_of(position)
    changed = [cell for cell, piece in enumerate(before) if piece != after[cell]]
    if not changed:
        raise BotError(Sentence("bot.no_piece"))
    if len(changed) == 1 and after[changed[0]] == player:
        return CELLS[changed[0]]
    for move in position.legal_moves:  # one that also empties a cell
        if list(state_of(position.play(move)).cells) == after:
            return move
    changes = ", ".join(f"{CELLS[cell]} = {after[cell]}" for cell in changed)
    key = "bot.several_changed" if len(changed) > 1 else "bot.board_changed"
    raise BotError(Sentence(key, {"player": player, "changes": changes}))
