"""The small controls in the corner of every screen: language, theme, sound and help."""

from collections.abc import Sequence
from functools import partial

from tateti.play.settings import CHOICES
from tateti.text.language import load_language, shipped_languages
from tateti.ui.screen import Stage
from tateti.ui.screens.help import HelpScreen
from tateti.ui.toolkit.geometry import Rect
from tateti.ui.toolkit.widgets import Control, button


def corner_controls(stage: Stage) -> list[Control]:
    match = stage.match
    words, mute = match.words, match.settings.mute
    language = _following(shipped_languages(), words.code)
    theme = _following(CHOICES["theme"], match.settings.theme)

    def toggle_help() -> None:
        if isinstance(stage.screens[-1], HelpScreen):
            stage.back()
        else:
            stage.open(HelpScreen(stage))

    return [
        button(
            "language",
            Rect(428, 16, 62, 28),
            load_language(language)("language.name"),
            partial(match.preferences.change, lang=language),
            size=13,
        ),
        button(
            "theme",
            Rect(494, 16, 30, 28),
            "",
            partial(match.preferences.change, theme=theme),
            icon="theme",
            tip=words(f"theme.{theme}"),
        ),
        button(
            "sound",
            Rect(528, 16, 42, 28),
            "",
            partial(match.preferences.change, mute=not mute),
            key="m",
            icon="muted" if mute else "sound",
            tip=words("tip.unmute" if mute else "tip.mute"),
        ),
        button("help", Rect(574, 16, 42, 28), " ?", toggle_help, key="f1", tip=words("help.title")),
    ]


def _following(names: Sequence[str], name: str) -> str:
    return names[(names.index(name) + 1) % len(names)]
