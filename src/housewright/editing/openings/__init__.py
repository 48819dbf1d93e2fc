"""What the operations on doors and windows share with their repairs: where one may go, and how a door hangs."""
