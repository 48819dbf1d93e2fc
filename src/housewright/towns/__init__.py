"""Makes a town of many buildings: `planning` lays it out, and `raising` builds on its plots."""
