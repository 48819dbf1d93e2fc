"""The ways through a building for an agent of some radius: its navmeshes, and routes over them."""
