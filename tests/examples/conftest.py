"""Undoes what the games do to the whole process."""

import gc

import pytest


@pytest.fixture(autouse=True)
def unfreeze():
    yield
    gc.unfreeze()
