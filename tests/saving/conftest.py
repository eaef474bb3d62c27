import os

import pytest

from tateti.saving import storage


@pytest.fixture(autouse=True)
def any_disk(monkeypatch):
    """A slow disk neither slows these tests nor fails them."""
    monkeypatch.setattr(os, "fsync", lambda descriptor: None)
    monkeypatch.setattr(storage, "EXIT_PATIENCE", 60)
