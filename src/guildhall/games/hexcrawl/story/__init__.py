"""What happens, in sentences: the log at the table, and the expedition's journal."""
