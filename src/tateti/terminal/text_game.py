"""`tateti text`: the game in plain sentences, for screen readers and remote terminals.

The player types one line at a time. It is a move, such as `b2`, or a command, such as `hint`.
"""

import sys
from collections.abc import Callable, Iterable
from contextlib import ExitStack, nullcontext
from functools import partial

from tateti.command_line.options import PlayOptions
from tateti.command_line.play_options import given_game, new_controller, open_opponent
from tateti.errors import IllegalMoveError, quoted
from tateti.game import phrases
from tateti.game.game import WATCH
from tateti.game.messages import Arrival, News, compare
from tateti.game.person import Person
from tateti.game.symbols import DEFAULT_PAIR
from tateti.learn.hints import find_hint
from tateti.learn.mistakes import judge_game
from tateti.learn.review_text import review_lines
from tateti.learn.voice import Voice
from tateti.learn.why import explain_move, last_computer_move, why_lines
from tateti.players.ratings import rate_moves
from tateti.playing.controller import GameController
from tateti.position import rules_of
from tateti.rules import DEFAULT_RULES
from tateti.saving import library
from tateti.saving.state import Listener, SavedData, read_saved
from tateti.saving.storage import Storage, home_folder
from tateti.terminal.board_text import can_print
from tateti.terminal.commentary import Commentary
from tateti.terminal.dialogue import (
    DIGITS,
    ask_for_cell,
    help_on_moves,
    prompted,
    simplified,
    typed_command,
    typed_move,
)
from tateti.terminal.games import report_problems
from tateti.text.language import Translator
from tateti.text_files import input_lines


def play(options: PlayOptions, translate: Translator) -> None:
    """Play until the player quits or the input ends. With piped input, nothing is read or saved."""
    given = given_game(options, options.rules or DEFAULT_RULES)
    arrival = compare(given.as_saved, []) if given else None
    if not _is_at_a_terminal():
        _play(options, arrival, SavedData(), lambda change: None)
        return
    with ExitStack() as clean_up:
        storage = Storage(home_folder())
        clean_up.callback(report_problems, storage, translate)
        clean_up.callback(storage.close)
        if arrival:
            arrival = storage.ask(partial(library.look_up, game=arrival.game), arrival)
        ids = [arrival.game.id] if arrival else []
        saved = storage.ask(partial(read_saved, game_ids=ids), SavedData())
        # The window's settings, its open game and its pictures do not suit a terminal.
        people = [Person(person.name) for person in saved.people]
        _play(options, arrival, SavedData(people=people, rows=saved.rows), storage.save)


def _is_at_a_terminal() -> bool:
    return bool(sys.stdin and sys.stdin.isatty())


def _play(options: PlayOptions, arrival: Arrival | None, saved: SavedData, save: Listener) -> None:
    """Play the game that `--game` has brought, or else a new one."""
    controller, position = new_controller(options, saved, save, in_terminal=True)
    settings, override = controller.settings, controller.preferences.override
    # As overrides, these do not replace the symbol and the level that are kept for a person.
    can_be_printed = all(can_print(symbol.name) for symbol in settings.symbols)
    override(symbols=settings.symbols if can_be_printed else DEFAULT_PAIR, level=settings.level)
    opponent = open_opponent(options, settings.rules) if options.opponent else nullcontext()
    with opponent as controller.bot:
        if arrival:
            if arrival.news == News.OTHER_MOVES:
                print(controller.translate("parting.both_kept", number=(arrival.doubt or 0) + 1))
            game = controller.receive(arrival.seated(settings.names[0]))
            controller.continue_game(game.as_saved)
            override(rules=game.start.rules, mode=game.mode, level=game.level)
        else:
            controller.start_first_game(position)
        TextGame(controller).run(input_lines())


