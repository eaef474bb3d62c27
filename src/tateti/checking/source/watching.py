"""Plays a program's own game, to find the computer's turn for each side and mark that it offers.

Nothing here looks at whether a move is good, except to confirm what the game really did.
"""

import re
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress

from tateti.checking.failures import BotError, BrokenError, WrongGameError, excerpt
from tateti.checking.grading import answer_of, is_sound, spread_positions
from tateti.checking.source.outline import Value
from tateti.checking.source.program import Host, Program, Reply
from tateti.checking.source.recording import Recording, Search, differences
from tateti.checking.source.sightings import Sighting, empty_cells, sightings_in
from tateti.checking.source.turns import Turn, as_rows
from tateti.checking.source.typist import CLICK, Prompt, Typist
from tateti.errors import InvalidPositionError
from tateti.position import Position
from tateti.rules.notation import CELLS
from tateti.text.language import Sentence

# Names that say what a variable or a function is about.
_OF_A_MOVE = re.compile(r"(?i)^(.|idx|index)$|row|col|fila|move|jugada|pos|cell|casilla|last|time")
_OF_A_LEVEL = re.compile(r"(?i)(dif|level|nivel|depth|prof|mod)\w*$")
_OF_AN_EASY_LEVEL = re.compile(r"(?i)easy|f[aá]cil|medi(um|o)|beginner|principiante")

_MOST_OPENINGS = 120  # runs up to the first search, to find the game's settings
_OPENINGS_WITH_NO_NEWS = 6  # in a row, and for each setting found, after which there are no more
_SECONDS_FOR_OPENINGS = 30
_MOST_SETTINGS = 6  # that are then played to the end
_MOST_INPUTS = 200  # in one run
_STUCK = ("late", "memory")


