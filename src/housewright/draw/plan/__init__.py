"""Draws an architect's plans of a building, layer by layer, and the sheet that they stand on."""
