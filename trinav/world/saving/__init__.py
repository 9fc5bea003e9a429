"""A zone as the plain data of a save, and back. Pickles from 0.2.0 look for `LastSeen` here."""

from ...storage.plain_data import LastSeen

__all__ = ["LastSeen"]
