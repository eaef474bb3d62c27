"""What the explorer's screens share, with a tree or without."""

from abc import abstractmethod
from functools import partial

from tateti.learn.phrases import player_name
from tateti.position import Position
from tateti.ui.screen import Screen
from tateti.ui.screens.explorer.editor import EditorScreen, explore_in_place
from tateti.ui.screens.side_names import with_side_names
from tateti.ui.toolkit.geometry import Rect
from tateti.ui.toolkit.widgets import Control, button


class SearchScreen(Screen):
    """A screen about one position, which gives way to the explorer for an edited one."""

    @property
    @abstractmethod
    def position(self) -> Position: ...

    @property
    @abstractmethod
    def search(self) -> tuple[str, int | None]:
        """The method and the horizon to go on with."""

    def explore_instead(self, position: Position) -> None:
        explore_in_place(self.stage, position, *self.search)

    def _edit(self, position: Position) -> None:
        def explore(edited: Position) -> None:
            self.stage.back()
            self.explore_instead(edited)

        self.stage.open(EditorScreen(self.stage, position, explore))

    def paste(self, text: str) -> None:
        if position := self.stage.read_position(text):
            self._edit(position)

    def edit_button(self, rect: Rect) -> Control:
        edit = partial(self._edit, self.position)
        return button("edit", rect, self.words("editor.title"), edit, key="b", size=14)

    def side_name(self, side: str) -> str:
        return player_name(self.words, with_side_names(self.stage), side)
