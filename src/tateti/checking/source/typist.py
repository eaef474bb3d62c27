"""Stands in for the person who plays a program's game, and learns what each prompt accepts."""

import re
from collections import Counter
from functools import cache
from random import Random
from typing import NamedTuple

from tateti.checking.source.program import Program

CLICK = "click"  # the prompt of a window, which is answered with a seed for one event

_NEAR = 15  # lines, within which a program usually compares what was typed
_OF_A_SIZE = re.compile(r"(?i)size(?!of|\(\))|tama[ñn]|dimen|how (big|large)|in.?a.?row")
_OF_A_MOVE = re.compile(r"(?i)\b(row|col|move|fila|pos)")
_X_OR_O = re.compile(r"(?i)\b([xo])(?:\W+(?:or|[oóu]|ou)\W+|\W*/\W*)([xo])\b")
_YES_OR_NO = re.compile(r"(?i)\b(yes|s[ií]|[ys])\W*/\W*(no?)\b")
_AN_OPTION = 3  # the weight from which an answer is sure to be tried
# 1 and 2 are a row, a column or a cell, whether the program counts from 0 or from 1.
_DIGIT_WEIGHTS = {0: 2, 1: 8, 2: 8, 3: 3}


class Prompt(NamedTuple):
    file: str
    line: int
    caller: int  # the line that called this function, which may read for several others
    wants: str  # CLICK, "number" or ""


class Answer(NamedTuple):
    text: str
    style: str  # a prompt that refuses one answer most likely refuses others of its style


class Typist:
    """Answers at random, so as to take every way through a game's menus, and none that is shut."""

    def __init__(self, program: Program) -> None:
        self.options_tried = 0
        self._program = program
        self._random = Random(0)
        self._candidates = cache(self._likely_answers)
        # For each prompt, where each answer led: to another prompt, or to None for the search.
        self._led_to: dict[Prompt, dict[Answer, Prompt | None]] = {}
        self._refused: Counter[tuple[Prompt, Answer | str]] = Counter()  # answers and styles
        self._game: list[tuple[Prompt, Answer]] = []

    def answer(self, prompt: Prompt, is_playing: bool) -> str:
        """Return a line to type. Once `is_playing`, it keeps to what is known to work."""
        if prompt.wants == CLICK:
            return str(self._random.randrange(10**6))
        if self._game and not is_playing:  # to be asked something again is to have been refused
            self._learn(prompt, all(prompt != asked for asked, _ in self._game[-3:]))
        known, candidates = self._led_to.get(prompt, {}), self._candidates(prompt)
        options = (one for one, weight in candidates.items() if weight >= _AN_OPTION)
        untried = [one for one in options if one not in known and not self._refused[prompt, one]]
        if untried and not is_playing:
            self.options_tried += 1
            answer = untried[0]
        elif known and not is_playing and self._random.random() < 0.6:
            way = self._random.choice(list(dict.fromkeys(known.values())))
            answer = self._random.choice([one for one in known if known[one] == way])
        else:
            weights = [self._weight(prompt, one, is_playing) for one in candidates]
            [answer] = self._random.choices(list(candidates), weights)
        self._game.append((prompt, answer))
        return answer.text

    def repeat(self, prompt: Prompt, line: str) -> None:
        """Note a line of an earlier run that is typed again, so as not to play that cell twice."""
        self._game += [(prompt, one) for one in self._candidates(prompt) if one.text == line]

    def end_game(self, has_reached_the_search: bool) -> None:
        """Learn from the last answer of a run."""
        if self._game:
            self._learn(None, has_reached_the_search)
        self._game = []

    def _learn(self, following: Prompt | None, is_accepted: bool) -> None:
        """Note where the last answer led, or that it was refused."""
        prompt, answer = self._game[-1]
        known = self._led_to.setdefault(prompt, {})
        if is_accepted and (following is None or answer not in known):
            known[answer] = following
        elif not is_accepted:
            self._refused.update([(prompt, answer), (prompt, answer.style)])

    def _weight(self, prompt: Prompt, answer: Answer, is_playing: bool) -> float:
        """Return how likely an answer is to be typed, after all that has been learnt."""
        known = self._led_to.get(prompt, {})
        weight = self._candidates(prompt)[answer] * 0.2 ** min(self._refused[prompt, answer], 4)
        # A move may be refused only because its cell is taken, so a style that worked once stays.
        if all(one.style != answer.style for one in known):
            weight *= 0.5 ** min(self._refused[prompt, answer.style], 12)
            weight *= 0.001 if is_playing else 1
        if is_playing:
            repeats = self._game.count((prompt, answer))
            return weight * (10 if answer in known else 1) / (1 + 3 * repeats)
        return weight * (0.05 if answer in known else 1)

    def _likely_answers(self, prompt: Prompt) -> dict[Answer, float]:
        """Return what to try, each with its weight: numbers, and the program's own words."""
        lines = self._program.copy.texts[prompt.file].split("\n")
        code = " ".join(lines[max(0, prompt.line - 2) : prompt.line])
        if _OF_A_SIZE.search(code) and not _OF_A_MOVE.search(code):  # it may be a menu of sizes
            return {Answer("3", "size"): 1000, Answer("3x3", "square"): 2, Answer("1", "menu"): 1}
        weights = {Answer(str(n), "digit"): _DIGIT_WEIGHTS.get(n, 1.0) for n in range(10)}
        if prompt.wants == "number":
            return weights
        weights |= {Answer(word, "word"): 0.5 for word in ("X", "O", "y", "n", "s", "")}
        weights |= {Answer(f"{c}{n}", f"from {c.isupper()}"): 0.3 for c in "abcABC" for n in "123"}
        separators = {" ", ",", ""}
        for file, line, literal in self._program.literals:
            is_near = file == prompt.file and -2 <= line - prompt.line <= _NEAR
            is_near |= line == prompt.caller  # as in `choose(["top", "middle", "bottom"])`
            is_near |= literal in re.findall(r"\w\w+", code)  # as in "Level (easy/hard): "
            if isinstance(literal, str) and re.fullmatch(r"[^\W_][\w-]{0,11}", literal):
                answer = Answer(literal, "digit" if literal.isdigit() else literal)
                weights[answer] = max(weights.get(answer, 0), 6 if is_near else 0.2)
            elif is_near and literal in (":", ";", "-", ".", ", ", "/"):
                separators.add(str(literal))
        for between in sorted(separators):
            for row, column in (divmod(n, 4) for n in range(16)):
                weight = 1.5 if {row, column} <= {1, 2} else 0.1
                weights[Answer(f"{row}{between}{column}", f"pair{between}")] = weight
        # Many a game takes whatever is typed for the person's mark, and then cannot see them win.
        if (offer := _X_OR_O.search(code)) and not re.search(r"\d", code):
            weights = {answer: weight / 10**4 for answer, weight in weights.items()}
            weights |= {Answer(mark, "offered"): _AN_OPTION for mark in offer.groups()}
        if offer := _YES_OR_NO.search(code):
            weights |= {Answer(word, word): _AN_OPTION for word in offer.groups()}
        return weights
