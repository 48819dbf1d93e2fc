"""What the operations on stairs and storeys share with their repairs: where a stair may stand, and what it serves."""
