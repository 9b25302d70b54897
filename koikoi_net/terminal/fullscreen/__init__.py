"""Showing the table or a replay in a terminal. Only this folder knows Textual."""
