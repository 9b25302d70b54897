"""Moved to `formats`. This stays until the commands import it from there."""

from koikoi_net.formats.user_files import read_bytes as read_bytes
