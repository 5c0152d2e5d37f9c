"""What runs beside the requests: bots, notices and news between workers."""
