import pytest

from tateti import Position
from tateti.analysis import METHODS
from tateti.learn.narration import Narrator
from tateti.learn.recording import Recording
from tateti.play.settings import Settings
from tateti.text.language import Language, load_language, shipped_languages


def story(text, method, rules="classic", words=None):
    narrator = Narrator(words or load_language("en"), Settings())
    recording = Recording(Position(text, rules=rules), method)
    steps = map(recording.step, range(recording.last_step + 1))
    return [narrator.tell(step).replace("\u00a0", " ") for step in steps]


def test_a_short_search_told_in_full():
    told = story("..X/OXO/OXO X", "minimax")
    beginnings = [
        "X is to move, so X is MAX",
        "X (MAX) tries a1.",
        "O (MIN) tries b1.",
        "The board is full",
        "b1 passes up 0: the first score for O (MIN)",
        "O has tried every move, and as MIN takes the lowest score: 0.",
        "a1 passes up 0: the first score for X (MAX)",
        "X (MAX) tries b1.",
        "X has three in a row at depth 1: a win for MAX. It scores 10 − 1 = +9",
        "b1 passes up +9, which is higher than 0: a new best for X",
        "X has tried every move, and as MAX takes the highest score: +9.",
        "The search is over: X chooses b1, which scores +9 (win in 1).",
    ]
    assert [line[: len(start)] for line, start in zip(told, beginnings, strict=True)] == beginnings


def test_a_cut_off_and_a_table_hit_give_their_reasons():
    told = " ".join(story("XO./O../XO. X", "alpha-beta"))
    assert "O can hold the score to 0 here, but X is already sure of +7" in told
    assert "the last 2 moves are skipped. c2 passes up ≤ 0, which does not beat α = +7" in told
    assert "(mirrored top to bottom)" in " ".join(story("XO./O../XO. X", "cached"))


@pytest.mark.parametrize("code", shipped_languages())
def test_every_sentence_in_the_catalogue_gets_told(code):
    used = set()

    class Watched(Language):
        def __call__(self, key, /, **details):
            used.add(key)
            return super().__call__(key, **details)

    words = Watched(code)
    for rules in ("classic", "misere"):
        for method in METHODS:
            assert all(story("XO./.X./..O X", method, rules, words))
    assert {key for key in words.entries if key.startswith("step.")} - used <= {
        f"step.{key}"
        for key in ("unsettled", "no_sum", "horizon", "stopped", "unusual", "undecided", "end_tied")
    }
