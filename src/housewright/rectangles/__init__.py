"""Rectangles on a grid of cells. Nothing here knows of buildings."""
