"""The relay that joins two players."""
