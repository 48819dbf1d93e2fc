"""The 3D model's columns and pediments."""
