"""Where columns stand, and how large they are."""
