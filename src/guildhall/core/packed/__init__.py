"""Small values packed into one native int, behind names. Rules use these and never shift."""
