"""Draws the map of a town, of its roofs or of its ground floors."""
