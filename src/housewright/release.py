"""The versions of the program and of its building file."""

RELEASE = "0.1.0"
FORMAT = 2
