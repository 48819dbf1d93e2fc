"""The stage that gives a building its roofs and chimneys."""
