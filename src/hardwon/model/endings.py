"""What a reader of logs writes as a call's output when the log has no verdict on it. The learner looks for these."""

NO_ENDING = "[The log does not say how this ended]"
NOT_RUN = "[Not run]"
"""The reason follows it."""
GAP = "[The agent did something here that cannot be read from its log]"
UNREAD_FAILURE = "[It failed, and its message is encrypted]"
"""The whole text of such a result. All of them read alike, so it names no error."""
