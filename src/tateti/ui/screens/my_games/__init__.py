"""My games: the screen that lists the library, its rows, and the graph of the Matched step."""
