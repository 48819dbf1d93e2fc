"""Paints the pixel art of the tileset for Tiled. Each function paints one block of tiles, which it is given blank."""
