"""The parts of a dialogue about a board: the prompt, typed moves, and sentences about moves."""

import sys
from collections.abc import Callable, Iterable, Iterator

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
