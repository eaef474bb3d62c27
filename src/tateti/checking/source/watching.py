"""Watches a program play its own game, to find the computer's turn, its sides and its marks.

Nothing here looks at whether a move is good, except to confirm what the game really did.
"""

import re
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple, cast

from tateti.checking.failures import BotError, BrokenError, WrongGameError, excerpt
from tateti.checking.grading import is_mistake, spread_positions
from tateti.checking.source.outline import Value
from tateti.checking.source.program import Entry, Host, Program, Reply, Variables
from tateti.checking.source.recording import (
    Cells,
    Recording,
    Search,
    Step,
    View,
    Visit,
    differences,
    empty_cells,
)
from tateti.checking.source.turns import FREE, NINE, Board, Turn, marks_sentence
from tateti.checking.source.typist import CLICK, Prompt, Typist
from tateti.errors import InvalidPositionError
from tateti.position import Position
from tateti.rules.notation import CELLS
from tateti.text.language import Sentence

_OF_A_MOVE = re.compile(r"(?i)^(.|idx|index)$|row|col|fila|move|jugada|pos|cell|casilla|last|time")
_MOST_OPENINGS = 120  # runs up to the first search, to find the game's settings
_OPENINGS_WITH_NO_NEWS = 6  # in a row, and for each setting found, after which there are no more
_SECONDS_FOR_OPENINGS = 30
_MOST_SETTINGS = 6  # that are then played to the end
_MOST_INPUTS = 200  # in one run
_TURNS_WANTED = 3  # to tell a count of the moves from a variable that rose by chance


class Sighting(NamedTuple):
    """The visits of one probe in which the computer moved for one side."""

    start: int
    view: View
    empty: Cells
    visits: list[Visit]

    @property
    def moves(self) -> int:
        """How many of the visits changed exactly one cell."""
        return sum(len(visit.changes) == 1 for visit in self.visits)

    @property
    def is_orderly(self) -> bool:
        """Whether it was seen to take turns with its opponent, always with the same mark."""
        marks = [visit.mark for visit in _in_a_row(self) if len(visit.changes) == 1]
        return len(marks) > 1 and len(set(marks)) == 1

    @property
    def rank(self) -> tuple[bool, int, bool, bool, int]:
        """Prefers what makes one move at each turn, and then what begins soonest."""
        first = self.visits[0]
        only_moves = self.moves > 0 and all(len(visit.changes) < 2 for visit in self.visits)
        return only_moves, self.moves, bool(first.changes), first.ends_at_probe, -first.time

    def pieces(self, visit: Visit) -> int:
        return len(differences(visit.before, self.empty))


