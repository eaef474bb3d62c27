import random
from xml.etree import ElementTree

import pytest

from tateti import Position
from tateti.position import remark, rules_of, state_of
from tateti.rules import RULES, picture
from tateti.text.language import load_language

SIDES = {colour: side for side, colour in picture.PIECES.items()}


def drawn(position):
    return ElementTree.fromstring(picture.position_svg(rules_of(position), state_of(position)))


def pieces(svg):
    """Return the side of each piece in the picture, and whether it is faded, by its cell."""
    found = {}
    for group in svg.iterfind(".//{*}g[@opacity]"):
        place, scale = group.get("transform").removeprefix("translate(").split(") ")
        x, y = map(int, place.split())
        if scale == "scale(1)":
            cell = f"{'abcdefghi'[x]}{y + 1}"
            found[cell] = (SIDES[group[0].get("stroke")], group.get("opacity") != "1")
    return found


@pytest.mark.parametrize("rules", RULES)
def test_it_shows_the_pieces_the_side_to_move_and_the_remark(rules):
    rng, position = random.Random(1), Position(rules=rules)
    for _ in range(90):
        svg, cells = drawn(position), rules_of(position).cells
        texts = list(svg.itertext())
        shown = {cell: side for cell, (side, _) in pieces(svg).items()}
        assert shown == {cell: position[cell] for cell in cells if position[cell]}
        if sentence := remark(position):
            assert sentence.explain(load_language("en")) in texts
        if position.outcome:
            ending = f"{position.outcome.winner} wins" if position.outcome.winner else "Draw"
            assert texts[-1].endswith(ending)
            break
        assert any(text.endswith(f"{position.turn} to move") for text in texts)
        position = position.play(rng.choice(position.legal_moves))


def test_only_the_piece_that_goes_next_is_faded():
    svg = drawn(Position("XOX/OXO/... X a1,b1,c1,a2,b2,c2", rules="vanishing"))
    assert [cell for cell, (_, faded) in pieces(svg).items() if faded] == ["a1"]
