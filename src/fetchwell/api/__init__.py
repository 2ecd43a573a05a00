"""What callers hold: the clients, `extract`, and the operator's settings."""
