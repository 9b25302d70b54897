"""Koi-Koi for two friends. The supported Python interface is `koikoi_net.api`."""

__version__ = "1.2.0"
