"""The kinds of room that are a part of another."""

# Each is open to its room through an arch, so that its windows light that room too.
RECESSES = ("bay", "oriel", "apse")
