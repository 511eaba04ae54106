"""Publish a pool of model-written stories, less those that its author turns down."""

from collections.abc import Collection

from sqlalchemy import Connection

from wellposed.v1.item_pb2 import VERDICT_UNDECIDABLE, VERDICT_WELL_POSED
from wellposed.v1.pool_pb2 import Pool
from wellposed.v1.verifier_pb2 import Judgement
from wellposed_assembler.pools import contents, filling, records
from wellposed_runtime.errors import NotFound, Refused


def publish(connection: Connection, name: str, withdraw: Collection[str]) -> Pool:
    record = records.find_sealed(connection, name, "update")
    if not record.pool.schema.stories:
        raise Refused("POOL_NOT_STORIES", f"{name} holds no stories, so it needs no publishing")
    unknown, withdrawn, done = set(withdraw), {}, 0
    while done < record.pool.report.candidates:
        judged = contents.batch_with(connection, record.id, done)
        for item, judgement in zip(judged.items, judged.judgements, strict=True):
            if item.id in unknown and judgement.verdict == VERDICT_WELL_POSED:
                detail = "withdrawn by an author"
                withdrawn[done] = Judgement(verdict=VERDICT_UNDECIDABLE, detail=detail)
            unknown.discard(item.id)
            done += 1
    if unknown:
        raise NotFound("ITEM_NOT_FOUND", f"{name} has no item with the id {min(unknown)[:40]!r}")
    if withdrawn:
        filling.rejudge(connection, record, withdrawn)
    record.pool.draft = False
    records.save(connection, record)
    return record.pool
