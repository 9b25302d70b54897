"""A name as it is stored for a search."""

from koikoi_net.formats.folding import as_searched


def folded(name: str) -> bytes:
    """Bytes, so that no database's encoding or collation bears on a search."""
    return as_searched(name).encode()
