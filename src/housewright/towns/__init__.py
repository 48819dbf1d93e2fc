"""Makes a town of many buildings: `planning` lays it out, and `construction` builds on its plots."""
