"""What lies between tables: the open list, results, ratings, and keeping house."""
