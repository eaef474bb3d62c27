"""Misère: the classic game turned round."""

from tateti.rules.classic import Classic


class Misere(Classic):
    """Whoever makes three in a row loses."""

    name = "misere"
    line_loses = True
