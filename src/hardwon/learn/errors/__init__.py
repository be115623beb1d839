"""What a step printed: whether it failed, why, and what identifies that error."""
