"""What people do at a table. Each is an edit of a draft."""
