"""Where furniture stands within its cells, and the shapes of its parts."""
