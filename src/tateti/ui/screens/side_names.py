"""What the two sides are called in the explorer and the editor, where nobody is playing."""

from tateti.game.phrases import side_name
from tateti.ui.screen import Screen


def side_names(screen: Screen) -> dict[str, str]:
    """Return what sentences about a search call "X" and "O", which is the name of their symbols.

    A picture cannot be written, so a side with a picture is called by whoever plays with it.
    """
    seats = {
        side: seat if seat.symbol.png else seat._replace(name="")
        for side, seat in screen.seats.items()
    }
    return {side: side_name(screen.translate, seats, side) for side in seats}
