"""A building as 3D geometry: named nodes of triangles, ready for any 3D format."""
