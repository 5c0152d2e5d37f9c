"""The contract that every game keeps. Nothing here does I/O."""
