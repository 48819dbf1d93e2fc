"""What any layout's building may have added to it, such as a cellar or a tower.

Each feature is a function of a draft, a `Wish` and a random stream. It adds as many as it can of those wished for. It
raises `DoesNotFit`, with the reason and a way out, if it can add none, or if a firm wish is not met in full.
"""
