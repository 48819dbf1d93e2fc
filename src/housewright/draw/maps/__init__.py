"""Draws a user's map with its cover or its routes drawn over it."""
