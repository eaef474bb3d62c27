"""The screens. One with several parts has a folder."""
