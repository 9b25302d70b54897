"""The `koikoi` command."""
