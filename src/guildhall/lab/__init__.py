"""Balance studies for any game. Workers import this package, so it loads nothing itself."""
