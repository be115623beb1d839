"""`AgentLearningWorkflow`: choose a route for a task, run it, and remember how it went."""