class Watcher:
    """Plays one program's game. `turns` is what it finds, and `failure` says why if it is none."""

    def __init__(self, program: Program, host: Host) -> None:
        self._program = program
        self._host = host
        self._typist = Typist(program)
        self.errors: list[BotError] = []
        self._other_size = 0
        self.has_seen_search = False

    @property
    def failure(self) -> BotError:
        """Why no turn was found."""
        if self._other_size:
            return wrong_size(self._other_size)
        if self.has_seen_search:
            return BotError(Sentence("watch.no_board"))
        usual = Counter(error.sort for error in self.errors).most_common(1)
        errors = (error for error in self.errors if error.sort == usual[0][0])
        return BotError(Sentence("watch.no_search"), next(errors, None))

    def turns(self) -> list[Turn]:
        """Return a turn for each side and mark that the game has the computer play.

        Of a game's levels, that is the one that searches most. Raises BotError.
        """
        alike: dict[tuple[str, Value], list[Turn]] = {}
        seen: list[tuple[Recording, Sighting]] = []
        for opening in self._openings():
            recording = self._whole_game(opening)
            seen += [(recording, sighting) for sighting in self._sightings(recording)]
            if recording.ending["kind"] in ("late", "memory"):
                break
        # The typist can upset a game, as with a cell that is off the board.
        for recording, sighting in [pair for pair in seen if pair[1].is_orderly] or seen[:1]:
            if turn := self._turn(recording, sighting):
                alike.setdefault((turn.side, turn.boards[0].own), []).append(turn)
        work = {turn: _work(turn) for turns in alike.values() if len(turns) > 1 for turn in turns}
        hardest = [max(turns, key=lambda turn: work.get(turn, 0)) for turns in alike.values()]
        for turn, turns in zip(hardest, alike.values(), strict=True):
            if len({work.get(one) for one in turns}) > 1:
                turn.read_as.append(Sentence("read_as.hardest"))
        return sorted(hardest, key=lambda turn: turn.side, reverse=True)

    # ---- Playing

    def _play(self, seed: int, to_the_end: bool, opening: Sequence[str] = ()) -> Recording:
        recording = Recording(self._program.outline, seed)

        def type_line(reply: Reply) -> str | None:
            recording.add(reply)
            typed = recording.typed
            if len(typed) >= _MOST_INPUTS or (recording.has_searched and not to_the_end):
                return None
            prompt = Prompt(*self._program.place_in(reply), reply["caller"], reply["wants"])
            is_known = len(typed) < len(opening)
            typed.append(
                opening[len(typed)] if is_known else self._typist.answer(prompt, to_the_end)
            )
            recording.events.append(prompt)
            return typed[-1]

        entry = Entry(self._program, ["play", int(to_the_end)], seed=seed)
        try:
            recording.add(self._host.run(entry, type_line))
            if recording.ending["kind"] != "ended":
                self.errors.append(self._program.error_in(recording.ending))
        except BrokenError as error:
            recording.ending = {"kind": "late"}
            self.errors.append(error)
        self._typist.end_game(recording.has_searched and not to_the_end)
        return recording

    def _openings(self) -> list[Recording]:
        """Run the game up to its first search many times, and return a run for each setting."""
        found: dict[object, Recording] = {}
        deadline = time.monotonic() + _SECONDS_FOR_OPENINGS
        no_news = 0
        for seed in range(_MOST_OPENINGS):
            options_tried = self._typist.options_tried
            recording = self._play(seed, to_the_end=False)
            no_news = no_news if options_tried == self._typist.options_tried else 0
            if recording.has_searched:
                self.has_seen_search = True
                setting = self._setting(recording)
                no_news = no_news + 1 if setting in found else 0
                found.setdefault(setting, recording)
            has_choices = bool(recording.typed) or seed < 5  # it may toss a coin for who begins
            is_stuck = recording.ending["kind"] in ("late", "memory")
            # A window's menus are found only by chance, which takes more runs.
            enough = _OPENINGS_WITH_NO_NEWS * min(len(found) + 2 * self._program.has_window, 4)
            has_all = bool(found) and no_news >= enough
            if has_all or is_stuck or not has_choices or time.monotonic() > deadline:
                break
        of_3_by_3 = [one for one in found.values() if one.searched_view]
        sizes = [len(one.searched[0]) for one in found.values() if one.searched]
        if not of_3_by_3 and any(size in (16, 25, 36, 49, 64, 81, 100) for size in sizes):
            self._other_size = min(sizes)
            return []
        return (of_3_by_3 or list(found.values()))[:_MOST_SETTINGS]

    def _setting(self, recording: Recording) -> object:
        """Return what tells one setting from another: who calls the search, and with what."""
        outline, events = self._program.outline, recording.events
        at = next(n for n, event in enumerate(events) if isinstance(event, Search))
        steps = [event for event in events[:at] if isinstance(event, Step)]
        search = events[at]
        if not steps or not isinstance(search, Search):
            return None
        searching = outline.reached_from(outline.searches)
        names = {name for function in searching for name in function.names}
        names = {name for name in names if not _OF_A_MOVE.search(name)}
        read = {name for name in search.variables if name.rpartition(".")[2] in names}
        read |= {name for name in steps[-1].variables if _is_level(name)}
        values = {**steps[-1].variables, **search.variables}
        scalars = frozenset((name, values[name][0]) for name in read if len(values[name]) == 1)
        board = recording.searched_cells[0] if recording.searched_cells else ()
        empty = board and empty_cells(board, None)
        marks = Counter(board[n] for n in differences(board, empty or board))
        lead_on = {function.name for function in (*outline.leading, *outline.searches)}
        way = frozenset(one.probe for one in steps if outline.probes[one.probe].calls & lead_on)
        return way, scalars, frozenset(marks.items())

    def _whole_game(self, opening: Recording) -> Recording:
        """Play on from an opening. It tries again if the typist's own moves cut the game short."""

        def turns_in(recording: Recording) -> int:
            return max((len(_in_a_row(one)) for one in self._sightings(recording)), default=0)

        def is_in_doubt(recording: Recording) -> bool:
            """After two turns, a variable that has changed may or may not be a count."""
            return turns_in(recording) < 2 or any(
                _states(one)[0] for one in self._sightings(recording)
            )

        games = [self._play(opening.seed, True, opening.typed)]
        while len(games) < 3 and 0 < turns_in(games[-1]) < _TURNS_WANTED:
            if not is_in_doubt(games[-1]):
                break
            if games[-1].typed == opening.typed or games[-1].ending["kind"] in ("late", "memory"):
                break
            games.append(self._play(opening.seed, True, opening.typed))
        return max(games, key=turns_in)

    # ---- Reading what was played

    def _sightings(self, recording: Recording) -> list[Sighting]:
        """Return the best sighting for each side that the computer played in the game."""
        found = [one for start in recording.starts() for one in _sightings_at(recording, *start)]
        if not found:
            return []
        best = max(found, key=lambda one: one.rank)
        # The computer may play itself. Then the other side has another mark, and moves as often.
        others = [
            one
            for one in found
            if (one.pieces(one.visits[0]) - best.pieces(best.visits[0])) % 2
            and one.view == best.view
            and one.is_orderly
            and one.visits[0].mark != best.visits[0].mark
        ]
        return [best, *sorted(others, key=lambda one: one.rank)[-1:]]

    def _turn(self, recording: Recording, sighting: Sighting) -> Turn | None:
        program, first = self._program, sighting.visits[0]
        board = _board(recording, sighting)
        if board is None or (sighting.pieces(first) == 0 and _has_passed(recording, first)):
            return None
        prompts = [event for event in recording.events[: first.time] if isinstance(event, Prompt)]
        typed = recording.typed[: len(prompts)]
        entry = Entry(program, program.serving(sighting.start, first.number), typed, recording.seed)
        side = "XO"[sighting.pieces(first) % 2]
        boards = [board, *_copies(recording, sighting)]
        turn = Turn(entry, side, boards, [], states=_states(sighting), host=self._host)

        # The line that people know the turn by is the first that leads to the search.
        outline = program.outline
        lead_on = {function.name for function in (*outline.leading, *outline.searches)}
        start = outline.probes[sighting.start]
        passed = [one for one in recording.events[first.time :] if isinstance(one, Step)]
        probes = (outline.probes[one.probe] for one in passed if one.frame == passed[0].frame)
        call = next((probe for probe in probes if probe.calls & lead_on), start)
        turn.caller, turn.line = start.function, call.line
        place = {"file": excerpt(start.function.file), "line": call.line}
        code = program.code_at(start.function.file, call.line)
        turn.read_as = [
            Sentence(f"read_as.turn_{side}", {**place, "code": code}),
            marks_sentence(turn),
        ]
        keys = [line for line, prompt in zip(typed, prompts, strict=True) if prompt.wants != CLICK]
        if keys:
            lines = excerpt(", ".join(map(repr, keys[-8:])))
            turn.read_as.append(Sentence("read_as.typed", {"lines": lines}))

        if not any(visit.changes for visit in sighting.visits) and first.ends_at_probe:
            if not turn.learn_form():
                turn.doubt_of_faults = Sentence("doubt.not_placed")
            if turn.form and (recording.typed or len(sighting.visits) > 1):
                turn.doubt_of_passing = Sentence("doubt.not_placed")
        elif recording.ending["kind"] not in ("late", "memory"):
            turn.doubt_of_faults = self._hidden_state(recording, sighting, turn)
        return turn

    def _hidden_state(
        self, recording: Recording, sighting: Sighting, turn: Turn
    ) -> Sentence | None:
        """Say why setting the board may not be enough, unless the game itself went wrong."""
        played = []
        for visit in _in_a_row(sighting):
            position = _position(turn, visit.before)
            if position and len(visit.changes) == 1:
                played.append((position, CELLS[visit.changes[0]]))
        if any(move not in one.legal_moves or is_mistake(one, move) for one, move in played):
            return None
        for position, _ in played[1:]:
            with suppress(BotError):
                move = turn.move(position)
                if move in position.legal_moves and not is_mistake(position, move):
                    continue
            return Sentence("doubt.plays_otherwise")
        if (
            not any(
                len(differences(sighting.visits[0].before, one)) <= 2
                for one in recording.searched_cells
            )
            and len(played) < 3
        ):
            return Sentence("doubt.plays_otherwise")
        outline = self._program.outline
        choosers = [one for one in outline.leading if one is not turn.caller and not one.is_main]
        used = {*outline.reached_from(outline.searches), *choosers}
        names = {name for function in used for name in function.names}
        first, last = sighting.visits[0].variables, _in_a_row(sighting)[-1].variables
        boards = [first[board.name] for board in turn.boards]
        for name, values in first.items():
            word, later = name.rpartition(".")[2], last.get(name, [])
            is_state = len(later) < len(values) or not _OF_A_MOVE.search(word)
            if word in names and len(values) > 2 and values not in (later, *boards) and is_state:
                return Sentence("doubt.other_variable", {"name": excerpt(name)})
        return None


