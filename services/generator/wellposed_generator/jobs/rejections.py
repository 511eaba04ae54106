"""Find the values behind a job's rejected examples.

Items do not carry their values, as millions would pay for what an author wants of a handful. So
the candidates are found again, and only if somebody asks.
"""

from collections.abc import Callable

from wellposed.v1.generator_pb2 import Assignment, Job, RejectedValues
from wellposed_generator import expansion, schema
from wellposed_generator.jobs import snapshot
from wellposed_runtime.errors import Refused


def explain(job: Job, tick: Callable[[], None]) -> list[RejectedValues]:
    """That can take as long as the job's planning did, and `tick` may raise to end it."""
    rejections = job.report.rejections
    if not rejections:
        return []
    if job.input.HasField("writing"):
        return [RejectedValues(verdict=rejection.verdict) for rejection in rejections]
    if job.pool != snapshot.pool_name(job.input):
        message = f"{job.name} was run by another release of the generator; run it again"
        raise Refused("JOB_OUTDATED", message)
    loaded = schema.load(job.input.schema_text)
    if job.report.sampled:
        indices = expansion.plan(loaded, job.input.limit, tick).indices
    else:
        count = 1 + max(rejection.position for rejection in rejections)
        indices = expansion.first_candidates(loaded, count, tick)
    return [
        RejectedValues(
            verdict=rejection.verdict,
            values=[
                Assignment(name=name, value=str(value))
                for name, value in expansion.values_of(loaded, indices[rejection.position]).items()
            ],
        )
        for rejection in rejections
    ]
