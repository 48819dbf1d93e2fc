"""What ships as data, for users to read and copy: briefs, kinds of room, what walls are made of, and schemas."""

from pathlib import Path

FOLDER = Path(__file__).parent
