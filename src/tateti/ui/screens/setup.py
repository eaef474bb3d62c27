"""The set-up screen, which is the first one: the rules, who plays, and with which symbols."""

from functools import partial
from typing import NamedTuple

from tateti.game.game import COMPUTER, TWO_PLAYERS, WATCH
from tateti.learn.exploration import first_example
from tateti.saving import library
from tateti.text.language import language_name, load_language
from tateti.ui.screen import Screen, ScreenStack
from tateti.ui.screens.pictograms import rule_tiles
from tateti.ui.screens.player_cards import PRACTICE, PlayerCards, match_length
from tateti.ui.screens.practice_card import PracticeCard
from tateti.ui.toolkit.choosers import segments
from tateti.ui.toolkit.commands import Command
from tateti.ui.toolkit.events import Dropped
from tateti.ui.toolkit.geometry import Rect
from tateti.ui.toolkit.layout import GAP
from tateti.ui.toolkit.painter import CENTRE, Painter
from tateti.ui.toolkit.widgets import Control, button

_MODE_ICONS = {COMPUTER: "robot", TWO_PLAYERS: "people", WATCH: "eye", PRACTICE: "target"}


class _Places(NamedTuple):
    """The rectangle of each part of the screen."""

    rules: Rect
    rule_line: Rect  # for the sentence that sums up the chosen rules
    mode: Rect
    cards: dict[str, Rect]
    extras: Rect  # for "My games"
    start: Rect  # for Continue and Play


