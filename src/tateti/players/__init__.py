"""The computer as a player: its levels, what a move is worth, and Ultimate's engine."""
