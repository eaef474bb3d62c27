"""Tests a program's recursive search, by comparing its scores with the true results.

Programs differ in what they pass to the search and in whose side they count from. So each such
convention is tried, and the search is right if it is right under any one of them.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import islice, product
from random import Random
from typing import NamedTuple

from tateti.checking.cause.jobs import O_WON, UNFINISHED, X_WON, boards, sign
from tateti.checking.failures import BotError, LateError
from tateti.checking.grading import move_values
from tateti.checking.source.encodings import (
    Argument,
    Reading,
    Role,
    Setting,
    free_cells,
    roles_by_name,
    roles_for,
)
from tateti.checking.source.outline import Function, Kind, last_name
from tateti.checking.source.program import PROBE_SECONDS, Returned
from tateti.position import Position

# The side for which a positive score is good.
_VIEWPOINTS = (Role.OWN_MARK, Role.OTHER_MARK, Role.MOVERS_MARK, Role.WAITERS_MARK)
_SIGNS = {"win": 1, "draw": 0, "loss": -1}
_MOST_CONVENTIONS = 64  # ways to fill the parameters
_SECONDS = 30.0  # for one search in the whole test, which may be of eight free cells


class Convention(NamedTuple):
    """How a search function is called, and what its result means."""

    function: Function
    arguments: tuple[Argument, ...]
    viewpoint: Role
    at: int  # where the score is among the values that it returns
    is_one_of_a_pair: bool  # like `max_value`, which is called only on one side's turn

    def counts_for(self, position: Position, setting: Setting) -> str:
        """Return the side for which a positive score is good in `position`."""
        return "X" if setting.value(self.viewpoint, position) == setting.encoding.x else "O"

    def applies_to(self, position: Position, setting: Setting) -> bool:
        if not self.is_one_of_a_pair:
            return True
        maximises = "max" in last_name(self.function.name).lower()
        return maximises == (position.turn == self.counts_for(position, setting))

    def expected(self, position: Position, setting: Setting) -> int:
        """Return the sign that the score must have."""
        for_x = result_for_x(position)
        return for_x if self.counts_for(position, setting) == "X" else -for_x

    def score(self, result: Returned | BotError) -> object:
        is_there = isinstance(result, Returned) and self.at < len(result.values)
        return result.values[self.at] if isinstance(result, Returned) and is_there else None

    def is_right(self, position: Position, result: Returned | BotError, setting: Setting) -> bool:
        return sign(self.score(result)) == self.expected(position, setting)

    def results(
        self, positions: Sequence[Position], setting: Setting, seconds: float = _SECONDS
    ) -> Iterator[Returned | BotError]:
        calls = (setting.call(self.function, self.arguments, position) for position in positions)
        return setting.program.call_all(calls, seconds)


class Fit(NamedTuple):
    """A convention, and the share of a sample of boards that the search gets right under it."""

    convention: Convention
    on_won_boards: float
    on_all_boards: float

    @property
    def is_plain(self) -> bool:
        """Whether this must be the convention that the program means, even if it has faults."""
        parameters = self.convention.function.parameters[: len(self.convention.arguments)]
        is_named = (Kind.VALUE not in p.kinds or roles_by_name(p.name) for p in parameters)
        return self.on_won_boards >= 0.9 and self.on_all_boards >= 0.5 and all(is_named)

    @property
    def has_a_flag_backwards(self) -> bool:
        """Whether a parameter such as `is_max` is true when the search minimises."""
        convention = self.convention
        backwards = {Role.OWN_MARK: Role.IS_OTHERS_TURN, Role.OTHER_MARK: Role.IS_OWN_TURN}
        return any(
            "max" in parameter.name.lower() and role is backwards.get(convention.viewpoint)
            for parameter, role in zip(
                convention.function.parameters, convention.arguments, strict=False
            )
        )


@cache
def result_for_x(position: Position) -> int:
    """Return 1 if X wins with best play, -1 if O does, and 0 for a draw."""
    state = boards()[position]
    if state != UNFINISHED:
        return {X_WON: 1, O_WON: -1}.get(state, 0)
    for_mover = _SIGNS[max(move_values(position).values()).result]
    return for_mover if position.turn == "X" else -for_mover


@cache
def _sample() -> list[Position]:
    """Return some boards that are quick to search, for each state, result and side to move."""
    kinds: dict[object, list[Position]] = {}
    for position, state in boards().items():
        if free_cells(position) <= 4:
            kinds.setdefault((state, result_for_x(position), position.turn), []).append(position)
    return [position for alike in kinds.values() for position in Random(0).sample(alike, 10)]


def best_fit(function: Function, setting: Setting, is_one_of_a_pair: bool) -> Fit | None:
    """Return the convention under which the search is right most often."""
    fits = []
    sample = _sample()
    sees_the_end_from_zero = False
    for arguments in islice(_argument_lists(function, setting), _MOST_CONVENTIONS):
        # A count of the pieces is passed only to a search that needs it to see the game's end.
        # For any other it is a depth, and a large one could step over a wrong limit and hide it.
        if Role.FILLED_CELLS in arguments and sees_the_end_from_zero:
            continue
        first = Convention(function, arguments, _VIEWPOINTS[0], 0, is_one_of_a_pair)
        results = list(first.results(sample, setting, PROBE_SECONDS))
        if isinstance(results[-1], LateError):
            return None
        results += results[-1:] * (len(sample) - len(results))  # it crashed at the last of them
        for viewpoint, at in product(
            _VIEWPOINTS[:2] if is_one_of_a_pair else _VIEWPOINTS, range(3)
        ):
            convention = first._replace(viewpoint=viewpoint, at=at)
            right = {
                position: convention.is_right(position, result, setting)
                for position, result in zip(sample, results, strict=True)
                if convention.applies_to(position, setting)
            }
            won = [is_right for p, is_right in right.items() if boards()[p] in (X_WON, O_WON)]
            fits.append(Fit(convention, sum(won) / len(won), sum(right.values()) / len(right)))
            if fits[-1].on_all_boards == 1:
                return fits[-1]
            if Role.ZERO in arguments and Role.FILLED_CELLS not in arguments:
                sees_the_end_from_zero |= all(right[p] for p in right if p.outcome)
    fits = [fit for fit in fits if not fit.has_a_flag_backwards]
    return max(fits, key=lambda fit: fit.on_won_boards + fit.on_all_boards, default=None)


def search_is_right(reading: Reading) -> bool:
    """Say whether the search gives the right score on a sample of boards, in this encoding."""
    program = reading.setting.program
    reached = program.outline.reached_from(reading.function)
    searches = [function for function in program.outline.searches if function in reached]
    fits = (
        best_fit(one, reading.setting, is_a_pair(searches)) if program.can_call(one) else None
        for one in searches
    )
    return bool(searches) and all(fit and fit.on_all_boards == 1 for fit in fits)


def is_a_pair(searches: Sequence[Function]) -> bool:
    """Say whether these are the two halves of one search, as `max_value` and `min_value` are."""
    return len(searches) == 2 and all(map(_is_half, searches))


def _is_half(function: Function) -> bool:
    halves = set(re.findall("max|min", last_name(function.name).lower()))
    return len(halves) == 1 and "nega" not in function.name.lower()


def _argument_lists(function: Function, setting: Setting) -> Iterator[tuple[Argument, ...]]:
    options = []
    for parameter in function.parameters:
        if parameter.has_default and not roles_by_name(parameter.name):
            break
        roles = [role for role in roles_for(parameter) if not isinstance(role, int | str)]
        options.append(roles)
        if Role.OWN_MARK in roles:
            roles += [Role.MOVERS_MARK, Role.WAITERS_MARK]
    for arguments in islice(product(*options), 10_000):
        # With only the other side's mark it would search for that side, and hide this one's fault.
        is_for_this_side = Role.OWN_MARK in arguments or Role.OTHER_MARK not in arguments
        if is_for_this_side and setting.can_pass(function, arguments):
            yield arguments


def side_that_wins(position: Position) -> str | None:
    """Return the side that wins from `position` with best play, or None for a draw."""
    return {1: "X", -1: "O"}.get(result_for_x(position))
