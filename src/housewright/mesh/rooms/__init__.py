"""The 3D model's floors and ceilings, and what stands in its rooms."""
