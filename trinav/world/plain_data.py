"""Pickles from 0.2.0 look for `Unsaved` here."""

from ..storage.plain_data import Unsaved

__all__ = ["Unsaved"]
