"""Covers a grid of cells with rectangles, and finds paths over them. Nothing here knows of buildings."""
