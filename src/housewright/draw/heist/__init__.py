"""Draws a heist: its marks on a plan or a battle map, and the scene in which it is played by night."""