def wrong_size(cells: int) -> WrongGameError:
    return WrongGameError(Sentence("bot.other_size", {"side": round(cells**0.5)}))


def _is_level(name: str) -> bool:
    words = ("dif", "level", "nivel", "depth", "prof", "mod")
    return any(word in name.rpartition(".")[2].lower() for word in words)


def _work(turn: Turn) -> int:
    """Count the calls of the search in some positions. An easy level makes fewer, or skips some."""
    most_free = 7 if turn.side == "X" else 8
    positions = spread_positions(turn.side, most_free, 1) + spread_positions(
        turn.side, most_free - 4, 12
    )
    try:
        return sum(turn.run(position).get("calls", 0) for position in positions)
    except BotError:
        return 0


def _sightings_at(recording: Recording, start: int, view: View) -> Iterator[Sighting]:
    visits = recording.visits(start, view)
    searched = recording.searched_cells
    first = next((visit for visit in visits if visit.has_searched), None)
    if first is None:
        return
    is_searched = any(len(differences(first.before, cells)) <= 1 for cells in searched)
    if len(first.changes) != 1 and not is_searched:
        return
    later = (cells for cells in (first.after, *searched) if cells and cells != first.before)
    earlier = (one.variables for one in recording.events[: first.time] if isinstance(one, Step))
    blanks = [cells for cells in map(view.cells, earlier) if cells and len(set(cells)) == 1]
    is_cleared = blanks and blanks[-1][0] in first.before and len(set(first.before)) <= 3
    empty = blanks[-1] if is_cleared else empty_cells(first.before, next(later, None))
    # If a piece is taken away, these statements only try a move.
    if empty and not (len(first.changes) == 1 and first.mark in empty):
        for parity in (0, 1):
            own = [one for one in visits if len(differences(one.before, empty)) % 2 == parity]
            if mover := next((visit for visit in own if visit.has_searched), None):
                own = [one for one in own if one.has_searched or one.mark == mover.mark]
                sighting = Sighting(start, view, empty, own)
                # A board that the search is not given must show itself by a second turn.
                if is_searched or sighting.is_orderly:
                    yield sighting


