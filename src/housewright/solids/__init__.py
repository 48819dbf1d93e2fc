"""The true shapes of walls and stairs, shared by the layouts, the drawings and the 3D model."""
