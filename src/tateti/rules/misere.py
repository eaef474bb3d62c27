"""Three in a row loses."""

from tateti.rules.classic import Classic


class Misere(Classic):
    name = "misere"
    line_loses = True
