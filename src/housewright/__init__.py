"""Housewright generates buildings that are planned like houses, checked, drawn and walkable."""
