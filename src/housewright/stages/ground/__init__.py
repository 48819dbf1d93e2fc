"""The stages that set a building on its ground, and give it steps."""
