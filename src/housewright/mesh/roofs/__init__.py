"""The 3D model's roofs and chimneys."""
