"""Temporal: a workflow that learns, a plugin, and histories."""

try:
    from temporalio import workflow
except ModuleNotFoundError as error:
    from hardwon.model.problems import missing_extra

    raise ModuleNotFoundError(str(missing_extra("Temporal", "temporal")), name="temporalio") from error

# So that a workflow's own file can import these, inside the sandbox.
with workflow.unsafe.imports_passed_through():
    from hardwon.temporal.learning.plugin import LearningPlugin
    from hardwon.temporal.learning.routes import Route, read_routes
    from hardwon.temporal.learning.shapes import Assignment, LearningResult, PastDecision
    from hardwon.temporal.learning.workflow import AgentLearningWorkflow
    from hardwon.temporal.recording.plugin import MemoryPlugin
    from hardwon.temporal.recording.recall import recall_brief, recall_context

__all__ = [
    "AgentLearningWorkflow",
    "Assignment",
    "LearningPlugin",
    "LearningResult",
    "MemoryPlugin",
    "PastDecision",
    "Route",
    "read_routes",
    "recall_brief",
    "recall_context",
]
