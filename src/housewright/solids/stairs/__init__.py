"""The shapes of stairs, and of their rails."""
