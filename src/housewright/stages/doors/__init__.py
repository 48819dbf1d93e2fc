"""The stages that give a building its outside and inner doors, and hang their leaves."""
