"""Draws stages again."""

from housewright.editing.trials import Operations

OPERATIONS: Operations = {}
