"""A game, what starts the next one, messages and the settings. No SDL and no clock."""
