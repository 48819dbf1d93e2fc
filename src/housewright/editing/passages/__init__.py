"""Passages one cell wide through a finished building: their ends, their routes, and the laying of them."""
