"""Adds and removes storeys."""

from housewright.editing.trials import Operations

OPERATIONS: Operations = {}
