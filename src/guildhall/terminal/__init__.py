"""Any game in a terminal, drawn from views."""
