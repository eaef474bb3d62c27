"""Pieces, icons and text catalogues, installed as `tateti.assets`."""
