"""Read what agents write: their logs, and the message lists of model APIs."""
