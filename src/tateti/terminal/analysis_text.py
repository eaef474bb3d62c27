"""What `tateti analyse` says about one position: exact values, or an estimate."""

import json

from tateti.analysis import analyse
from tateti.learn.phrases import ending_text, outlook_text, state_text, value_text
from tateti.play.game import TWO_PLAYERS, Game, Record
from tateti.play.settings import Settings
from tateti.players.estimates import Outlook, estimate
from tateti.position import Position, rules_of, state_of
from tateti.rules.notation import CELLS
from tateti.rules.results import best_moves
from tateti.terminal.board_text import LETTERS, BoardText
from tateti.terminal.output import grid
from tateti.text.language import Language


def for_programs(position: Position, seconds: float | None) -> str:
    outcome = position.outcome
    answer: dict[str, object] = {
        "position": str(position),
        "rules": position.rules,
        "outcome": outcome and outcome._asdict(),
    }
    if rules_of(position).solved:
        values = analyse(position)
        moves = {move: value._asdict() for move, value in values.items()}
        answer |= {"best": best_moves(values), "moves": moves}
    elif outcome:
        answer |= {"best": [], "estimate": None}
    else:
        found = estimate(position, seconds=seconds)._asdict()
        answer |= {"best": [found.pop("move")], "estimate": found}
    return json.dumps(answer)


def for_people(position: Position, seconds: float | None, words: Language) -> str:
    game, solved = Game(Record(TWO_PLAYERS, "perfect", position)), rules_of(position).solved
    lines = [
        f"{position} ({words(f'rules.{position.rules}')}): {state_text(words, Settings(), game)}",
        *(_values(position, words) if solved else _estimate(position, seconds, words)),
    ]
    if ending := ending_text(words, Settings(), game):
        lines.append(ending)
    return "\n".join(lines) + "\n"


def _values(position: Position, words: Language) -> list[str]:
    values = analyse(position)
    labels = {move: value_text(words, value) for move, value in values.items()}
    lines = [
        grid([position[cell] or labels.get(cell, ".") for cell in CELLS]),
        *(f"{move}: {label}" for move, label in labels.items() if move not in CELLS),
        *_remark(position, words),
    ]
    if best := best_moves(values):
        lines.append(words("text.best", moves=", ".join(best), value=labels[best[0]]))
    return lines


def _estimate(position: Position, seconds: float | None, words: Language) -> list[str]:
    board = BoardText(words, LETTERS, str)
    lines = [board.drawn(position), *board.closed_boards(position), *_remark(position, words)]
    if not position.outcome:
        found = estimate(position, seconds=seconds)
        worth = outlook_text(words, Outlook(*found, line=()))
        key = "text.best" if found.proven else "text.looks_best"
        lines.append(words(key, moves=found.move, value=worth))
        lines.append(words("text.searched", depth=found.depth, nodes=words.number(found.nodes)))
    return lines


def _remark(position: Position, words: Language) -> list[str]:
    remark = rules_of(position).remark(state_of(position))
    return [remark.explain(words)] if remark else []