def _in_a_row(sighting: Sighting) -> list[Visit]:
    """Return the first visits, for as long as each has two more pieces than the one before."""
    visits = sighting.visits[:1]
    for visit in sighting.visits[1:]:
        if sighting.pieces(visit) != sighting.pieces(visits[-1]) + 2:
            break
        visits.append(visit)
    return visits


def _board(recording: Recording, sighting: Sighting) -> Board | None:
    """Tell the two marks from what is on the board, and from what is written in it next."""
    first, view, empty = sighting.visits[0], sighting.view, sighting.empty
    steps = (event for event in recording.events[first.time :] if isinstance(event, Step))
    searched = [cells for cells in recording.searched_cells if set(cells) & set(empty)]
    later = [first.after if len(first.changes) == 1 else None, *searched]
    later += [view.cells(step.variables) for step in steps]
    written = [cells[n] for cells in later if cells for n in differences(first.before, cells)]
    on_board = Counter(first.before[n] for n in differences(first.before, empty))
    marks = [mark for mark in dict.fromkeys([*written, *on_board]) if mark not in empty]
    if on_board.total() % 2:  # whoever began has one more
        other = on_board.most_common(1)[0][0]
        marks = [*[mark for mark in marks if mark != other][:1], other]
    return Board(*view, empty, marks[0], marks[1]) if len(marks) > 1 else None


