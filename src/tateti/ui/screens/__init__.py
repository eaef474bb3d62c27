"""The screens of the window, a module each. A screen with several parts has a folder."""
