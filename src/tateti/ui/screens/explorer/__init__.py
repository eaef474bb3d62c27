"""How it thinks, why it made a move, and editing the board."""
