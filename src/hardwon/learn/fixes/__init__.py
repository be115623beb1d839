"""What overcame an error: the confirmation, the steps to credit, and the record of a fix."""
