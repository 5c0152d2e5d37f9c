"""The contract suite, for Guildhall's games and for yours."""

from guildhall.testing.contract import check_game, variants

__all__ = ["check_game", "variants"]
