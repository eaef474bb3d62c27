"""Games as text, in the shape of chess's Portable Game Notation (PGN).

    [Date "2026.12.25"]
    [X "Ana"]
    [O "Computer"]
    [Level "hard"]
    [Result "*"]

    1. b2 a1 2. c3

A game is written strictly and read leniently. It may have come through a chat, which joins lines,
curls quotes, and turns "..." into "…" and "1/2" into "½".
"""

import datetime
import re
import textwrap
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from itertools import islice

from tateti.errors import ExplainedError, quoted
from tateti.game.game import COMPUTER, TWO_PLAYERS, Game, SavedGame
from tateti.game.matched import FIRST_STEP, MATCHED
from tateti.game.settings import EVERY_LEVEL, Settings
from tateti.game.symbols import clean_name
from tateti.players.levels import SEEDS, STEPS
from tateti.position import Position, opponent
from tateti.reading.lines import MAX_TEXT, open_lines
from tateti.rules import RULES
from tateti.text.language import Translator

MOST_CHARACTERS = MAX_TEXT  # some ten thousand games of Ultimate
MOST_MOVES = 10_000  # in one game
MOST_TAG_CHARACTERS = 200

COMPUTER_NAME = "Computer"
UNKNOWN_DATE = "????.??.??"
UNFINISHED = "*"
RESULT_OF_WINNER = {"X": "1-0", "O": "0-1", None: "1/2-1/2"}

_QUOTES = '"“”„«»'
_CURLED_APOSTROPHES = "\N{LEFT SINGLE QUOTATION MARK}\N{RIGHT SINGLE QUOTATION MARK}"
_DASHES = "-–—−\N{HYPHEN}\N{NON-BREAKING HYPHEN}"
_STRAIGHTENED = str.maketrans(
    dict.fromkeys(_QUOTES, '"')
    | dict.fromkeys(_CURLED_APOSTROPHES, "'")
    | dict.fromkeys(_DASHES, "-")
    | {"…": "...", "½": "1/2"}
)
_TOKEN = re.compile(
    rf"""
      (?P<tag> \[ \s* (?P<name>\w{{1,40}}) \s* (?P<quote>[{_QUOTES}])
               (?P<value> (?:\\.|[^\\]){{0,{MOST_TAG_CHARACTERS}}}? ) [{_QUOTES}] \s? \] )
    | (?P<result> \* | (?:1/2|½|[01]) [{_DASHES}] (?:1/2|½|[01]) )
    | (?P<number> \d{{1,9}} \s? (?:[.…] \s?)+ )
    | (?P<move> (?:[a-z][1-9]){{1,2}} ) [!?]* (?![\w/])
    | (?P<comment> \{{ [^{{}}]* \}} )
    | (?P<space> [\s,\u200b-\u200f\ufeff]+ )
    | (?P<other> \S{{1,41}} )
    """,
    re.VERBOSE | re.IGNORECASE | re.DOTALL,
)


class GameTextError(ExplainedError, ValueError):
    """The text is not a game. The message names the game, the line and the cause."""


# ---- Writing ------------------------------------------------------------------------------------


def write_game(game: Game) -> str:
    """Return the game as text, with the moves that stand. It ends with a line break."""
    tags = [f'[{name} "{_escaped(value)}"]' for name, value in _tags_of(game).items()]
    moves = textwrap.wrap(" ".join(_numbered_moves(game)), width=80)
    lines = [*tags, "", *moves] if moves else tags
    return "\n".join(lines).replace("\0", " ") + "\n"


def result_of(game: Game) -> str:
    """Return "1-0" if X has won, "0-1" if O has, "1/2-1/2" for a draw, or "*" if it goes on."""
    return RESULT_OF_WINNER[game.winner] if game.outcome else UNFINISHED


def player_names(game: Game) -> dict[str, str]:
    """Return the name of each side's player: "Computer", a person's name, or "" for no name."""
    names = dict(zip("XO", game.names, strict=True))
    return {side: names[side] if game.is_person(side) else COMPUTER_NAME for side in "XO"}


