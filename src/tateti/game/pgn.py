"""Games as text, in the shape of chess's Portable Game Notation (PGN).

    [Id "5f0c2a9be1d34477"]
    [Date "2026.12.25"]
    [X "Ana"]
    [O "Computer"]
    [Level "hard"]
    [Result "*"]

    1. b2 a1 2. c3

A game is written strictly and read leniently: `scanning.py` finds it among a chat's words.
"""

import datetime
import re
import textwrap
from collections.abc import Collection, Iterator
from contextlib import suppress
from functools import lru_cache

from tateti.errors import ExplainedError, quoted
from tateti.game.game import COMPUTER, TWO_PLAYERS, Game, SavedGame
from tateti.game.matched import FIRST_STEP, MATCHED
from tateti.game.person import clean_name, name_key
from tateti.game.scanning import QUOTES, WrittenGame, straightened, written_games
from tateti.game.settings import EVERY_LEVEL, Settings
from tateti.game.tree import Node, read_tree, write_tree
from tateti.line import Line
from tateti.players.levels import SEEDS, STEPS
from tateti.position import Position, opponent
from tateti.rules import RULES
from tateti.text.language import Translator

MOST_MOVES = 10_000  # in one game, with its side lines

COMPUTER_NAME = "Computer"
UNKNOWN_DATE = "????.??.??"
UNFINISHED = "*"
RESULT_OF_WINNER = {"X": "1-0", "O": "0-1", None: "1/2-1/2"}

_TAGS = ("id", "rules", "date", "x", "o", "level", "step", "seed", "computer", "start", "result")


class GameTextError(ExplainedError, ValueError):
    """The text is not a game. The message names the game, the line and the cause."""


# ---- Writing ------------------------------------------------------------------------------------


def write_game(game: Game) -> str:
    """Return the game as text, with the moves that stand and any notes. It ends a line."""
    tags = [f'[{name} "{_escaped(value)}"]' for name, value in _tags_of(game).items()]
    words = write_tree(game.tree(), game.standing_moves, game.start.turn)
    # A line is broken only before a number, so a zero character stands for the other spaces.
    moves = textwrap.wrap(
        re.sub(r" (?!\d+\.)", "\0", words), 80, break_long_words=False, break_on_hyphens=False
    )
    lines = [*tags, "", *moves] if moves else tags
    return "\n".join(lines).replace("\0", " ") + "\n"


def result_of(game: Game) -> str:
    """Return "1-0" if X has won, "0-1" if O has, "1/2-1/2" for a draw, or "*" if it goes on."""
    outcome = game.outcome
    return RESULT_OF_WINNER[outcome.winner] if outcome else UNFINISHED


def player_names(game: Game) -> dict[str, str]:
    """Return the name of each side's player: "Computer", a person's name, or "" for no name."""
    names = dict(zip("XO", game.names, strict=True))
    return {side: names[side] if game.is_person(side) else COMPUTER_NAME for side in "XO"}


def _tags_of(game: Game) -> dict[str, str]:
    names = player_names(game)
    date = game.date.isoformat().replace("-", ".") if game.date else UNKNOWN_DATE
    tags = {"Rules": game.start.rules, **({"Id": game.id} if game.id else {}), "Date": date}
    tags |= {side: name for side, name in names.items() if name}
    if game.mode != TWO_PLAYERS:
        tags["Level"] = game.level
        if game.step:
            tags["Step"] = str(game.step)
        if seed := game.as_saved.seed:  # without it, the step's moves could not be explained
            tags["Seed"] = str(seed)
        if game.person_side == "O" and names["O"].lower() == COMPUTER_NAME.lower():
            tags["Computer"] = "X"  # the person's name would hide which side is the computer
    if game.start != Position(rules=game.start.rules):
        tags["Start"] = str(game.start)
    return tags | {"Result": result_of(game)}


def _escaped(value: str) -> str:
    """Put a backslash before whatever could be taken for the end of a tag."""
    escaped = re.sub(r'["\\]', r"\\\g<0>", value)
    return re.sub(rf"([{QUOTES[1:]}] ?)\]", r"\1\\]", escaped)  # a curled quote ends one too


# ---- Reading ------------------------------------------------------------------------------------


def read_one_game(text: str, rules: str, translate: Translator) -> Game:
    """Return the one game that the text holds. Raises an ExplainedError if that is not so.

    A reply may quote the messages before it, so of several copies of one game, it is the longest.
    """
    written = list(written_games(text))
    if not written:
        raise GameTextError.because("game_text.none")
    if holds_several(text):
        for one in written:
            _check_no_stray(one)
        raise GameTextError.because("game_text.several")
    longest = max(written, key=lambda one: (len(one.moves), one.tags.get("result") != UNFINISHED))
    return game_from(longest, rules, translate)


def holds_several(text: str) -> bool:
    """Say whether the text has different games, and not one game at several stages."""
    games = written_games(text)
    first = next(games, None)
    longest = first.moves if first else []
    for other in games:
        shorter, longest = sorted((longest, other.moves), key=len)
        has_its_id = first and "id" in other.tags and other.tags["id"] == first.tags.get("id")
        if not has_its_id or longest[: len(shorter)] != shorter:
            return True
    return False


def read_games(text: str, rules: str, translate: Translator) -> Iterator[Game | GameTextError]:
    """Give each game in the text, or in its place the error that says why it is not a game.

    `rules` is the rule set of a game that names none.
    """
    for number, written in enumerate(written_games(text), start=1):
        try:
            yield game_from(written, rules, translate)
        except ExplainedError as error:
            details = {"number": number, "line": written.line, "cause": error}
            yield GameTextError.because("game_text.in_game", **details)


