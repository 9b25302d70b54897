"""The signed log and its referee: bytes in, bytes and events out. No I/O."""
