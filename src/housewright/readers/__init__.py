"""Reads users' files and typed settings into the model's values, and says in plain words what is wrong with them."""
