"""The frozen, typed values that all other code shares: the brief, the site, the plan, the building and the town."""
