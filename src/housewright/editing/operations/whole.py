"""Mirrors and turns the whole building."""

from housewright.editing.trials import Operations

OPERATIONS: Operations = {}
