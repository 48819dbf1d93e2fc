"""Files as users save them, turned into values."""
