"""What this computer can draw."""

from tateti.saving import emoji


def has_emoji_font():
    return emoji._font() is not None
