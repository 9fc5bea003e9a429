"""Jumping: agents that run, jump and climb in a side view, by their own physics or by the game's."""
