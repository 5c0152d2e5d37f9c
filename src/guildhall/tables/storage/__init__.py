"""The database, and how tables are kept in it."""
