"""The shapes of outside steps, gardens and uneven ground."""
