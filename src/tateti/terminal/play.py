"""`tateti text`: the game in plain sentences, for screen readers and remote terminals."""

import re
import sys
import unicodedata
from collections.abc import Iterator
from types import SimpleNamespace

from tateti.errors import IllegalMoveError, quoted
from tateti.learn import phrases
from tateti.learn.hints import find_hint
from tateti.play.changes import Saved
from tateti.play.game import WATCH
from tateti.play.match import Match
from tateti.play.symbols import BUILT_IN, Pair
from tateti.position import opponent, rules_of, state_of
from tateti.rules.notation import CELLS, read_move
from tateti.terminal.lines import MAX_LINE, input_lines
from tateti.terminal.output import grid
from tateti.terminal.setup import opened_match

COMMANDS = ("undo", "redo", "hint", "values", "new", "help", "quit")

_GLYPHS = dict(zip(BUILT_IN, "XO★♥▲■●◆", strict=True))
_CELL = r"([abc][123]|[1-9])"
_MOVE = re.compile(rf"{_CELL}(?:[\s,>-]*{_CELL})?")


class TextGame:
    def __init__(self, match: Match) -> None:
        self._match = match
        self._words = match.words
        self._symbols = match.settings.symbols
        self._marks = _board_marks(self._symbols)
        self._commands = {name: name for name in COMMANDS} | {
            _plain(self._words(f"command.{name}")): name for name in COMMANDS
        }

    def run(self, lines: Iterator[str | None]) -> None:
        self._say("text.welcome")
        self._begin()
        prompt = "> " if sys.stdin and sys.stdin.isatty() else ""
        while True:
            print(prompt, end="", flush=True)
            try:
                line = next(lines)
            except StopIteration:
                print(end="\n" if prompt else "")  # or the shell's prompt would follow ours
                return
            if line is None:
                self._say("text.too_long", limit=MAX_LINE)
            elif self._commands.get(_plain(line)) == "quit":
                return
            elif line:
                self._obey(line)

    def _obey(self, line: str) -> None:
        try:
            match self._commands.get(_plain(line)):
                case "undo":
                    self._travel("undo", self._match.undo())
                case "redo":
                    self._travel("redo", self._match.redo())
                case "hint" | "values" if self._match.game.outcome:
                    self._say("move.over")
                case "hint":
                    hint = find_hint(self._match.game)
                    print(f"{hint.move}: {phrases.hint_text(self._words, hint)}")
                case "values":
                    for move, value in self._match.game.values().items():
                        print(f"{move}: {phrases.value_text(self._words, value)}")
                case "new":
                    self._match.new_game()
                    self._begin()
                case "help":
                    self._say(f"rules_line.{self._match.game.start.rules}")
                    self._say("text.help")
                case _:
                    self._move(line)
        except IllegalMoveError as error:
            print(error.explain(self._words))

    def _begin(self) -> None:
        game = self._match.game
        self._say("text.new_game", setup=phrases.setup_text(self._words, game))
        self._say(f"rules_line.{game.start.rules}")
        self._carry_on()

    def _move(self, line: str) -> None:
        typed = _MOVE.fullmatch(_plain(line))
        if not typed:
            self._say("text.unknown", text=quoted(line))
        elif self._match.game.computer_to_move:
            self._say("text.watching")
        else:
            cells = (CELLS[int(c) - 1] if c.isdigit() else c for c in typed.groups() if c)
            self._match.play("".join(cells))
            self._say_last_move()
            self._carry_on()

    def _travel(self, command: str, moved: bool) -> None:
        self._say(f"text.{command}_done" if moved else f"text.{command}_nothing")
        if moved and self._match.game.mode == WATCH:
            self._show()
        elif moved:
            self._carry_on()

    def _carry_on(self) -> None:
        """Let the computer make its moves, and show where that leaves the game."""
        while self._match.game.computer_to_move:
            if self._match.game.mode == WATCH:
                self._show()
            else:
                self._say_state()
            self._match.play_computer()
            self._say_last_move()
        self._show()

    def _say_last_move(self) -> None:
        game = self._match.game
        source, target = read_move(game.moves[game.played - 1])
        player = self._name(opponent(game.position.turn))
        if source is None:
            self._say("text.places", player=player, cell=CELLS[target])
        else:
            self._say("text.slides", player=player, source=CELLS[source], cell=CELLS[target])

    def _say_state(self) -> None:
        print(f"{phrases.state_text(self._words, self._match.settings, self._match.game)}.")

    def _show(self) -> None:
        game, score = self._match.game, self._match.score
        print(f"\n{grid([self._marks[game.position[cell]] for cell in CELLS])}\n")
        if ending := phrases.ending_text(self._words, self._match.settings, game):
            print(ending)
        self._say_state()
        if game.outcome and game.scored:
            wins = ", ".join(f"{self._name(player)} {score[player]}" for player in "XO")
            self._say("text.score", wins=wins, draws=score["draw"])
        if remark := rules_of(game.start).remark(state_of(game.position)):
            print(remark.explain(self._words))
        if game.outcome:
            self._say("text.again")
        elif game.person_to_move and rules_of(game.start).must_slide(state_of(game.position)):
            self._say("text.slide", example=game.position.legal_moves[0])

    def _name(self, player: str) -> str:
        return phrases.player_name(self._words, self._match.settings, player)

    def _say(self, key: str, **details: object) -> None:
        print(self._words(key, **details))


def _plain(text: str) -> str:
    """Without case or accents, which people type as they please."""
    letters = unicodedata.normalize("NFKD", text.lower())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def _board_marks(symbols: Pair) -> dict[str | None, str]:
    """One character a player; plain X and O if this terminal could not tell theirs apart."""
    marks = "".join(
        letter if symbol.png else _GLYPHS.get(symbol.name, symbol.name)
        for letter, symbol in zip("XO", symbols, strict=True)
    )
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    if len({".", *marks.encode(encoding, "ignore").decode(encoding)}) < 3:
        marks = "XO"
    return {None: ".", "X": marks[0], "O": marks[1]}


def play(options: SimpleNamespace) -> None:
    with opened_match(options, Saved()) as match:
        TextGame(match).run(input_lines())
