import json

from support.games import DRAWN

LOST = "1. a1 b2 2. b1 c1 3. a2 a3"


def test_json_names_the_mistake_and_the_better_move(tateti):
    review = json.loads(tateti("review", "-", "--json", "--lang", "es", stdin=LOST).out)
    (mistake,) = review.pop("mistakes")
    assert review == {
        "rules": "classic",
        "result": "0-1",
        "moves": ["a1", "b2", "b1", "c1", "a2", "a3"],
        "lost_after": 5,
    }
    assert mistake.pop("reason") == "X didn't block a3, so O can win there."
    assert mistake.pop("theme") == "missed-block"
    assert mistake.pop("cells") == ["c1", "b2", "a3"]
    assert mistake == {"ply": 5, "side": "X", "played": "a2", "better": ["a3"], "cost": 0.5}


def test_each_game_is_reviewed_under_its_own_names_and_a_bad_one_costs_only_itself(tateti):
    result = tateti("review", "-", stdin=f'[X "Ana"][O "Eva"] {LOST}\n1. a1 a1\n1. {DRAWN}')
    first, second = result.out.strip().split("\n\n")
    assert first.startswith("Game 1 (Classic · Two players): Eva wins.\nAna made")
    assert "Draw" in second
    assert "game 2, at line 2: Move 2, a1" in result.err
    assert result.status == 1


def test_rules_are_those_of_the_option_unless_the_game_names_its_own(tateti):
    out = tateti("review", "-", "--rules", "misere", "--json", stdin='b2 [Rules "classic"] b2').out
    assert [json.loads(line)["rules"] for line in out.splitlines()] == ["misere", "classic"]


def test_it_needs_a_file(tateti):
    result = tateti("review")
    assert result.status == 2
    assert "name a file" in result.err
