"""The stage that gives a building its windows."""
