"""The catalogues, and the other files in `assets/`."""
