"""Editing in the studio. A click, a drag or a key becomes a typed edit, which a worker makes as `edit` would."""
