"""How the coach speaks: in which language, by which names, and to whom it says "you"."""

from collections.abc import Mapping
from typing import NamedTuple

from tateti.game.phrases import side_name
from tateti.game.seat import Seats, lone_person
from tateti.position import opponent
from tateti.text.language import Translator


class Phrase(NamedTuple):
    """An entry of the catalogues that is yet to be put into words.

    In it, {player} is `side` and {other} is that side's opponent. A detail may be a phrase too.
    """

    key: str
    side: str = "X"
    details: Mapping[str, object] = {}


class Voice(NamedTuple):
    """Puts sentences about the two sides into words."""

    translate: Translator
    names: Mapping[str, str] = {"X": "X", "O": "O"}
    you: str | None = None  # the side that is spoken to, if only one is

    @classmethod
    def of(cls, translate: Translator, seats: Seats) -> "Voice":
        """Make the voice for a game with these seats. A lone person is spoken to as "you"."""
        names = {side: side_name(translate, seats, side) for side in seats}
        return cls(translate, names, lone_person(seats))

    def say(self, key: str, side: str, /, **details: object) -> str:
        """Return the entry `key`, in which {player} is `side` and {other} is its opponent.

        If that side is "you", and there is an entry `key_you`, it is used instead.
        """
        if side == self.you and self.translate.has(f"{key}_you"):
            key += "_you"
        words = {
            name: self.tell(detail) if isinstance(detail, Phrase) else detail
            for name, detail in details.items()
        }
        player, other = self.names[side], self.names[opponent(side)]
        return self.translate(key, player=player, other=other, **words)

    def tell(self, phrase: Phrase) -> str:
        """Put a phrase into words."""
        return self.say(phrase.key, phrase.side, **phrase.details)
