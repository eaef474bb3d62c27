"""Chooses what the next game is: its rules, its players, who starts, and its match."""

from typing import Any

from tateti.game.game import COMPUTER, TWO_PLAYERS, Game, SavedGame, Series
from tateti.game.settings import Settings
from tateti.position import Position, empty_board, opponent


def from_settings(settings: Settings, start: Position, person_side: str = "X") -> SavedGame:
    """Return a game with no moves, between the players on the cards."""
    person = settings.names[0] if settings.mode == COMPUTER else ""
    names = (person, "") if person_side == "X" else ("", person)
    return SavedGame(
        settings.mode,
        settings.level,
        start,
        names=settings.names if settings.mode == TWO_PLAYERS else names,
        person_side=person_side,
    )


def by_message(names: tuple[str, str], rules: str, side_here: str) -> SavedGame:
    """Return a game by message. Whoever begins it moves first, to have something to send."""
    start = empty_board(side_here, rules)
    return SavedGame(TWO_PLAYERS, Settings().level, start, names=names, side_here=side_here)


def rematch(settings: Settings, last: Game | None, first_to: int) -> SavedGame:
    """Return the game after `last`. A match goes on as it began, and so does a streak."""
    if last and last.side_here and settings.mode == TWO_PLAYERS:
        return by_message(last.names, settings.rules, last.side_here)
    series = Series(first_to)
    if last and last.series.is_under_way:
        settings = settings._replace(mode=last.mode, level=last.level, rules=last.start.rules)
        settings = settings._replace(names=last.names) if any(last.names) else settings
        series = last.series
    game = from_settings(settings, next_empty_board(settings, last))
    if last and not last.series.is_under_way and last.person_side == "X":
        before = (last.mode, last.level, last.start.rules, last.names, last.series.first_to)
        if before == (game.mode, game.level, settings.rules, game.names, first_to):
            series = last.series._replace(wins=(0, 0))
    return game._replace(series=series)


def settings_for_rematch(now: Settings, when_opened: Settings, last: Game | None) -> Settings:
    """Return the settings for a rematch: the last game's, except those changed since it began.

    A game that was pasted, or taken from the library, need not be what the settings describe.
    """
    if last is None:
        return now
    kind: dict[str, Any] = {"mode": last.mode, "rules": last.start.rules}
    if last.mode == TWO_PLAYERS:
        kind["names"] = last.names
    else:
        kind["level"] = last.level
    if last.mode == COMPUTER:
        kind["names"] = (last.seats[last.person_side].name, now.names[1])
    unchanged = [name for name in kind if getattr(now, name) == getattr(when_opened, name)]
    return now._replace(**{name: kind[name] for name in unchanged})


def next_empty_board(settings: Settings, last: Game | None, swap: bool = True) -> Position:
    """Return the empty board, with the side whose turn it is to start after the game `last`."""
    turn = "O" if settings.first == "2" else "X"
    is_same_kind = last and (last.mode, last.start.rules) == (settings.mode, settings.rules)
    if last and is_same_kind and settings.first == "alternate":
        turn = opponent(last.start.turn) if swap else last.start.turn
    return empty_board(turn, settings.rules)
