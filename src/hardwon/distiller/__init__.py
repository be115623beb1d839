"""Send a prompt to the model that the user named."""
