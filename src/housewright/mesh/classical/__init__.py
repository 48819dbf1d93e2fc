"""The 3D model's columns, pediments and stone balustrades."""