def _copies(recording: Recording, sighting: Sighting) -> Iterator[Board]:
    """Yield the other variables that have a piece wherever the board has one, at every turn."""
    visits = _in_a_row(sighting)
    for view in recording.views(visits[0].variables):
        states = [view.cells(visit.variables) or () for visit in visits]
        empty = empty_cells(states[0], None)
        if view == sighting.view or not empty or not all(states) or len(visits) < 2:
            continue
        pairs = {
            (FREE if visit.before[n] == sighting.empty[n] else visit.before[n], state[n])
            for visit, state in zip(visits, states, strict=True)
            for n in NINE
            if visit.before[n] != sighting.empty[n] or state[n] != empty[n]
        }
        marks = dict(pairs)
        if len(pairs) == len(marks) == 2 and FREE not in marks and not {*marks.values()} & {*empty}:
            own = marks.pop(visits[0].mark, None)
            yield Board(*view, empty, own, marks.popitem()[1])


def _states(sighting: Sighting) -> dict[int, dict[str, Value]]:
    """Return, for each number of pieces, what the game's changing variables would then hold.

    They hold what they did at that stage of the game that was watched. A count goes on counting.
    """
    visits = _in_a_row(sighting)
    first = sighting.pieces(visits[0])
    states: dict[int, dict[str, Value]] = {pieces: {} for pieces in NINE}
    for name in visits[0].variables:
        seen = [_scalar(visit.variables, name) for visit in visits]
        values = [one[0] for one in seen if one]
        if len(values) < len(visits) or len(set(values)) == 1:
            continue
        numbers = cast(list[int], [value for value in values if type(value) is int])
        rises = {after - before for before, after in pairwise(numbers)}
        is_count = len(numbers) == len(values) and rises in ({1}, {2}, {-1}, {-2})
        for pieces, state in states.items():
            state[name] = values[max(0, min((pieces - first) // 2, len(values) - 1))]
            if is_count:
                state[name] = numbers[0] + (pieces - first) * min(rises) // 2
    return states


def _scalar(variables: Variables, name: str) -> list[Value]:
    values = variables.get(name, [])
    return values if len(values) == 1 else []


def _has_passed(recording: Recording, first: Visit) -> bool:
    """Say whether the computer begins only because the typist's own move was not taken."""
    before, after = recording.events[: first.time], recording.events[first.time :]
    last = next((event for event in reversed(before) if isinstance(event, Prompt)), None)
    next_search = [n for n, event in enumerate(after) if isinstance(event, Search)][:1]
    following = [one for one in after[sum(next_search) :] if isinstance(one, Prompt)][:2]
    return last is not None and last.wants != CLICK and last in following


def _position(turn: Turn, cells: Cells) -> Position | None:
    text = turn.boards[0]._replace(indices=NINE).read(cells, turn.side) or ""
    try:
        position = Position(f"{text[:3]}/{text[3:6]}/{text[6:]} {turn.side}")
    except InvalidPositionError:
        return None
    return None if position.outcome else position
