"""One run of the game, as the window and the terminal both drive it, with each change saved."""