class Watcher:
    """Plays one program's game. `turns` is what it finds, and `failure` says why if it is none."""

    def __init__(self, program: Program) -> None:
        self.errors: list[BotError] = []  # that ended a run
        self.has_seen_search = False
        self._program, self._outline, self._host = program, program.outline, Host(program, [])
        self._typist = Typist(program)
        self._awaits_input = False  # whether a search before the first input is passed over

    @property
    def failure(self) -> BotError:
        """Why no turn was found, with the error that most often ended a run."""
        if self.has_seen_search or not self._outline.has_game:
            return BotError(Sentence("watch.no_board" if self.has_seen_search else "watch.no_game"))
        sorts = Counter(error.sort for error in self.errors)
        usual = max(self.errors, key=lambda error: sorts[error.sort], default=None)
        return BotError(Sentence("watch.no_search"), usual)

    def turns(self) -> list[Turn]:
        """Return a turn for each side and mark, at the game's hardest level. Raises BotError."""
        seen = self._sightings()
        if self._may_be_trials(seen):
            self._awaits_input, starts = True, {one.start for one in seen}
            seen = [one for one in self._sightings() if one.start not in starts] or seen
        alike: dict[tuple[str, Value], list[Turn]] = {}
        levels: dict[Turn, object] = {}
        # The typist can upset a game, as with a cell that is off the board.
        for sighting in [one for one in seen if one.is_orderly or one.breaks_off] or seen[:1]:
            if turn := self._turn(sighting):
                alike.setdefault((turn.side, turn.boards[0].own), []).append(turn)
                levels[turn] = self._level(sighting.recording)
        hardest, easier = [], set()
        for turns in alike.values():
            work = {turn: _work(turn) if len(turns) > 1 else 0 for turn in turns}
            hardest.append(max(turns, key=work.__getitem__))
            easier |= {levels[one] for one in turns if work[one] < work[hardest[-1]]}
            easier -= {levels[hardest[-1]]}
            if len(set(work.values())) > 1:
                hardest[-1].read_as.append(Sentence("read_as.hardest"))
        # For one of the marks, it may have come upon only a level that is known to be easier.
        kept = [turn for turn in hardest if levels[turn] not in easier] or hardest
        return sorted(kept, key=lambda turn: turn.side, reverse=True)

    # ---- Playing

    def _sightings(self) -> list[Sighting]:
        """Play a whole game for each of the program's settings, and return the turns seen."""
        seen: list[Sighting] = []
        for opening in self._openings():
            game = self._whole_game(opening)
            seen += sightings_in(game)
            if game.ending["kind"] in _STUCK:
                break
        return seen

    def _may_be_trials(self, seen: list[Sighting]) -> bool:
        """Say whether the program seems only to try its search out before its game begins."""
        games = [one.recording for one in seen]
        is_unasked = all(game.typed and not game.prompts(0, game.time_of_search) for game in games)
        begins_game = any(one.is_orderly and not one.pieces(one.first) for one in seen)
        return bool(seen) and is_unasked and not begins_game

    def _play(self, seed: int, to_the_end: bool, opening: Sequence[str] = ()) -> Recording:
        """Record a run up to the game's end or its first search, typing `opening` first."""
        recording, known = Recording(self._outline, seed), iter(opening)

        def type_line(reply: Reply) -> str | None:
            recording.add(reply)
            if len(recording.typed) >= _MOST_INPUTS or (recording.has_searched and not to_the_end):
                return None
            prompt = Prompt(*self._program.place_in(reply), reply["caller"], reply["wants"])
            if (line := next(known, None)) is None:
                line = self._typist.answer(prompt, to_the_end)
            else:
                self._typist.repeat(prompt, line)
            recording.events.append(prompt)
            recording.typed.append(line)
            return line

        self._host.command = ["play", int(to_the_end), int(self._awaits_input)]
        self._host.seed = seed
        try:
            recording.add(self._host.run(type_line))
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
        deadline, no_news = time.monotonic() + _SECONDS_FOR_OPENINGS, 0
        for seed in range(_MOST_OPENINGS):
            options_tried = self._typist.options_tried
            run = self._play(seed, to_the_end=False)
            if run.has_searched:
                self.has_seen_search = True
                no_news = 0 if found.setdefault(self._setting(run), run) is run else no_news + 1
            no_news = no_news if options_tried == self._typist.options_tried else 0
            # A window's menus are found only by chance, which takes more runs.
            enough = _OPENINGS_WITH_NO_NEWS * min(len(found) + 2 * self._program.has_window, 4)
            has_choices = run.typed or seed < 5  # it may toss a coin for who begins
            is_stuck = run.ending["kind"] in _STUCK or time.monotonic() > deadline
            if (found and no_news >= enough) or is_stuck or not has_choices:
                break
        runs = [one for one in found.values() if one.searched_view]
        sizes = {len(one.searched[0]) for one in found.values() if one.searched}
        if not runs and (larger := sizes & {side * side for side in range(4, 11)}):
            raise WrongGameError(Sentence("bot.other_size", {"side": round(min(larger) ** 0.5)}))
        runs = runs or list(found.values())
        not_easy = [one for one in runs if not _OF_AN_EASY_LEVEL.search(str(self._level(one)))]
        return (not_easy or runs)[:_MOST_SETTINGS]

    def _level(self, run: Recording) -> object:
        """Return which functions led to the first search, and the variables that name a level."""
        steps = run.steps(0, run.time_of_search)
        called = {name for step in steps for name in self._outline.probes[step.probe].calls}
        variables = steps[-1].variables.items() if steps else ()
        levels = {(name, *values) for name, values in variables if _OF_A_LEVEL.search(name)}
        return frozenset(called & self._outline.lead_on | {one for one in levels if len(one) == 2})

    def _setting(self, run: Recording) -> object:
        """Return what tells one setting from another: who calls the search, and with what."""
        outline, search = self._outline, run.events[run.time_of_search]
        assert isinstance(search, Search)
        names = {name for one in outline.reached_from(outline.searches) for name in one.names}
        names = {name for name in names if not _OF_A_MOVE.search(name)}
        read = [(name, *one) for name, one in search.variables.items() if _word(name) in names]
        board = run.searched_cells[0] if run.searched_cells else ()
        empty = (board and empty_cells(board, None)) or board
        marks = sorted(repr(board[n]) for n in differences(board, empty))
        probes = {outline.probes[step.probe] for step in run.steps(0, run.time_of_search)}
        way = frozenset(probe for probe in probes if probe.calls & outline.lead_on)
        return self._level(run), way, *marks, *(one for one in read if len(one) == 2)

    def _whole_game(self, opening: Recording) -> Recording:
        """Play on from an opening, and again if the typist's own moves cut the game short."""
        turns: dict[Recording, int] = {}
        for _ in range(3):
            game = self._play(opening.seed, True, opening.typed)
            seen = sightings_in(game)
            turns[game] = len(seen[0].in_a_row) if seen else 0
            # It takes three turns to tell a count of the moves from what rose by chance.
            wanted = 3 if seen and seen[0].states()[0] else 2
            is_fixed = game.typed == opening.typed or game.ending["kind"] in _STUCK
            if is_fixed or not 0 < turns[game] < wanted:
                break
        return max(turns, key=turns.__getitem__)

    # ---- Making a turn of what was seen

    def _turn(self, sighting: Sighting) -> Turn | None:
        """Return the turn that was sighted, with its doubts, unless the typist upset that game."""
        program, game, first = self._program, sighting.recording, sighting.first
        boards, before = sighting.boards(), game.prompts(0, first.time)
        # The computer may begin only because the typist's own move was not taken.
        is_after_a_move = before[-1:] and before[-1] in game.prompts(first.time)[:2]
        is_by_mistake = not sighting.pieces(first) and is_after_a_move and before[-1].wants != CLICK
        if not boards or is_by_mistake:
            return None
        marks = {boards[0].own, boards[0].other}
        if sighting.is_orderly and {*sighting.pieces(sighting.in_a_row[-1])} != marks:
            return None  # what the typist typed has upset its marks
        typed = game.typed[: len(before)]
        host = Host(program, program.serving(sighting.start, first.number), game.seed, typed)

        # People know the turn by the first of its lines that leads to the search.
        steps = game.steps(first.time)
        probes = [self._outline.probes[one.probe] for one in steps if one.frame == steps[0].frame]
        call = next((probe for probe in probes if probe.calls & self._outline.lead_on), probes[0])
        place = program.place(call.function.file, call.line)
        how = Sentence(f"read_as.turn_{sighting.side}", place)
        turn = Turn(host, sighting.side, boards, sighting.states(), how, call.function, call.line)
        if keys := [repr(line) for line in _accepted(typed, before)]:
            turn.read_as.append(Sentence("read_as.typed", {"lines": excerpt(", ".join(keys[-8:]))}))

        if not any(visit.changes for visit in sighting.visits) and first.ends_at_probe:
            if not turn.learn_form():
                turn.doubt_of_faults = Sentence("doubt.not_placed")
            if turn.form and (game.typed or len(sighting.visits) > 1):
                turn.doubt_of_passing = Sentence("doubt.not_placed")
        elif not (before or first.changes) and sighting.pieces(first).total() > 1:
            turn.doubt_of_faults = Sentence("doubt.not_placed")  # no game begins on such a board
        elif game.ending["kind"] not in _STUCK:
            turn.doubt_of_faults = self._hidden_state(sighting, turn)
        else:  # it was too slow to be seen moving, so these may not be the statements that move
            small = spread_positions(turn.side, 1 if turn.side == "X" else 2, 12)
            with suppress(BrokenError):
                if all(turn.run(one)["kind"] == "answer" and not _move(turn, one) for one in small):
                    turn.doubt_of_faults = Sentence("doubt.not_placed")
        return turn

    def _hidden_state(self, sighting: Sighting, turn: Turn) -> Sentence | None:
        """Return why the turn may go wrong only because Tateti sets its board, if it may."""
        played: dict[Position, str] = {}
        for visit in (one for one in sighting.in_a_row if len(one.changes) == 1):
            if visit.mark != turn.boards[0].own:
                return None
            cells = turn.boards[0].read_cells(visit.before, turn.side)
            with suppress(InvalidPositionError):
                played[Position(f"{as_rows(cells)} {turn.side}")] = CELLS[visit.changes[0]]
        played = {position: move for position, move in played.items() if not position.outcome}
        # With only one turn to compare, it must at least be seen to move in some other position.
        others = spread_positions(turn.side, 3 if turn.side == "X" else 4, 6)
        asked = others if len(played) == 1 else list(played)[1:]
        again = {position: _move(turn, position) for position in asked}
        if again and not any(move in one.legal_moves for one, move in again.items()):
            return Sentence("doubt.plays_otherwise")
        if not all(is_sound(position, move) for position, move in played.items()):
            return None
        repeats = len(played) == 1 or all(is_sound(one, move) for one, move in again.items())
        if not repeats or not (sighting.is_searched or len(played) > 2):
            return Sentence("doubt.plays_otherwise")

        outline, first = self._outline, sighting.first.variables
        choosers = [one for one in outline.leading if one is not turn.caller and not one.is_main]
        used = {*outline.reached_from(outline.searches), *choosers}
        names = {name for function in used for name in function.names}
        for name, values in first.items():
            later = sighting.in_a_row[-1].variables.get(name, [])
            is_state = len(later) < len(values) or not _OF_A_MOVE.search(_word(name))
            is_set = any(values == first[board.name] for board in turn.boards)
            has_changed = len(values) > 2 and values != later
            if _word(name) in names and has_changed and is_state and not is_set:
                return Sentence("doubt.other_variable", {"name": excerpt(name)})
        return None


def _accepted(typed: list[str], prompts: list[Prompt]) -> Iterator[str]:
    """Yield the lines that were typed, but no click, and no word that had to be typed again."""
    for n, (line, prompt) in enumerate(zip(typed, prompts, strict=True)):
        if prompt.wants == "number" or (prompt.wants != CLICK and prompt not in prompts[n + 1 :]):
            yield line


def _word(variable: str) -> str:
    """Return the last part of a dotted name."""
    return variable.rpartition(".")[2]


def _move(turn: Turn, position: Position) -> str | None:
    """Return the turn's move in a position, or None if it gives none."""
    return answer_of(turn.move, position).played


def _work(turn: Turn) -> int:
    """Count the calls of the search in some positions. An easy level makes fewer, or skips some."""
    free = 7 if turn.side == "X" else 8
    positions = spread_positions(turn.side, free, 1) + spread_positions(turn.side, free - 4, 12)
    try:
        return sum(turn.run(position).get("calls", 0) for position in positions)
    except BotError:
        return 0
