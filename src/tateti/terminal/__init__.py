"""The commands that need no window, one module each, and the options of the command line."""
