"""The 3D model's walls, with their doors, windows and trim."""
