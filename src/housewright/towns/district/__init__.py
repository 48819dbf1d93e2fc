"""Makes a real district: each footprint of a map is built in its true place and bearing."""
