"""What the operations share with the repairs of roofs: how one is fitted or joined, and how its chimneys follow."""