class SetupScreen(Screen):
    """Changes the settings for the next game, and starts it or continues an unfinished one."""

    default_focus = "play"
    headline = "Tateti"
    slot_width = 80  # for the language's button

    def __init__(self, stack: ScreenStack) -> None:
        super().__init__(stack)
        self._cards = PlayerCards(self)
        self._practice = PracticeCard(self)
        self._unfinished = self.new_task()  # its result is the library's game to continue, if any
        self._arrive()

    @property
    def subtitle(self) -> str:
        return self._match_standing

    def _arrive(self) -> None:
        """Put the focus on Continue if a game is unfinished, so that Enter loses nothing."""
        self.focus = self.default_focus = "continue" if self._offers_current else "play"
        self._choices_on_arrival = self._choices

    def resume(self) -> None:
        self._arrive()
        self.stack.refresh()

    def cover(self) -> None:
        self.leave()  # its questions to the library stop, and `tick` will ask them afresh

    def tick(self) -> None:
        """Keep Continue up to date, and move the focus to Play once another game is chosen."""
        if not self.controller.bot:
            self._find_unfinished()
        self._practice.tick()
        wants_another = self._choices != self._choices_on_arrival and not self._match_standing
        if wants_another or not self._offers_current:  # another name takes Continue away
            if self.focus == self.default_focus:
                self.focus = "play"
            self.default_focus = "play"

    def _find_unfinished(self) -> None:
        """Ask the library for a game to continue, once for each choice of rules and name."""
        controller, storage = self.controller, self.stack.storage
        rules, name = controller.settings.rules, controller.settings.names[0]
        current = controller.current.id if controller.current else ""
        question = partial(library.latest_unfinished, rules=rules, person=name, other_than=current)
        names = [person.name for person in controller.preferences.people.values()]
        self._unfinished.start_once((rules, name, names), lambda stop: storage.ask(question, None))

    def _continue(self) -> None:
        if self._unfinished.result and not self.controller.offers_current:
            self.controller.continue_game(self._unfinished.result)
        self.stack.show_game()

    def commands(self) -> list[Command]:
        translate = self.translate
        label, play = translate("setup.play"), self._play
        if self._cards.practising:
            label, play = translate("setup.practise"), partial(self.stack.open, "practice")
        return [
            Command("play", label, partial(self._cards.check_names, play), "n"),
            Command("explore", translate("setup.explore"), self._explore, "e", in_menu=True),
            Command("my_games", translate("my_games.title"), self.stack.show_my_games, "g"),
        ]

    @property
    def _choices(self) -> tuple[object, ...]:
        """The settings that only a new game would use."""
        settings = self.controller.settings
        mode = self._cards.mode, self._cards.by_message
        return settings.rules, mode, settings.level, settings.first, settings.first_to

    @property
    def _offers_current(self) -> bool:
        return self.controller.offers_current and not self._cards.practising

    @property
    def _match_standing(self) -> str:
        """The score of the match under way, as a sentence, or "" if there is none."""
        game = self.controller.current
        if not (game and game.series.first_to and self._offers_current):
            return ""
        first, second = game.series.wins
        return self.translate("setup.match_under_way", first=first, second=second)

    def _explore(self) -> None:
        self.stack.open("explorer", first_example(self.controller.settings.rules))

    def _play(self) -> None:
        self.controller.start_game()
        self.stack.show_game()

    def _choose_mode(self, mode: str) -> None:
        self._cards.practising = mode == PRACTICE
        if mode != PRACTICE:
            self.controller.preferences.change(mode=mode)

    def drop(self, file: Dropped) -> None:
        """Give a dropped picture to the player whose card it fell on, or to the only person."""
        cards = self._places.cards
        players = "X" if self._cards.practising else "XO"
        under = (player for player in players if cards[player].contains(file.point))
        only_person = "X" if self._cards.mode in (COMPUTER, PRACTICE) else None
        if player := next(under, only_person):
            self.stack.open("symbol_picker", player, file)
        else:
            self.stack.show_notice(self.translate("notice.drop_on_card"))

    @property
    def _places(self) -> _Places:
        """The screen's parts. Each row grows from its least height to its most, as room allows."""
        area = self.area
        if self.layout.tall:
            rules, line, mode, _, first, _, second, _, extras, _, start = area.stretched_rows(
                (84, 310), (40, 60), (36, 46), (8, 14), (112, 140), (8, 12), (112, 140),
                (10, 30), (38, 44), (8, 10), (46, 60),
            )  # fmt: skip
        else:
            rules, line, mode, _, cards, _, buttons = area.stretched_rows(
                (88, 205), (30, 64), (34, 48), (8, 18), (116, 164), (12, 50), (44, 62)
            )
            first, second = cards.columns(2, GAP + 2)
            extras, start = buttons.columns(2, GAP + 2)
        return _Places(rules, line, mode, {"X": first, "O": second}, extras, start)

    def controls(self) -> list[Control]:
        translate, settings, places = self.translate, self.controller.settings, self._places
        modes = {mode: translate(f"setup_mode.{mode}") for mode in _MODE_ICONS}
        if self.layout.tall:  # the row is too narrow for "Against the computer"
            modes[COMPUTER] = translate("player.computer")
        first, second = places.cards.values()
        cards, offer = self._cards, self._practice.offer(places.rule_line)
        return [
            *rule_tiles(translate, places.rules, settings.rules, self.changing("rules")),
            *([offer] if offer else []),
            *segments("mode", places.mode, modes, cards.mode, self._choose_mode, icons=_MODE_ICONS),
            *cards.controls("X", first),
            *(self._practice.controls(second) if cards.practising else cards.controls("O", second)),
            *self._extras(places.extras),
            *self._start_buttons(places.start),
            self._language_button(),
        ]

    def _extras(self, rect: Rect) -> list[Control]:
        """Return "My games" and beside it By message, or a match's length that no card shows."""
        games, beside = rect.weighted_columns([4, 5], GAP)
        others = []
        if self.controller.offers_match and self._cards.mode in (COMPUTER, WATCH):  # --first-to
            others = match_length(self.controller, beside)
        elif self._cards.mode == TWO_PLAYERS:
            is_on, label = self._cards.by_message, self.translate("sharing.by_message")
            switch = partial(self.controller.preferences.change, by_message=not is_on)
            icon = "check" if is_on else "send"
            others = [button("by_message", beside, label, switch, icon=icon, strong=is_on, size=14)]
        games = rect if self.layout.tall and not others else games
        return [self.command("my_games").button(games, icon="list", size=14), *others]

    def _start_buttons(self, rect: Rect) -> list[Control]:
        """Return Play, and Continue if there is a game to continue. The main one comes last."""
        translate, play = self.translate, self.command("play").button
        resume = partial(
            button, "continue", label=translate("setup.continue"), action=self._continue
        )
        has_unfinished = self.controller.offers_current or self._unfinished.result
        if self._cards.practising or not has_unfinished:
            return [play(rect, icon="play", strong=True, size=19)]
        lesser, main = (play, resume) if self._match_standing else (resume, play)
        left, right = rect.weighted_columns([4, 5], GAP)
        return [lesser(left), main(right, icon="play", strong=True, size=19)]

    def _language_button(self) -> Control:
        """Make the button that switches between English and Spanish.

        It is always in sight, for someone who cannot read the language that the window opened in.
        """
        system = load_language(None).code
        spanish = system if system.startswith("es") else "es"
        other = spanish if self.translate.code == "en" else "en"
        name = language_name(other.partition("-")[0])
        change = partial(self.controller.preferences.change, lang=other)
        return button("language", self.slot, name, change, size=14)

    def draw(self, painter: Painter) -> None:
        places, line = self._places, self.translate(f"rules_line.{self.controller.settings.rules}")
        offer = self._practice.offer(places.rule_line)
        room = places.rule_line.without_right(offer.rect.w + GAP if offer else 0)
        painter.remark(line, room, 14, CENTRE)
        for player, card in places.cards.items():
            self._cards.draw(painter, player, card)
        if self._cards.practising:
            self._practice.draw(painter, places.cards["O"])

    def draw_over(self, painter: Painter) -> None:
        self._practice.draw_count(painter, self._places.mode)  # Practice is the last of the modes
