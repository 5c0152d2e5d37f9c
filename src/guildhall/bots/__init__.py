"""Bots. They know only the contract, so they play any game with any pack."""

from guildhall.bots.levels import LEVELS, Bot, make_bot

__all__ = ["LEVELS", "Bot", "make_bot"]
