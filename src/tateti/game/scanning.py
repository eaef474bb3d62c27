"""Finds the games in a text, and parts their tags and moves from whatever a chat has added.

A chat may join lines, curl quotes, and turn "..." into "…" and "1/2" into "½". People put words
around a game too. Those are passed over only if the game has tags, which show where it begins.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

MOST_TAG_CHARACTERS = 200

QUOTES = '"“”„«»'
_CURLED_APOSTROPHES = "\N{LEFT SINGLE QUOTATION MARK}\N{RIGHT SINGLE QUOTATION MARK}"
_DASHES = "-–—−\N{HYPHEN}\N{NON-BREAKING HYPHEN}"
_STRAIGHTENED = str.maketrans(
    dict.fromkeys(QUOTES, '"')
    | dict.fromkeys(_CURLED_APOSTROPHES, "'")
    | dict.fromkeys(_DASHES, "-")
    | {"…": "...", "½": "1/2"}
)
_TAG_OPENING = rf"\[ \s* \w{{1,40}} \s* [{QUOTES}]"
# `re` compiles this when it is first used, so that the launch does not wait for it.
_TOKEN = rf"""(?xis)
    [^\S\n]* (?:
      (?P<move> (?:[a-z][1-9]){{1,2}} ) (?P<mark> [!?]{{0,2}} ) (?![\w/])
    | (?P<number> \d{{1,9}} \s? (?: [^\S\n]? [.…] )++ ) (?!\d)
    | (?P<tag> \[ \s* (?P<name>\w{{1,40}}) \s* (?P<quote>[{QUOTES}])
               (?P<value> (?:\\.|[^\\\n]|\n(?![\s>]*\[)){{0,{MOST_TAG_CHARACTERS}}}? )
               [{QUOTES}] \s? \] )
    | (?P<broken_tag> {_TAG_OPENING} | [{QUOTES}] \] )
    | (?P<result> (?: \* | (?:1/2|½|[01]) [{_DASHES}] (?:1/2|½|[01]) ) (?![\w/]) )
    | (?P<comment> \{{ [^{{}}]* \}} | ; (?!-?[)D]) (?: (?!{_TAG_OPENING}) [^\n] )* )
    | (?P<glyph> \$ \d{{1,3}} (?!\w) | [!?]{{1,2}} (?![!?\w]) )
    | (?P<bracket> [()] )
    | (?P<blank_line> \n (?: [^\S\n] | > )* (?=\n) )
    | (?P<space> [\s,>`\u200b-\u200f\ufeff{QUOTES}] )
    | (?P<word> [^\s\[{QUOTES}]{{1,41}} | . )
    )"""
_FIRST_NUMBER = re.compile(r"1\D")  # X's "1." or O's "1..."


class WrittenGame:
    """The tags and the moves of one game, before any of them has been checked."""

    def __init__(self, line: int, is_numbered: bool = False) -> None:
        self.line = line  # on which it begins
        self.is_numbered = is_numbered  # whether it begins with "1.", and so is meant as a game
        self.tags: dict[str, str] = {}  # by their names in lower case
        self.moves: list[str] = []  # those of the main line
        self.words: list[str] = []  # all moves and notes, as `read_tree` takes them
        self.final_result: str | None = None  # chess writes the result again after the last move
        self.stray: str | None = None  # the first thing in it that is no part of a game
        self.stray_is_inside = False  # if not, the game is whole without it and all that follows
        self.depth = 0  # how many side lines are open


def looks_like_a_game(text: str) -> bool:
    """Say whether the text has a tag or begins as a game does, and so is not a position."""
    kinds = (token.lastgroup for token in re.finditer(_TOKEN, text.lstrip()))
    first = list(islice(kinds, 1))
    return first in (["number"], ["mark"], ["tag"]) or "tag" in kinds


@lru_cache  # most games of an export have the same tags
def straightened(text: str) -> str:
    """Return the text with the plain characters in the place of those that a chat may put in."""
    return text.translate(_STRAIGHTENED)


def written_games(text: str) -> Iterator[WrittenGame]:
    """Give each game in the text. Where some have tags, the words between games are left out."""
    has_tags = any(token["tag"] for token in re.finditer(_TOKEN, text))
    for game in _Scanner(has_tags).scan(text):
        if game.tags and not game.stray_is_inside:
            game.stray = None
        is_chat = has_tags and not game.tags and not game.is_numbered and game.stray
        if not is_chat and (game.tags or game.moves or game.stray):
            yield game


class _Scanner:
    """Goes through a text's tokens once, and hands each to the game that it belongs to."""

    def __init__(self, has_tags: bool) -> None:
        self._has_tags = has_tags  # if the text has none, a word spoils the game that it leads into
        self._game = WrittenGame(line=1)
        self._line = 1
        self._last_kind = ""
        self._line_of_moves = 0  # the last line that had a move or a result
        self._began_bare = False  # whether that line began with one, and not with a move's number

    def scan(self, text: str) -> Iterator[WrittenGame]:
        for token in re.finditer(_TOKEN, text):
            kind = "move" if token.lastgroup == "mark" else token.lastgroup or ""
            if kind not in ("space", "blank_line"):
                if self._begins_another_game(kind, token):
                    yield self._finished()
                    self._game = WrittenGame(self._line, is_numbered=_is_first_number(token))
                self._take(kind, token)
            self._last_kind = self._last_kind if kind == "space" else kind
            self._line += token[0].count("\n")
        yield self._finished()

    def _begins_another_game(self, kind: str, token: re.Match[str]) -> bool:
        """Say whether a token begins a game. One line break never does: a chat may add some."""
        game = self._game
        if not (game.tags or game.words or game.stray or game.final_result):
            return not game.is_numbered or kind == "tag"
        if kind == "tag":
            is_repeated = token["name"].lower() in game.tags
            return is_repeated or bool(game.moves or game.final_result or not game.tags)
        if game.depth and not game.stray:
            return False
        if kind == "number":
            stands_apart = self._has_tags or game.is_numbered or self._last_kind == "blank_line"
            follows_words = game.stray and not game.tags and stands_apart
            if _is_first_number(token) and (game.moves or follows_words):
                return True
            if not (game.final_result or _FIRST_NUMBER.match(token["number"])):
                return False
        if game.tags:
            return bool(game.final_result) and kind == "number" and not game.stray
        return bool(game.final_result) or self._last_kind == "blank_line"

    def _take(self, kind: str, token: re.Match[str]) -> None:
        game, text = self._game, token[0].strip()
        if kind == "tag":
            game.tags[token["name"].lower()] = _tag_value(token["value"], token["quote"])
        elif kind in ("word", "broken_tag") or (text == ")" and not game.depth):
            self._take_stray(text, is_broken_tag=kind == "broken_tag")
        elif game.stray or game.final_result:
            self._take_after_the_end(kind, text)
        elif kind == "comment":
            inside = text[1:-1] if text[0] == "{" else text[1:].replace("{", "(").replace("}", ")")
            game.words.append("{" + " ".join(re.sub(r"\n[\s>]*", " ", inside).split()) + "}")
        elif kind in ("glyph", "bracket"):
            game.words.append(text)
            game.depth += (text == "(") - (text == ")")
        elif kind != "number":
            self._take_move_or_result(token)

    def _take_move_or_result(self, token: re.Match[str]) -> None:
        game = self._game
        if self._line != self._line_of_moves:
            self._line_of_moves, self._began_bare = self._line, self._last_kind != "number"
        if token["move"]:
            game.words += filter(None, [token["move"].lower(), token["mark"]])
            game.moves += [] if game.depth else [token["move"].lower()]
        elif not game.depth:
            game.final_result = straightened(token["result"])

    def _take_stray(self, text: str, is_broken_tag: bool) -> None:
        """Note a word, and whether it may be a mistyped move or a sentence that begins with one."""
        game = self._game
        if not game.stray:
            is_mistyped = self._last_kind == "number" or re.fullmatch(r"[a-zA-Z]\d+\w*", text)
            is_sentence = self._began_bare and self._line == self._line_of_moves and text.isalpha()
            game.stray, game.stray_is_inside = text, bool(is_mistyped or is_sentence)
        if is_broken_tag:
            game.stray, game.stray_is_inside, game.is_numbered = text, True, True

    def _take_after_the_end(self, kind: str, text: str) -> None:
        """Look at what follows a word or the result. If the moves go on, the word was inside."""
        game = self._game
        if kind == "move" and (self._last_kind == "number" or self._line == self._line_of_moves):
            game.stray, game.stray_is_inside = game.stray or text, True
        elif kind == "number" and game.tags and not (game.moves or game.stray_is_inside):
            game.stray = None  # the tags and the moves came in two messages
        elif kind == "move" and not (game.moves and game.stray):
            game.stray, game.stray_is_inside = game.stray or text, True

    def _finished(self) -> WrittenGame:
        """Return the game, without a bracket that only opened a remark after it."""
        game = self._game
        if game.depth == 1 and game.words[-1] == "(" and game.stray:
            game.words.pop()
        elif game.depth:
            game.stray, game.stray_is_inside = game.stray or "(", True
        return game


def _is_first_number(token: re.Match[str]) -> bool:
    return token["number"] in ("1.", "1 .")


@lru_cache
def _tag_value(written: str, opening_quote: str) -> str:
    value = re.sub(r"\\(.)", r"\1", written, flags=re.DOTALL)
    if opening_quote == '"':
        return value
    # A chat that has curled a tag's quotes has curled those inside it too.
    return re.sub(f"[{QUOTES}{_CURLED_APOSTROPHES}]", lambda quote: straightened(quote[0]), value)
