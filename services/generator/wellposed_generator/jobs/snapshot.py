"""Turn a request's input into a job that needs nothing outside itself."""

import hashlib
import json

from wellposed.v1.generator_pb2 import JOB_STATE_RUNNING, Job, JobInput
from wellposed.v1.pool_pb2 import SchemaInfo
from wellposed_generator import bundled, expansion, schema
from wellposed_generator.jobs import batching
from wellposed_generator.schema.errors import suggestion
from wellposed_runtime.errors import Invalid, NotFound, invalid
from wellposed_runtime.resources import new_name

DEFAULT_LIMIT = 100_000


def new_job(asked: JobInput) -> Job:
    snapshot = JobInput(
        schema_text=_source(asked),
        file_name=asked.file_name[:500] or asked.bundled_schema or "schema",
        limit=asked.limit if asked.HasField("limit") else DEFAULT_LIMIT,
    )
    if snapshot.limit < 0:
        raise invalid("the limit cannot be negative; 0 means all")
    try:
        info = expansion.describe(schema.load(snapshot.schema_text))
    except schema.SchemaError as error:
        raise schema_invalid(error, snapshot.file_name) from None
    return job_of(snapshot, info)


def job_of(snapshot: JobInput, info: SchemaInfo) -> Job:
    return Job(
        name=new_name("jobs"),
        state=JOB_STATE_RUNNING,
        input=snapshot,
        pool=pool_name(snapshot),
        schema=info,
    )


def pool_name(snapshot: JobInput) -> str:
    """Everything that decides a pool's batches goes into its name."""
    if snapshot.HasField("writing"):
        from wellposed_generator.writing import inputs

        return "pools/" + inputs.digest(snapshot.writing)
    content = [expansion.REVISION, batching.REVISION, snapshot.limit, snapshot.schema_text]
    return "pools/" + hashlib.sha256(json.dumps(content).encode()).hexdigest()[:32]


def schema_invalid(error: schema.SchemaError, file: str) -> Invalid:
    return Invalid(
        "SCHEMA_INVALID",
        f"{file}:{error.line}:{error.column}: {error.message}",
        file=file,
        line=str(error.line),
        column=str(error.column),
    )


def _source(asked: JobInput) -> str:
    match asked.WhichOneof("source"):
        case "schema_text":
            return asked.schema_text
        case "bundled_schema":
            try:
                return bundled.source(asked.bundled_schema)
            except KeyError:
                name, names = asked.bundled_schema[:200], bundled.names()
                raise NotFound(
                    "SCHEMA_NOT_FOUND",
                    f"no bundled schema is named {name!r} (there are: {', '.join(names)})"
                    + suggestion(name, names),
                ) from None
    raise invalid("give a schema's text, the name of a bundled one, or what a model is to write")
