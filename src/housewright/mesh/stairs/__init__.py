"""The 3D model's stairs and balustrades."""
