"""`tateti text`: the game in plain sentences, for screen readers and remote terminals.

What a line typed in `tateti text` says.
"""

import re
import sys
import unicodedata
from collections.abc import Callable, Iterator

from tateti.errors import IllegalMoveError, quoted
from tateti.game.changes import SavedData
from tateti.game.controller import GameController
from tateti.game.game import WATCH
from tateti.game.symbols import DEFAULT_PAIR
from tateti.learn import phrases
from tateti.learn.hints import find_hint
from tateti.learn.review import Review, review_lines
from tateti.learn.why import explain_move, last_computer_move, why_lines
from tateti.position import Position, rules_of, state_of
from tateti.reading.lines import MAX_LINE, input_lines
from tateti.rules.notation import CELLS
from tateti.terminal.board_text import can_print, is_large
from tateti.terminal.commentary import Commentary
from tateti.terminal.options import PlayOptions
from tateti.terminal.play_options import open_controller
from tateti.text.language import Translator

# ---- `tateti text`: the game in plain sentences, for screen readers and remote terminals.


def play(options: PlayOptions) -> None:
    with open_controller(
        options, SavedData(), lambda change: None, starts_game=True, in_terminal=True
    ) as controller:
        if not all(can_print(symbol.name) for symbol in controller.settings.symbols):
            controller.preferences.override(symbols=DEFAULT_PAIR)  # or both would be called "?"
        TextGame(controller).run(input_lines())


