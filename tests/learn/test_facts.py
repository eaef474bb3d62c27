"""Every fact about a move in Ultimate is checked against the naive referee, on random games."""

import random
from collections import Counter

from support import games, naive_facts
from support import naive_ultimate as naive
from tateti import Position
from tateti.learn.facts import IS_GOOD, facts_about


def test_each_fact_is_found_exactly_when_it_is_true_and_its_marks_show_it(sweep):
    rng, found = random.Random(1), Counter()
    anywhere = [state for game in games.ultimate_games() for state in game[:-1]]
    endings = [state for game in games.ultimate_games() for state in game[-8:-1]]
    for state in sweep(anywhere, 70) + sweep(endings, 90):
        move = rng.choice(naive.legal_moves(state))
        facts = facts_about(Position(naive.text_of(state), rules="ultimate"), move)
        assert set(facts) == naive_facts.themes(state, move), (naive.text_of(state), move)
        for fact in facts.values():
            naive_facts.check_marks(state, fact.theme, fact.marks, fact.board)
        found.update(facts.keys())
    assert set(found) == set(IS_GOOD)


def test_by_majority_a_game_is_won_or_given_away_with_no_line():
    found = Counter()
    for game in games.ultimate_games():
        if naive.outcome(game[-1])[0]:
            continue
        for state in game[-4:-1]:
            position = Position(naive.text_of(state), rules="ultimate-majority")
            for move in position.legal_moves:
                facts = facts_about(position, move)
                assert set(facts) == naive_facts.themes(state, move, by_majority=True)
                found.update(theme for theme in facts if not facts[theme].marks.large_lines)
    assert found["wins-game"]
    assert found["allows-game"]
