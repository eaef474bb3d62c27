"""The saved folder, its format, and bringing in a picture."""
