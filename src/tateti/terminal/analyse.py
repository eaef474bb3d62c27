"""`tateti analyse`: the value of every move, for people or as JSON."""

import json
from collections.abc import Iterable
from types import SimpleNamespace

from tateti.analysis import analyse
from tateti.errors import InvalidPositionError
from tateti.learn.phrases import ending_text, state_text, value_text
from tateti.play.game import TWO_PLAYERS, Game, Record
from tateti.play.settings import Settings
from tateti.position import Position
from tateti.rules import DEFAULT_RULES
from tateti.rules.notation import CELLS
from tateti.rules.results import best_moves
from tateti.terminal.lines import MAX_LINE, input_lines
from tateti.terminal.options import position_argument
from tateti.terminal.output import grid, print_error
from tateti.text.language import Language


def print_analysis(position: Position, words: Language, as_json: bool) -> None:
    # Flushed, so that a program can write a line and wait for its answer.
    print(_for_programs(position) if as_json else _for_people(position, words), flush=True)


def analyse_lines(lines: Iterable[str | None], rules: str, words: Language, as_json: bool) -> int:
    """Returns the exit status: 1 if any line was bad."""
    status = 0
    for number, line in enumerate(lines, start=1):
        try:
            if line is None:
                raise InvalidPositionError.because("text.too_long", limit=MAX_LINE)
            if line and not line.startswith("#"):
                print_analysis(Position(line, rules=rules), words, as_json)
        except InvalidPositionError as error:
            status = 1
            print_error(f"line {number}: {error}")
            if as_json:
                print(json.dumps({"line": number, "error": str(error)}), flush=True)
    return status


def _for_programs(position: Position) -> str:
    values, outcome = analyse(position), position.outcome
    return json.dumps(
        {
            "position": str(position),
            "rules": position.rules,
            "outcome": outcome and outcome._asdict(),
            "best": best_moves(values),
            "moves": {move: value._asdict() for move, value in values.items()},
        }
    )


def _for_people(position: Position, words: Language) -> str:
    values = analyse(position)
    labels = {move: value_text(words, value) for move, value in values.items()}
    game = Game(Record(TWO_PLAYERS, "perfect", position))
    lines = [
        f"{position} ({words(f'rules.{position.rules}')}): {state_text(words, Settings(), game)}",
        grid([position[cell] or labels.get(cell, ".") for cell in CELLS]),
        *(f"{move}: {label}" for move, label in labels.items() if move not in CELLS),
    ]
    if best := best_moves(values):
        lines.append(words("text.best", moves=", ".join(best), value=labels[best[0]]))
    elif ending := ending_text(words, Settings(), game):
        lines.append(ending)
    return "\n".join(lines) + "\n"


def analyse_all(options: SimpleNamespace, words: Language) -> int:
    rules = options.rules or DEFAULT_RULES
    if not options.operands:
        return analyse_lines(input_lines(), rules, words, options.json)
    for position in [position_argument(text, rules, words) for text in options.operands]:
        print_analysis(position, words, options.json)
    return 0
