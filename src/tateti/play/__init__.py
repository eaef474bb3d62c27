"""A game's history, the score, the settings and the symbols. No SDL and no clock."""
