"""Playing by message: what a game that arrives as text means for the copies kept under its id."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from tateti.game.game import TWO_PLAYERS, SavedGame, new_game_id
from tateti.game.person import name_key
from tateti.game.tree import read_tree, write_tree
from tateti.position import opponent


class News(Enum):
    NEW_GAME = auto()
    NOTHING = auto()  # the library has all that it holds, and perhaps more
    NEW_MOVES = auto()
    OTHER_MOVES = auto()  # it changes moves that were played


class Arrival(NamedTuple):
    """A game that was read from text, compared with the library."""

    news: News
    game: SavedGame  # as it is to be kept and shown
    kept: SavedGame | None = None  # the library's nearest copy
    # If the person should be asked about it, how many moves come before the one in question. That
    # is a changed move, or a new one that the friend has made for the side that is played here.
    doubt: int | None = None

    @property
    def before(self) -> SavedGame:
        """The kept copy that the arrival continues or, if none, the arrival with no result."""
        if self.kept and self.news != News.OTHER_MOVES:
            return self.kept
        return self.game._replace(result=None, names=(self.kept or self.game).names)

    def seated(self, name: str) -> "Arrival":
        """Return the arrival ready to play: if it is a friend's, `name` takes the side to move.

        A game with no id only gets one. One that brings no news, or is over, stays as it is.
        """
        game = self.game
        if not game.id:
            return self._replace(game=game._replace(id=new_game_id()))
        is_open = not game.result or (self.kept and game.moved_here and not game.resigned)
        if game.side_here or game.mode != TWO_PLAYERS or self.news == News.NOTHING or not is_open:
            return self
        side, (x_name, o_name) = _side_of_move(game, game.played), game.names
        if name_key(name) not in map(name_key, game.names):
            x_name, o_name = (x_name or name, o_name) if side == "X" else (x_name, o_name or name)
        return self._replace(game=game._replace(side_here=side, names=(x_name, o_name)))


def compare(sent: SavedGame, copies: Sequence[SavedGame]) -> Arrival:
    """Say what `sent` is to the library's copies of that game, of which there may be none."""
    if not copies:
        return Arrival(News.NEW_GAME, sent)
    for kept in copies:
        is_part = _shared(sent, kept) == sent.played and sent.start == kept.start
        ends_alike = (sent.played, sent.resigned) == (kept.played, kept.resigned)
        if is_part and (not sent.resigned or ends_alike):
            return Arrival(News.NOTHING, with_notes(kept, sent), kept)

    def goes_on(kept: SavedGame) -> bool:
        return not kept.result and _shared(sent, kept) == kept.played and sent.start == kept.start

    kept = max(copies, key=lambda copy: (goes_on(copy), _shared(sent, copy)))
    x_name, o_name = (ours or theirs for ours, theirs in zip(kept.names, sent.names, strict=True))
    game = kept._replace(start=sent.start, moves=sent.moves, played=sent.played)
    game = game._replace(resigned=sent.resigned, result=sent.result, names=(x_name, o_name))
    game = game._replace(has_ended=kept.has_ended or bool(sent.result))
    if not goes_on(kept):
        game = game._replace(notes=sent.notes)
        return Arrival(News.OTHER_MOVES, game, kept, doubt=_shared(sent, kept))
    return Arrival(News.NEW_MOVES, with_notes(game, sent), kept, _made_for_us(sent, kept))


def _shared(one: SavedGame, other: SavedGame) -> int:
    """Return how many moves the two have in common before they part."""
    if one.start != other.start:
        return 0
    return _common_length(one.standing_moves, other.standing_moves)


def _common_length(one: Sequence[str], other: Sequence[str]) -> int:
    shortest = min(len(one), len(other))
    return next((index for index in range(shortest) if one[index] != other[index]), shortest)


def _side_of_move(game: SavedGame, moves_before: int) -> str:
    return opponent(game.start.turn) if moves_before % 2 else game.start.turn


def _made_for_us(sent: SavedGame, kept: SavedGame) -> int | None:
    """Return how many moves come before the first that the friend made for our side, if any."""
    known = _common_length(sent.moves, kept.moves)  # some may have been undone since sending
    for before in range(known, sent.played):
        if _side_of_move(sent, before) == kept.side_here:
            return before
    return sent.played if sent.resigned and sent.resigned == kept.side_here else None


def with_notes(game: SavedGame, sent: SavedGame) -> SavedGame:
    """Return the game with the side lines and comments of `sent` as well as its own."""
    if sent.notes in ("", game.notes):
        return game
    root = read_tree(sent.notes, read_tree(game.notes))
    return game._replace(notes=write_tree(root, game.standing_moves, game.start.turn))
