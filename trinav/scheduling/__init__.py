"""Searches that stop and resume, and the queue that runs them under a frame budget."""
