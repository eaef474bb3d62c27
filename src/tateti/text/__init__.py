"""The language catalogues, the other files in `assets/`, and facts about characters."""
