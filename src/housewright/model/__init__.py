"""Frozen, typed values: the request, the site, the plan and the building, with their geometry."""
