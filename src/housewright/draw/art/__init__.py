"""Draws the two kinds of art, Mondrians and patchworks, as pictures and as films."""
