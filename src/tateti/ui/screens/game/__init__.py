"""The screen where the game is played, and its parts."""