def _tags_of(game: Game) -> dict[str, str]:
    names = player_names(game)
    date = game.date.isoformat().replace("-", ".") if game.date else UNKNOWN_DATE
    tags = {"Rules": game.start.rules, "Date": date}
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


def _numbered_moves(game: Game) -> Iterator[str]:
    """Give each move, with a number before each of X's: "1. e5", "d4", "2. b1".

    A zero character stands for the space after a number, so that no line is broken there.
    """
    number = 1
    for ply, move in enumerate(game.moves[: game.played]):
        if game.positions[ply].turn == "X":
            yield f"{number}.\0{move}"
        else:
            yield f"1...\0{move}" if ply == 0 else move
            number += 1


def _escaped(value: str) -> str:
    """Put a backslash before whatever could be taken for the end of a tag."""
    escaped = re.sub(r'["\\]', r"\\\g<0>", value)
    return re.sub(rf"([{_QUOTES[1:]}] ?)\]", r"\1\\]", escaped)  # a curled quote ends one too


# ---- Reading ------------------------------------------------------------------------------------


@dataclass
class _WrittenGame:
    """The tags and the moves of one game, before any of them has been checked."""

    line: int  # on which it begins
    tags: dict[str, str] = field(default_factory=dict)  # by their names in lower case
    moves: list[str] = field(default_factory=list)
    final_result: str | None = None  # chess writes the result again after the last move
    stray_text: str | None = None  # the first thing in it that is neither a tag nor a move


def looks_like_a_game(text: str) -> bool:
    """Say whether the text begins as a game does, or soon has a tag, and so is not a position."""
    kinds = [token.lastgroup for token in islice(_TOKEN.finditer(text.lstrip()), 40)]
    return "tag" in kinds or kinds[:1] in (["number"], ["move"])


def text_of_file(name: str) -> str:
    """Return the text of a file, or of standard input for "-", for `read_games`.

    It stops reading once the text is too long. Raises UnreadableFileError.
    """
    lines, length = [], 0
    for line in open_lines(name):
        lines.append(line)
        length += len(line) + 1
        if length > MOST_CHARACTERS + 1:
            break
    return "\n".join(lines)


def read_one_game(text: str, rules: str, translate: Translator) -> Game:
    """Return the one game that the text holds. Raises an ExplainedError if that is not so."""
    written = list(islice(_split_into_games(text), 2))
    if not written:
        raise GameTextError.because("game_text.none")
    game = _game_from(written[0], rules, translate)
    if len(written) > 1:
        stray = written[1].stray_text
        if stray:
            raise GameTextError.because("game_text.stray", text=quoted(stray))
        raise GameTextError.because("game_text.several")
    return game


def read_games(text: str, rules: str, translate: Translator) -> Iterator[Game | GameTextError]:
    """Give each game in the text, or in its place the error that says why it is not a game.

    `rules` is the rule set of a game that names none. The games have no id, and are not scored.
    Raises GameTextError at once if the text is too long.
    """
    for number, written in enumerate(_split_into_games(text), start=1):
        try:
            yield _game_from(written, rules, translate)
        except ExplainedError as error:
            place = {"number": number, "line": written.line}
            yield GameTextError.because(
                "game_text.in_game", cause=error.explain(translate), **place
            )


def straightened(text: str) -> str:
    """Return the text with the plain characters in the place of those that a chat may put in."""
    return text.translate(_STRAIGHTENED)


