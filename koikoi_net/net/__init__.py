"""Reaching the other player and the replay server, on trio."""
