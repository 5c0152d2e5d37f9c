"""The compiled part of the bots. It is given resampled states, never the true one."""
