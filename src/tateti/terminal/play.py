"""`tateti text`: the game in plain sentences, for screen readers and remote terminals."""

import sys
from collections.abc import Callable, Iterator
from types import SimpleNamespace

from tateti.errors import IllegalMoveError, quoted
from tateti.learn import phrases
from tateti.learn.hints import find_hint
from tateti.learn.ratings import rate
from tateti.learn.review import Review
from tateti.learn.review_text import review_lines
from tateti.learn.why import explain_move, last_computer_move, why_lines
from tateti.play.changes import Saved
from tateti.play.game import WATCH
from tateti.play.match import Match
from tateti.play.symbols import DEFAULT_PAIR
from tateti.position import rules_of, state_of
from tateti.terminal.board_text import can_print, is_large
from tateti.terminal.commentary import Commentary
from tateti.terminal.reading.lines import MAX_LINE, input_lines
from tateti.terminal.setup import opened_match
from tateti.terminal.typed import plain_words, typed_command, typed_move


def play(options: SimpleNamespace) -> None:
    with opened_match(options, Saved()) as match:
        if not all(can_print(symbol.name) for symbol in match.settings.symbols):
            match.preferences.override(symbols=DEFAULT_PAIR)  # or both would be called "?"
        TextGame(match).run(input_lines())


class TextGame:
    def __init__(self, match: Match) -> None:
        self._match, self._words = match, match.words
        self._tell = Commentary(match)
        self._say = self._tell.say
        self._section = "text_large" if is_large(match.game.start) else "text"
        self._board_digit = ""  # typed on the line before, where a move takes two digits
        self._commands: dict[str, Callable[[], None]] = {
            "board": lambda: self._tell.board(in_words=True),
            "score": self._tell.score,
            "undo": lambda: self._travel("undo", match.undo),
            "redo": lambda: self._travel("redo", match.redo),
            "hint": self._hint,
            "values": self._values,
            "why": self._why,
            "review": self._review,
            "new": self._new_game,
            "help": self._help,
        }

    def run(self, lines: Iterator[str | None]) -> None:
        self._say(f"{self._section}.welcome")
        self._tell.beginning()
        self._carry_on()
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
            elif typed_command(line, self._words) == "quit":
                return
            else:
                self._obey(line.strip())

    def _obey(self, line: str) -> None:
        board_digit, self._board_digit = self._board_digit, ""
        try:
            if command := typed_command(line, self._words):
                self._commands[command]()
            elif level := self._offered_level(line):
                self._match.preferences.override(level=level)
                self._new_game()
            else:
                self._move(board_digit + line if len(line) == 1 and line.isdigit() else line)
        except IllegalMoveError as error:
            print(error.explain(self._words))

    def _offered_level(self, line: str) -> str | None:
        level, rules = self._match.suggested_level, self._match.game.start.rules
        names = [level, phrases.level_name(self._words, rules, level)] if level else []
        return level if plain_words(line) in map(plain_words, names) else None

    def _move(self, line: str) -> None:
        game = self._match.game
        move = typed_move(line, game.position)
        if not move and line not in tuple("123456789"):
            self._say(f"{self._section}.unknown", text=quoted(line))
        elif game.computer_to_move:
            self._say("text.watching")
        elif not move:
            self._choose_board(line)
        else:
            self._match.play(move)
            self._tell.last_move()
            self._carry_on()

    def _choose_board(self, digit: str) -> None:
        self._refuse_if_over()
        position = self._match.game.position
        rules, state = rules_of(position), state_of(position)
        cells = [str(rules.move_of_digits(state, f"{digit}{cell}")) for cell in range(1, 10)]
        if set(cells).isdisjoint(position.legal_moves):
            raise rules.refusal(state, cells[0])
        self._board_digit = digit
        self._say("text_large.which_cell", board=digit, first=cells[0], last=cells[-1])

    def _carry_on(self) -> None:
        """Let the computer make its moves, and show where that leaves the game."""
        game = self._match.game
        while game.computer_to_move:
            if game.mode == WATCH:
                self._tell.board()
            else:
                self._tell.state()
            print(end="", flush=True)  # it may think for a while
            self._match.play_computer()
            if not game.forfeit:
                self._tell.last_move()
        self._tell.board()

    def _travel(self, command: str, travel: Callable[[], bool]) -> None:
        game, played = self._match.game, self._match.game.played
        if not travel():
            return self._say(f"text.{command}_nothing")
        if self._match.game is game:
            self._tell.moves_crossed(played)
        else:
            self._say("text.game_back")
        return self._tell.board() if game.mode == WATCH else self._carry_on()

    def _hint(self) -> None:
        self._refuse_if_over()
        hint = find_hint(self._match.game)
        print(f"{hint.move}: {phrases.hint_text(self._words, hint)}")

    def _values(self) -> None:
        self._refuse_if_over()
        for move, rating in rate(self._match.game).items():
            print(f"{move}: {phrases.rating_text(self._words, rating)}")

    def _why(self) -> None:
        game = self._match.game
        if number := last_computer_move(game):
            print(*why_lines(self._words, explain_move(game, number)), sep="\n")
        else:
            self._say("text.no_why")

    def _review(self) -> None:
        game = self._match.game
        if game.outcome:
            print(*review_lines(self._words, self._match.settings, Review(game).judge()), sep="\n")
        else:
            self._say("text.no_review")

    def _new_game(self) -> None:
        self._match.new_game()
        self._tell.beginning()
        self._carry_on()

    def _help(self) -> None:
        rules = rules_of(self._match.game.start)
        self._say(f"rules_line.{rules.name}")
        self._say(f"{self._section}.how_to_move")
        if self._section == "text":
            self._say("text.how_to_slide" if rules.paths else "text.row_and_column")
        self._say("text.help")

    def _refuse_if_over(self) -> None:
        if self._match.game.outcome:
            raise IllegalMoveError.because("move.over")
