"""E-mail: addresses, the letters that wait in the database, and their delivery."""
