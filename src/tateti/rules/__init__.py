"""The rule sets, by name. A new one is added to `RULE_SETS`.

Other code never tests a rule set's name. It reads the attributes that `base.Rules` describes.
"""

from tateti.rules.base import Rules
from tateti.rules.classic import Classic
from tateti.rules.misere import Misere
from tateti.rules.three_pieces import ThreePieces
from tateti.rules.ultimate import Ultimate, UltimateByMajority
from tateti.rules.vanishing import Vanishing

_ALL = (Classic(), Misere(), ThreePieces(), Vanishing(), Ultimate(), UltimateByMajority())

RULE_SETS: dict[str, Rules] = {rules.name: rules for rules in _ALL}
RULES = tuple(RULE_SETS)
RULES_WITH_TILES = tuple(rules.name for rules in _ALL if rules.has_tile)
DEFAULT_RULES = Classic.name
