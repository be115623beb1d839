"""The whole product as one object."""

from hardwon.client.curation import CurationCalls
from hardwon.client.distilling import DistillCalls
from hardwon.client.evidence import EvidenceCalls
from hardwon.client.guards import GuardCalls
from hardwon.client.lessons import LessonCalls
from hardwon.client.places import PlaceCalls
from hardwon.client.procedures import ProcedureCalls
from hardwon.client.projects import ProjectCalls
from hardwon.client.recall import RecallCalls


class Memory(
    EvidenceCalls,
    RecallCalls,
    PlaceCalls,
    CurationCalls,
    ProcedureCalls,
    LessonCalls,
    GuardCalls,
    DistillCalls,
    ProjectCalls,
):
    """The service or PostgreSQL database at `url`, or the store in the folder `home`.

    What is not given comes from the environment.
    It can be shared by threads. Every refusal is a `HardwonError` that names the cause.
    Without `learn_in_background`, an embedded store starts to learn only when a call waits for a job.
    """
