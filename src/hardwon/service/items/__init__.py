"""What can be done with a memory of any kind: read it, edit it, report on it, erase it."""