class TextGame:
    """Carries out each line that the player types, and lets the computer reply."""

    def __init__(self, controller: GameController) -> None:
        self._controller = controller
        self._translate = controller.translate
        self._commentary = Commentary(controller)
        self._say = self._commentary.say
        self._rules = rules_of(controller.game.start)
        self._section = "text_large" if self._rules.has_small_boards else "text"  # of the catalogue
        self._board_digit = ""  # in Ultimate, the small board that the line before has chosen
        self._commands: dict[str, Callable[[], None]] = {
            "board": lambda: self._commentary.print_board(in_words=True),
            "score": self._commentary.print_score,
            "undo": lambda: self._undo_or_redo("undo", controller.undo),
            "redo": lambda: self._undo_or_redo("redo", controller.redo),
            "hint": self._print_hint,
            "values": self._print_values,
            "why": self._print_why,
            "review": self._print_review,
            "resign": self._resign,
            "new": self._new_game,
            "help": self._print_help,
        }

    def run(self, lines: Iterable[str | None]) -> None:
        """Play until `quit` or the last line. None stands for a line that was too long."""
        self._say(f"{self._section}.welcome")
        self._commentary.print_beginning()
        was_over = bool(self._controller.game.outcome)  # it may have come from `--game`
        self._let_the_computer_move()
        if was_over and self._controller.game.played:
            self._print_review()
        for line in prompted(lines, self._translate):
            if typed_command(line, self._translate) == "quit":
                return
            self._carry_out(line)

    def _carry_out(self, line: str) -> None:
        board_digit = self._board_digit
        self._board_digit = ""
        try:
            if command := typed_command(line, self._translate):
                self._commands[command]()
            elif level := self._accepted_level(line):
                self._controller.preferences.override(level=level)
                self._new_game()
            elif len(line) == 1 and line.isdigit():
                self._move(board_digit + line)
            else:
                self._move(line)
        except IllegalMoveError as error:
            print(error.explain(self._translate))

    def _accepted_level(self, line: str) -> str | None:
        """Return the level that is on offer after a game, if `line` is its name."""
        level = self._controller.suggested_level
        if level is None:
            return None
        translated = phrases.level_name(self._translate, self._rules.name, level)
        return level if simplified(line) in (level, simplified(translated)) else None

    def _move(self, line: str) -> None:
        game = self._controller.game
        move = typed_move(line, game.position)
        if not move and line not in DIGITS:
            self._say(f"{self._section}.unknown", text=quoted(line))
        elif game.computer_to_move:
            self._say("text.watching")
        elif not move:
            self._choose_small_board(line)
        else:
            self._controller.play(move)
            self._commentary.print_last_move()
            self._let_the_computer_move()

    def _choose_small_board(self, digit: str) -> None:
        """Take the first digit of a move in Ultimate, and ask for the second."""
        self._refuse_if_over()
        print(ask_for_cell(self._controller.game.position, digit, self._translate))
        self._board_digit = digit

    def _let_the_computer_move(self) -> None:
        """Make the computer's moves, if it has any to make, and then print the board."""
        game = self._controller.game
        while game.computer_to_move:
            if game.mode == WATCH:
                self._commentary.print_board()
            else:
                self._commentary.print_state()
            print(end="", flush=True)  # it may think for a while
            self._controller.play_computer()
            if not game.forfeit:
                self._commentary.print_last_move()
        self._commentary.print_board()

    def _undo_or_redo(self, command: str, action: Callable[[], bool]) -> None:
        game = self._controller.game
        played_before = game.played
        if not action():
            self._say(f"text.{command}_nothing")
            return
        if self._controller.game is not game:
            self._say("text.game_back")
        elif game.played == played_before:
            self._say("text.resignation_back")
        else:
            self._commentary.print_undone_or_redone(played_before)
        if game.mode == WATCH:  # or the computer would at once play the game to its end again
            self._commentary.print_board()
        else:
            self._let_the_computer_move()

    def _resign(self) -> None:
        self._refuse_if_over()
        if self._controller.game.resigning_side:
            self._controller.resign()
            self._commentary.print_board()
        else:
            self._say("text.no_resign")

    def _new_game(self) -> None:
        self._controller.new_game()
        self._commentary.print_beginning()
        self._let_the_computer_move()

    @property
    def _voice(self) -> Voice:
        return Voice.of(self._translate, self._commentary.seats)

    def _print_hint(self) -> None:
        self._refuse_if_over()
        self._controller.note_help()
        print(find_hint(self._controller.game).describe(self._voice))

    def _print_values(self) -> None:
        self._refuse_if_over()
        self._controller.note_help()
        for move, rating in rate_moves(self._controller.game).items():
            print(f"{move}: {rating.describe(self._translate)}")

    def _print_why(self) -> None:
        game = self._controller.game
        if number := last_computer_move(game):
            print(*why_lines(self._voice, explain_move(game, number)), sep="\n")
        else:
            self._say("text.no_why")

    def _print_review(self) -> None:
        game = self._controller.game
        if game.outcome:
            print(*review_lines(self._voice, game, judge_game(game)), sep="\n")
        else:
            self._say("text.no_review")

    def _print_help(self) -> None:
        print(*help_on_moves(self._controller.game.position, self._translate), sep="\n")
        self._say("text.help")

    def _refuse_if_over(self) -> None:
        if self._controller.game.outcome:
            raise IllegalMoveError.because("move.over")
