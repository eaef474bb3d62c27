"""The parts of a dialogue about a board: the prompt, typed lines, and sentences about moves."""

import re
import sys
from collections.abc import Callable, Iterable, Iterator

from tateti.game.person import name_key
from tateti.position import (
    Position,
    move_of_digits,
    must_slide,
    opponent,
    remark,
    rules_of,
    vanishing_cell,
)
from tateti.text.language import Translator
from tateti.text_files import MAX_LINE

DIGITS = tuple("123456789")
COMMANDS = (
    *("board", "score", "undo", "redo", "hint", "values"),
    *("why", "review", "resign", "new", "help", "quit"),
)
_SHORT_FORMS = {"": "board", "?": "help", "q": "quit", "exit": "quit"}

_PLACE = r"([a-i][1-9]|[1-9])"  # b2, or 5
_ONE_OR_TWO_PLACES = rf"{_PLACE}(?:[\s,>-]*{_PLACE})?"  # b2, a1b2, 1 5, or a1->b2
_ROW_AND_COLUMN = r"\(?([123])(?:\s*,\s*|\s+)([123])\)?"  # 2 3, or (2, 3)

NameOf = Callable[[str], str]  # gives what the side "X" or "O" is called


def prompted(lines: Iterable[str | None], translate: Translator) -> Iterator[str]:
    """Yield each typed line, after a prompt if a person is typing. None is a line too long."""
    prompt = "> " if sys.stdin and sys.stdin.isatty() else ""
    print(prompt, end="", flush=True)
    for line in lines:
        if line is None:
            print(translate("text.too_long", limit=MAX_LINE))
        else:
            yield line.strip()
        print(prompt, end="", flush=True)
    if prompt:
        print()  # or the shell's prompt would follow ours


def typed_command(line: str, translate: Translator) -> str | None:
    """Return the command that `line` names, in English or in the player's language, or None."""
    commands_by_word = dict(_SHORT_FORMS)
    for command in COMMANDS:
        for word in translate(f"command.{command}").split(","):  # a language may have several
            commands_by_word[simplified(word).replace(" ", "")] = command
    typed = simplified(line).replace(" ", "")
    typed = typed.strip("¿?") or typed  # "¿por qué?" is a question, but a lone "?" asks for help
    return typed if typed in COMMANDS else commands_by_word.get(typed)


def typed_move(line: str, position: Position) -> str | None:
    """Return the move, legal or not, that `line` spells: `b2`, `5`, `2 3` or `a1b2`. Else None."""
    rules = rules_of(position)
    typed = simplified(line)
    two_digits_are_free = not rules.has_small_boards and not rules.slide_paths
    if two_digits_are_free and (found := re.fullmatch(_ROW_AND_COLUMN, typed)):
        row, column = found.groups()
        return "abc"[int(column) - 1] + row

    found = re.fullmatch(_ONE_OR_TWO_PLACES, typed)
    places = [place for place in found.groups() if place] if found else []
    if all(place.isdigit() for place in places):
        return move_of_digits(position, "".join(places))
    cells = [move_of_digits(position, place) if place.isdigit() else place for place in places]
    return "".join(map(str, cells)) if all(cell in rules.cells for cell in cells) else None


def simplified(line: str) -> str:
    """Return `line` without capitals, accents or extra spaces, which people type as they please."""
    return name_key(" ".join(line.split()))


def ask_for_cell(position: Position, board_digit: str, translate: Translator) -> str:
    """Return the question that follows the first digit of a move in Ultimate.

    Raises IllegalMoveError if that small board cannot be played in.
    """
    cells = [str(move_of_digits(position, board_digit + second)) for second in DIGITS]
    if set(cells).isdisjoint(position.legal_moves):
        position.play(cells[0])  # it raises, with the reason why that board is closed
    return translate("text_large.which_cell", board=board_digit, first=cells[0], last=cells[-1])


def help_on_moves(position: Position, translate: Translator) -> Iterator[str]:
    """Yield sentences that give the rules, and say how a move is typed."""
    rules = rules_of(position)
    yield translate(f"rules_line.{rules.name}")
    if rules.has_small_boards:
        yield translate("text_large.how_to_move")
    else:
        yield translate("text.how_to_move")
        yield translate("text.how_to_slide" if rules.slide_paths else "text.row_and_column")


def move_in_words(
    before: Position, move: str, translate: Translator, name_of: NameOf
) -> Iterator[str]:
    """Yield sentences that say who played where, and which piece vanished, if one did."""
    player = name_of(before.turn)
    if len(move) == 2:
        yield translate("text.places", player=player, cell=move)
    else:
        yield translate("text.slides", player=player, source=move[:2], cell=move[2:])
    if vanished := vanishing_cell(before, before.turn):
        yield translate("text.vanishes", cell=vanished)


def reminders(
    position: Position, translate: Translator, name_of: NameOf, person_to_move: bool = True
) -> Iterator[str]:
    """Yield what the side to move must know that the board does not show."""
    if sentence := remark(position):
        yield sentence.explain(translate)
    other_side = opponent(position.turn)
    if oldest := vanishing_cell(position, other_side):
        yield translate("text.oldest", player=name_of(other_side), cell=oldest)
    if person_to_move and must_slide(position):
        yield translate("text.slide", example=position.legal_moves[0])