class TextGame:
    def __init__(self, controller: GameController) -> None:
        self._controller, self._translate = controller, controller.translate
        self._tell = Commentary(controller)
        self._say = self._tell.say
        self._section = "text_large" if is_large(controller.game.start) else "text"
        self._board_digit = ""  # typed on the line before, where a move takes two digits
        self._commands: dict[str, Callable[[], None]] = {
            "board": lambda: self._tell.board(in_words=True),
            "score": self._tell.score,
            "undo": lambda: self._travel("undo", controller.undo),
            "redo": lambda: self._travel("redo", controller.redo),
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
            elif typed_command(line, self._translate) == "quit":
                return
            else:
                self._obey(line.strip())

    def _obey(self, line: str) -> None:
        board_digit, self._board_digit = self._board_digit, ""
        try:
            if command := typed_command(line, self._translate):
                self._commands[command]()
            elif level := self._offered_level(line):
                self._controller.preferences.override(level=level)
                self._new_game()
            else:
                self._move(board_digit + line if len(line) == 1 and line.isdigit() else line)
        except IllegalMoveError as error:
            print(error.explain(self._translate))

    def _offered_level(self, line: str) -> str | None:
        level, rules = self._controller.suggested_level, self._controller.game.start.rules
        names = [level, phrases.level_name(self._translate, rules, level)] if level else []
        return level if plain_words(line) in map(plain_words, names) else None

    def _move(self, line: str) -> None:
        game = self._controller.game
        move = typed_move(line, game.position)
        if not move and line not in tuple("123456789"):
            self._say(f"{self._section}.unknown", text=quoted(line))
        elif game.computer_to_move:
            self._say("text.watching")
        elif not move:
            self._choose_board(line)
        else:
            self._controller.play(move)
            self._tell.last_move()
            self._carry_on()

    def _choose_board(self, digit: str) -> None:
        self._refuse_if_over()
        position = self._controller.game.position
        rules, state = rules_of(position), state_of(position)
        cells = [str(rules.move_of_digits(state, f"{digit}{cell}")) for cell in range(1, 10)]
        if set(cells).isdisjoint(position.legal_moves):
            raise rules.why_illegal(state, cells[0])
        self._board_digit = digit
        self._say("text_large.which_cell", board=digit, first=cells[0], last=cells[-1])

    def _carry_on(self) -> None:
        """Let the computer make its moves, and show where that leaves the game."""
        game = self._controller.game
        while game.computer_to_move:
            if game.mode == WATCH:
                self._tell.board()
            else:
                self._tell.state()
            print(end="", flush=True)  # it may think for a while
            self._controller.play_computer()
            if not game.forfeit:
                self._tell.last_move()
        self._tell.board()

    def _travel(self, command: str, travel: Callable[[], bool]) -> None:
        game, played = self._controller.game, self._controller.game.played
        if not travel():
            return self._say(f"text.{command}_nothing")
        if self._controller.game is game:
            self._tell.moves_crossed(played)
        else:
            self._say("text.game_back")
        return self._tell.board() if game.mode == WATCH else self._carry_on()

    def _hint(self) -> None:
        self._refuse_if_over()
        hint = find_hint(self._controller.game)
        print(f"{hint.move}: {hint.describe(self._translate)}")

    def _values(self) -> None:
        self._refuse_if_over()
        for move, rating in self._controller.game.rate_moves().items():
            print(f"{move}: {rating.describe(self._translate)}")

    def _why(self) -> None:
        game = self._controller.game
        if number := last_computer_move(game):
            print(*why_lines(self._translate, explain_move(game, number)), sep="\n")
        else:
            self._say("text.no_why")

    def _review(self) -> None:
        game = self._controller.game
        if game.outcome:
            print(
                *review_lines(self._translate, self._controller.settings, Review(game).judge()),
                sep="\n",
            )
        else:
            self._say("text.no_review")

    def _new_game(self) -> None:
        self._controller.new_game()
        self._tell.beginning()
        self._carry_on()

    def _help(self) -> None:
        rules = rules_of(self._controller.game.start)
        self._say(f"rules_line.{rules.name}")
        self._say(f"{self._section}.how_to_move")
        if self._section == "text":
            self._say("text.how_to_slide" if rules.slide_paths else "text.row_and_column")
        self._say("text.help")

    def _refuse_if_over(self) -> None:
        if self._controller.game.outcome:
            raise IllegalMoveError.because("move.over")


# ---- What a line typed in `tateti text` says.


COMMANDS = (
    *("board", "score", "undo", "redo", "hint", "values"),
    *("why", "review", "new", "help", "quit"),
)
_SHORT_FORMS = {"": "board", "?": "help", "q": "quit", "exit": "quit"}

_PLACE = r"([a-i][1-9]|[1-9])"
_ONE_OR_TWO_PLACES = rf"{_PLACE}(?:[\s,>-]*{_PLACE})?"
_ROW_AND_COLUMN = r"\(?([123])(?:\s*,\s*|\s+)([123])\)?"


def plain_words(line: str) -> str:
    """Without case, accents or stray spaces, which people type as they please."""
    letters = unicodedata.normalize("NFKD", " ".join(line.lower().split()))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def typed_command(line: str, translate: Translator) -> str | None:
    """In English, or in the player's language, which may have several words for one."""
    names = {
        plain_words(word).replace(" ", ""): name
        for name in COMMANDS
        for word in translate(f"command.{name}").split(",")
    }
    typed = plain_words(line).replace(" ", "")
    typed = typed.strip("¿?") or typed
    return typed if typed in COMMANDS else (_SHORT_FORMS | names).get(typed)


def typed_move(line: str, position: Position) -> str | None:
    """The move that it spells, legal or not."""
    rules, state, typed = rules_of(position), state_of(position), plain_words(line)
    if (
        rules.cells == CELLS
        and not rules.slide_paths
        and (found := re.fullmatch(_ROW_AND_COLUMN, typed))
    ):
        return "abc"[int(found[2]) - 1] + found[1]
    found = re.fullmatch(_ONE_OR_TWO_PLACES, typed)
    places = [place for place in found.groups() if place] if found else []
    if all(map(str.isdigit, places)):
        return rules.move_of_digits(state, "".join(places))
    cells = [rules.move_of_digits(state, one) if one.isdigit() else one for one in places]
    return "".join(map(str, cells)) if all(cell in rules.cells for cell in cells) else None
