"""Spreadsheets in and out, for any game's schema."""

from guildhall.packs.reading import read_pack

__all__ = ["read_pack"]
