import re

import pytest

from support.catalogues import entries_of
from tateti import Position
from tateti.analysis import METHODS
from tateti.learn.narration import Narrator
from tateti.learn.trace import SearchTrace
from tateti.learn.voice import Voice
from tateti.text.language import Translator, load_language, shipped_languages

FULL_TREE = SearchTrace(Position("X../.../... O"), "minimax")


def story(text, method, rules="classic", translate=None, horizon=None):
    narrator = Narrator(Voice(translate or load_language("en")))
    trace = SearchTrace(Position(text, rules=rules), method, horizon)
    steps = map(trace.step, range(trace.last_step + 1))
    return [narrator.tell(step).replace("\u00a0", " ") for step in steps]


def test_a_short_search_told_in_full():
    told = story("..X/OXO/OXO X", "minimax")
    beginnings = [
        "X is to move, so X is MAX",
        "X (MAX) tries a1.",
        "O (MIN) tries b1.",
        "The board is full",
        "b1 returns 0: the first score for O (MIN)",
        "O has tried every move, and as MIN takes the lowest score: 0.",
        "a1 returns 0: the first score for X (MAX)",
        "X (MAX) tries b1.",
        "X has three in a row at depth 1: a win for MAX. It scores 10 − 1 = +9",
        "b1 returns +9, which is higher than 0: a new best for X",
        "X has tried every move, and as MAX takes the highest score: +9.",
        "The search is over: X chooses b1, which scores +9 (win in 1).",
    ]
    assert [line[: len(start)] for line, start in zip(told, beginnings, strict=True)] == beginnings


def test_a_cut_off_and_a_table_hit_give_their_reasons():
    told = " ".join(story("XO./O../XO. X", "alpha-beta"))
    assert "O can hold the score to 0 here, with c1." in told
    assert "X is already sure of +7 by playing b2 instead of c2" in told
    assert "the last 2 moves are skipped. c2 returns ≤ 0, which does not beat α = +7" in told
    assert "(mirrored top to bottom)" in " ".join(story("XO./O../XO. X", "cached"))


@pytest.mark.parametrize("code", shipped_languages())
def test_every_sentence_in_the_catalogue_gets_told(code):
    used = set()

    class Watched(Translator):
        def __call__(self, key, /, **details):
            used.add(key)
            return super().__call__(key, **details)

    translate = Watched(code)
    for method in METHODS:
        assert all(story("XO./OX./..O X", method, "misere", translate))
        for horizon in (None, 1):
            assert all(story("XO./.X./..O X", method, "classic", translate, horizon))
    unused = entries_of(translate.code).keys() - used
    untold = {key.removeprefix("narration.") for key in unused if key.startswith("narration.")}
    assert untold == {"no_sum", "stopped", "unusual"}  # these are for edited searches


@pytest.mark.parametrize("method", ["alpha-beta", "cached"])
def test_alpha_and_beta_are_explained_at_the_start_and_at_each_change(method):
    trace = SearchTrace(Position("XO./.X./..O X"), method)
    told, changes = story("XO./.X./..O X", method), 0
    assert re.search("α is the highest .* β the lowest .* −∞ and \\+∞", told[0])
    for node in trace.root.walk():
        for child in node.children:
            before, after = node.window(child.settled_at), node.window(child.passed_at)
            assert ("α rises" in told[child.passed_at]) == (after[0] > before[0])
            assert ("β falls" in told[child.passed_at]) == (after[1] < before[1])
            changes += before != after
    assert changes > 5


@pytest.mark.parametrize("method", ["alpha-beta", "cached"])
def test_the_end_speaks_of_stopping_only_after_a_cut_off(method):
    seen = set()
    for text in ("XO./O../XO. X", "..X/OXO/OXO X"):
        for horizon in (1, 2, None):
            *steps, end = story(text, method, horizon=horizon)
            cut = any(line.startswith("Cut-off") for line in steps)
            assert ("stopped trying moves" in end) == cut
            assert ("no cut-off" in end) != cut
            seen.add(cut)
    assert seen == {True, False}


@pytest.mark.parametrize("method", ["alpha-beta", "cached"])
def test_a_cut_off_names_an_earlier_move_that_is_really_as_good(method):
    trace = SearchTrace(FULL_TREE.position, method)
    cut_offs = [node for node in trace.root.walk() if node.skipped]
    assert len(cut_offs) > 20
    for node in cut_offs:
        source = node.limit_source
        assert source.parent in node.path[:-1]
        assert source.parent.is_max != node.is_max
        assert source.passed_at < node.tried_at
        # By plain minimax, the side above really can get that score, and no more by coming here.
        sign = 1 if source.parent.is_max else -1
        assert sign * exact_score(source) >= sign * source.score >= sign * exact_score(node)


def exact_score(node):
    same = FULL_TREE.root
    for step in node.path[1:]:
        same = next(child for child in same.children if child.move == step.move)
    return same.score


def test_two_upper_bounds_are_never_ranked():
    told = story(".../..X/OX. O", "alpha-beta")
    assert re.search("returns ≤ .*does not beat α", told[776])
    assert not [
        line for line in told if re.search("returns ≤.*best.*MAX|returns ≥.*best.*MIN", line)
    ]


def test_at_the_horizon_nothing_is_called_a_draw():
    told = story("XX./.O./... O", "minimax", horizon=1)
    assert told[2].startswith("Depth 1 is the horizon. The game is not over")
    assert "scores 0 (no forced win or loss in sight). It is the first of 6 moves" in told[-1]
    assert not [line for line in told if "draw" in line]


def test_the_position_that_the_docs_give_for_an_edit_has_a_slow_win_before_the_fast_one():
    root = SearchTrace(Position("XOX/.O./X.. O"), "minimax").root
    wins = [(child.move, child.score) for child in root.children if child.score > 0]
    assert wins == [("a2", 7), ("b3", 9)]
