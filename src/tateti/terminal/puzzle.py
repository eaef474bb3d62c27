"""`tateti puzzle`: asks one puzzle in the terminal, or prints it as JSON."""

import json
from collections.abc import Iterable
from datetime import date

from tateti.command_line.options import PuzzleOptions, value_of
from tateti.errors import IllegalMoveError, quoted
from tateti.learn.exercise import WinIn
from tateti.learn.puzzles import Puzzle, make_puzzle, seed_of_day
from tateti.learn.voice import Voice
from tateti.position import Position
from tateti.terminal.board_text import LETTERS, BoardText
from tateti.terminal.dialogue import (
    DIGITS,
    ask_for_cell,
    help_on_moves,
    move_in_words,
    prompted,
    reminders,
    typed_command,
    typed_move,
)
from tateti.text.language import Translator
from tateti.text_files import input_lines


def run_puzzle(options: PuzzleOptions, translate: Translator) -> None:
    """Ask or print the puzzle that the options name. Raises UsageError for a wrong length."""
    seed = seed_of_day(date.today()) if options.seed is None else options.seed
    with value_of("--moves"):
        puzzle = make_puzzle(options.rules, seed, options.moves)
    if options.json:
        print(json.dumps(_as_json(puzzle)))
    else:
        print(translate("puzzle.heading", rules=translate(f"rules.{options.rules}"), seed=seed))
        TextPuzzle(puzzle, translate).run(input_lines())


def _as_json(puzzle: Puzzle) -> dict[str, object]:
    return {
        "position": str(puzzle.position),
        "rules": puzzle.position.rules,
        "moves": puzzle.moves,
        "answer": puzzle.answer,
    }


class TextPuzzle:
    """Carries out each line that the person types, until the puzzle is solved."""

    def __init__(self, puzzle: Puzzle, translate: Translator) -> None:
        self._exercise = WinIn(puzzle.position, puzzle.moves)
        self._voice = Voice(translate, you=puzzle.position.turn)
        self._translate = translate
        self._board = BoardText(translate, LETTERS, name_of=str)
        self._board_digit = ""  # in Ultimate, the small board that the line before has chosen

    def run(self, lines: Iterable[str | None]) -> None:
        """Ask until it is solved, `quit` or the last line. None is a line that was too long."""
        self._say(f"rules_line.{self._exercise.position.rules}")
        self._say("puzzle.welcome")
        self._print_question()
        for line in prompted(lines, self._translate):
            if typed_command(line, self._translate) == "quit":
                return
            self._carry_out(line)
            if self._exercise.is_solved:
                return

    def _carry_out(self, line: str) -> None:
        board_digit = self._board_digit
        self._board_digit = ""
        command = typed_command(line, self._translate)
        if command == "board":
            self._print_question(in_words=True)
        elif command == "help":
            print(*help_on_moves(self._exercise.position, self._translate), sep="\n")
            self._say("puzzle.help")
        elif command == "hint" or line.lower() in ("answer", self._translate("puzzle.answer_word")):
            self._say("puzzle.answer", move=self._exercise.find_answer().move)
        else:
            try:
                self._move(board_digit + line if len(line) == 1 and line.isdigit() else line)
            except IllegalMoveError as error:
                print(error.explain(self._translate))

    def _move(self, line: str) -> None:
        position = self._exercise.position
        if move := typed_move(line, position):
            self._play(move)
        elif line in DIGITS:
            print(ask_for_cell(position, line, self._translate))
            self._board_digit = line
        else:
            self._say("puzzle.unknown", text=quoted(line))

    def _play(self, move: str) -> None:
        """Play the move and the reply. A wrong move is shown refuted, and then taken back."""
        self._exercise.position.play(move)  # it raises IllegalMoveError, with the reason
        turn = self._exercise.record(self._exercise.judge(move))
        self._print_move(turn.before, turn.move)
        if turn.reply:
            self._print_move(turn.before.play(turn.move), turn.reply)
        if self._exercise.is_solved or not turn.is_right:
            self._print_board(turn.after)
        print(self._exercise.comment(self._voice, turn))
        if not turn.is_right:
            self._say("puzzle.try_again")
        if not self._exercise.is_solved:
            self._print_question()

    def _print_move(self, before: Position, move: str) -> None:
        print(*move_in_words(before, move, self._translate, name_of=str), sep="\n")

    def _print_board(self, position: Position) -> None:
        print("", self._board.drawn(position), "", *self._board.closed_boards(position), sep="\n")

    def _print_question(self, in_words: bool = False) -> None:
        """Print the board, what the person must do, and what the board does not show."""
        position = self._exercise.position
        if in_words:
            print(*self._board.in_words(position), sep="\n")
        else:
            self._print_board(position)
        print(
            self._translate.plural("puzzle.task", self._exercise.moves_left, player=position.turn)
        )
        for sentence in reminders(position, self._translate, name_of=str):
            print(sentence)

    def _say(self, key: str, **details: object) -> None:
        print(self._translate(key, **details))