def game_from(written: WrittenGame, default_rules: str, translate: Translator) -> Game:
    """Check the tags and play the moves. Raises an ExplainedError at the first fault."""
    _check_no_stray(written)
    words = written.words
    if len(words) > MOST_MOVES and sum(word[0].isalpha() for word in words) > MOST_MOVES:
        raise GameTextError.because("game_text.too_many_moves", most=translate.number(MOST_MOVES))
    rules = _rules(written.tags, translate) or default_rules
    game = Game(_before_the_first_move(written.tags, rules))
    for move in written.moves:
        _play(game, move, "game_text.illegal")
    if words != written.moves:
        root = read_tree(" ".join(words))
        _check_side_lines(Line(game.start), root)
        game.notes = write_tree(root, written.moves, game.start.turn)
    _apply_result(game, _choice(written.tags, "Result", [*RESULT_OF_WINNER.values(), UNFINISHED]))
    _apply_result(game, written.final_result)
    return game


def _check_no_stray(written: WrittenGame) -> None:
    if written.stray:
        key = "game_text.stray_inside" if written.tags else "game_text.stray"
        raise GameTextError.because(key, text=quoted(written.stray))


def _play(line: Line, move: str, error_key: str) -> None:
    try:
        line.play(move)
    except ExplainedError as error:
        details = {"ply": line.played + 1, "move": move, "cause": error}
        raise GameTextError.because(error_key, **details) from error


def _check_side_lines(line: Line, root: Node) -> None:
    """Play every move of the tree on `line`, depth first."""
    waiting = [(0, child) for child in root.children.values()]
    while waiting:
        depth, node = waiting.pop()
        line.go_to(depth)
        _play(line, node.move, "game_text.illegal_side_line")
        waiting += [(depth + 1, child) for child in node.children.values()]


def _rules(tags: dict[str, str], translate: Translator) -> str | None:
    """Return the rule set that the tags name. It is an error to name one in an unknown tag."""
    if rules := _choice(tags, "Rules", RULES):
        return rules
    for name in tags.keys() - _TAGS:
        for rules in RULES:
            if name_key(tags[name].strip()) in (rules, name_key(translate(f"rules.{rules}"))):
                raise GameTextError.because("game_text.rules_tag", tag=quoted(name), rules=rules)
    return None


def _before_the_first_move(tags: dict[str, str], rules: str) -> SavedGame:
    """Return the game that the tags describe."""
    start = Position(straightened(tags.get("start", "")).strip() or None, rules=rules)
    x_name, o_name = clean_name(tags.get("x", "")), clean_name(tags.get("o", ""))
    level = _choice(tags, "Level", EVERY_LEVEL)
    game = SavedGame(TWO_PLAYERS, Settings().level, start, date=_date(tags.get("date", "")))
    game = game._replace(id=_id(tags.get("id", "")))
    if level is None:
        return game._replace(names=(x_name, o_name))

    only_x_is_computer = x_name.lower() == COMPUTER_NAME.lower() != o_name.lower()
    computer_side = _choice(tags, "Computer", ("X", "O")) or ("X" if only_x_is_computer else "O")
    return game._replace(
        mode=COMPUTER,
        level=level,
        person_side=opponent(computer_side),
        names=("", o_name) if computer_side == "X" else (x_name, ""),
        step=int(_choice(tags, "Step", STEPS) or FIRST_STEP) if level == MATCHED else 0,
        seed=_seed(tags.get("seed", "").strip() or "0"),
    )


def _choice(tags: dict[str, str], name: str, choices: Collection[str]) -> str | None:
    """Return which of the choices a tag holds, in any letter case, or None if it is absent."""
    value = straightened(tags.get(name.lower(), "")).strip()
    for choice in choices if value else ():
        if choice.lower() == value.lower():
            return choice
    if value:
        details = {"tag": name, "text": quoted(value), "choices": ", ".join(choices)}
        raise GameTextError.because("game_text.bad_tag", **details)
    return None


def _id(text: str) -> str:
    game_id = straightened(text).strip().lower()
    if not re.fullmatch(r"[0-9a-z-]{0,64}", game_id):
        raise GameTextError.because("game_text.bad_id", text=quoted(text))
    return game_id


@lru_cache  # many games of an export share a day
def _date(text: str) -> datetime.date | None:
    """Read a date that has its year first. In another order, 01.02 could be either of two days."""
    with_dots = re.sub("[-/]", ".", straightened(text).strip())
    if "?" in text or re.fullmatch(r"(\d{4}(\.\d\d?)?)?", with_dots):
        return None  # the day is not known
    with suppress(ValueError):
        return datetime.datetime.strptime(with_dots, "%Y.%m.%d").date()
    raise GameTextError.because("game_text.bad_date", text=quoted(text))


def _seed(text: str) -> int:
    if not (text.isdecimal() and int(text) in SEEDS):
        raise GameTextError.because("game_text.bad_seed", text=quoted(text))
    return int(text)


def _apply_result(game: Game, result: str | None) -> None:
    """Take a win on an unfinished board as a resignation, and refuse a result that is untrue.

    "*" is never refused, because whoever types one more move seldom changes the result as well.
    """
    if result in (None, UNFINISHED) or result == result_of(game):
        return
    if game.outcome or result not in ("1-0", "0-1"):
        raise GameTextError.because("game_text.wrong_result", said=result, real=result_of(game))
    game.resign("O" if result == "1-0" else "X")
