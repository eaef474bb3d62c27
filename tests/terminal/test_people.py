import json

import pytest

from support.games import DRAWN, O_WINS, X_WINS
from support.practising import MISSED_BLOCK, MISSED_WIN, ask, day, learner, solve, title, visit
from support.saved_window import SavedWindow, asked, kept, score_of
from tateti.background import NEVER_STOP
from tateti.saving.practice import due_mistakes, read_progress


def listed(tateti):
    return [json.loads(line) for line in tateti("people", "--json").out.splitlines()]


@pytest.fixture
def family(home):
    with SavedWindow(home) as window:
        window.plays(X_WINS, mode="computer", level="matched", names=("Sofai", ""))
        window.plays(MISSED_BLOCK, names=("Sofai", "Papá"))
        window.plays(DRAWN, names=("Papá", "Sofía"))
    practice = visit(home, person="Sofai")
    for _ in range(2):
        solve(practice, ask(practice))


def test_each_person_has_a_line(family, tateti):
    record = {"name": "Sofai", "wins": 1, "draws": 0, "losses": 1, "steps": {"classic": 10}}
    assert listed(tateti)[-1] == record
    assert tateti("people").out.endswith("Sofai: won 1, drew 0, lost 1. Classic: step 10.\n")


def test_a_new_name_takes_games_steps_and_practice_and_joins_whoever_has_it(family, tateti, home):
    before = asked(home, read_progress, "Sofai", "classic")
    assert (
        tateti("people", "--rename", "sofai", "SOFIA").out
        == "Sofai and Sofía are now one person, Sofía.\n"
    )
    record = {"name": "Sofía", "wins": 1, "draws": 1, "losses": 1, "steps": {"classic": 10}}
    assert listed(tateti)[1:] == [record]
    assert score_of(home, names=("Sofía", "Papá")) == {"O": 1, "draw": 1}
    assert before.daily
    assert asked(home, read_progress, "Sofía", "classic") == before
    assert title(ask(visit(home, later=400, person="Sofía"))).startswith("From your game")


def test_a_names_case_and_accents_can_be_corrected(tateti, home):
    with SavedWindow(home) as window:
        window.plays("b2", names=("Papá", ""))
    assert tateti("people", "--rename", "Papá", "papa").out == "Papá is now called papa.\n"
    assert listed(tateti)[0]["name"] == "papa"


def test_a_window_that_is_open_does_not_bring_the_old_name_back_to_a_game(tateti, home):
    with SavedWindow(home) as window:
        window.plays("a1", names=("Sofai", ""))
    tateti("people", "--rename", "Sofai", "Sofía")
    with window:
        window.play("b2")
    assert [game.names for game in kept(home)] == [("Sofía", "")]
    assert [person["name"] for person in listed(tateti)] == ["Sofía"]


def test_someone_who_is_removed_leaves_games_with_no_name_and_the_others_their_records(
    family, tateti, home
):
    papa = listed(tateti)[0]
    assert tateti("people", "--remove", "Sofai").status == 0
    assert listed(tateti)[0] == papa
    assert [game.names for game in kept(home)] == [("", ""), ("", "Papá"), ("Papá", "Sofía")]
    assert score_of(home, names=("", "Papá")) == {}


def test_a_removed_persons_mistakes_go_to_nobody_and_their_rivals_are_still_found(tateti, home):
    with SavedWindow(home) as window:
        window.plays(MISSED_WIN, names=("Ana", "Beto"))
    tateti("people", "--remove", "Ana")
    for person in ("", "Beto"):
        learner(home, person=person).review_some(NEVER_STOP, ())
    assert asked(home, due_mistakes, "", "classic", day(400)) == []
    assert asked(home, due_mistakes, "Beto", "classic", day(400))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--remove", "Eva"], "nobody is called 'Eva'"),
        (["--remove", ""], "nobody is called ''"),
        (["--rename", "Sofai", " "], "use --remove"),
        (["--rename", "Sofai", "x" * 17], "more than 16"),
        (["--json", "--remove", "Sofai"], "cannot go together"),
    ],
)
def test_a_wrong_option_changes_nothing(tateti, home, arguments, message):
    with SavedWindow(home) as window:
        window.plays(O_WINS, names=("Sofai", ""))
    result = tateti("people", *arguments)
    assert (result.status, len(listed(tateti))) == (2, 1)
    assert message in result.err
