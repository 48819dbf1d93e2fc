"""The 3D model's ground, and where the building meets it."""
