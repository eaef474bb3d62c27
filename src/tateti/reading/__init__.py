"""Boards, and files of boards, as people and their programs write them."""
