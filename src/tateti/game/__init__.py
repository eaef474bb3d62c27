"""A game, what starts the next one, the scores and the settings. No SDL and no clock."""
