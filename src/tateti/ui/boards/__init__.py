"""The game's board on the screen: a view that draws it for each rule set, and its input."""
