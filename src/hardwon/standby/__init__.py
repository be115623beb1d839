"""A process that stays loaded for `mem context`, and the way to it."""