def _split_into_games(text: str) -> Iterator[_WrittenGame]:
    if len(text) > MOST_CHARACTERS:
        raise GameTextError.because("game_text.too_long", most=MOST_CHARACTERS // 10**6)
    game, line = None, 1
    for token in _TOKEN.finditer(text):
        if token.lastgroup not in ("space", "comment"):
            if game and _begins_another_game(token, game):
                yield game
                game = None
            game = game or _WrittenGame(line)
            _add_token(game, token)
        line += token[0].count("\n")
    if game:
        yield game


def _begins_another_game(token: re.Match[str], game: _WrittenGame) -> bool:
    """Line breaks cannot tell, for a chat may have joined the lines."""
    if token["tag"]:
        return bool(game.moves or game.final_result) or token["name"].lower() in game.tags
    is_first_number = straightened(token["number"] or "").replace(" ", "").strip() == "1."
    return bool(game.final_result) or (is_first_number and bool(game.moves))


def _add_token(game: _WrittenGame, token: re.Match[str]) -> None:
    if token["tag"]:
        value = re.sub(r"\\(.)", r"\1", token["value"], flags=re.DOTALL)
        was_curled = token["quote"] != '"'
        game.tags[token["name"].lower()] = _uncurled(value) if was_curled else value
    elif token["move"]:
        game.moves.append(token["move"].lower())
    elif token["result"]:
        game.final_result = straightened(token["result"])
    elif token["other"]:
        game.stray_text = game.stray_text or token["other"]


def _uncurled(value: str) -> str:
    """A chat that has curled a tag's quotes has curled those inside it too."""
    return re.sub(f"[{_QUOTES}{_CURLED_APOSTROPHES}]", lambda quote: straightened(quote[0]), value)


def _game_from(written: _WrittenGame, default_rules: str, translate: Translator) -> Game:
    """Check the tags and play the moves. Raises an ExplainedError at the first fault."""
    if written.stray_text:
        raise GameTextError.because("game_text.stray", text=quoted(written.stray_text))
    if len(written.moves) > MOST_MOVES:
        raise GameTextError.because("game_text.too_many_moves", most=translate.number(MOST_MOVES))
    game = Game(_before_the_first_move(written.tags, default_rules))
    for ply, move in enumerate(written.moves, start=1):
        try:
            game.play(move)
        except ExplainedError as error:
            details = {"ply": ply, "move": move, "cause": error.explain(translate)}
            raise GameTextError.because("game_text.illegal", **details) from error
    _apply_result(game, _choice(written.tags, "Result", [*RESULT_OF_WINNER.values(), UNFINISHED]))
    _apply_result(game, written.final_result)
    return game


def _before_the_first_move(tags: dict[str, str], default_rules: str) -> SavedGame:
    """Return the game that the tags describe."""
    rules = _choice(tags, "Rules", RULES) or default_rules
    start = Position(straightened(tags.get("start", "")).strip() or None, rules=rules)
    x_name, o_name = _name(tags.get("x", "")), _name(tags.get("o", ""))
    level = _choice(tags, "Level", EVERY_LEVEL)
    game = SavedGame(TWO_PLAYERS, Settings().level, start, date=_date(tags.get("date", "")))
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
    for choice in choices:
        if choice.lower() == value.lower():
            return choice
    if value:
        details = {"tag": name, "text": quoted(value), "choices": ", ".join(choices)}
        raise GameTextError.because("game_text.bad_tag", **details)
    return None


def _name(text: str) -> str:
    if "\N{REPLACEMENT CHARACTER}" in text:  # it stands for bytes that were not UTF-8
        raise GameTextError.because("game_text.bad_encoding", text=quoted(text))
    return clean_name(text)


def _date(text: str) -> datetime.date | None:
    """Read a date that has its year first. In another order, 01.02 could be either of two days."""
    if not text.strip() or "?" in text:
        return None
    with_dots = re.sub("[-/]", ".", straightened(text).strip())
    try:
        return datetime.datetime.strptime(with_dots, "%Y.%m.%d").date()
    except ValueError as error:
        raise GameTextError.because("game_text.bad_date", text=quoted(text)) from error


def _seed(text: str) -> int:
    if not (text.isdecimal() and int(text) in SEEDS):
        raise GameTextError.because("game_text.bad_seed", text=quoted(text))
    return int(text)


def _apply_result(game: Game, result: str | None) -> None:
    """Take a win on an unfinished board as a resignation, and refuse a result that is untrue.

    "*" is never refused, because whoever types one more move seldom changes the result as well.
    """
    if result in (None, UNFINISHED, result_of(game)):
        return
    if game.outcome or result not in ("1-0", "0-1"):
        raise GameTextError.because("game_text.wrong_result", said=result, real=result_of(game))
    game.resign("O" if result == "1-0" else "X")
