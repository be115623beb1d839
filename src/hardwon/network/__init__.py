"""What all calls to other services share: the way there, and trying again."""
