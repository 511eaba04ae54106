"""Print one tenant's events: `python subscribe.py TENANT`. It resumes where it last stopped."""

import asyncio
import os
import sys

import nats

from wellposed.v1.events_pb2 import PaperAssembled, PoolCompleted


async def follow(tenant: str) -> None:
    client = await nats.connect(
        os.environ.get("NATS_URL", "nats://localhost:4222"),
        user="subscriber",
        password=os.environ["NATS_SUBSCRIBER_PASSWORD"],
        inbox_prefix="_INBOX_subscriber",
        max_reconnect_attempts=-1,
    )
    events = await client.jetstream().pull_subscribe(
        f"wellposed.events.{tenant}.*", durable=f"example-{tenant}", stream="WELLPOSED_EVENTS"
    )
    while True:
        try:
            [message] = await events.fetch(1)
        except TimeoutError:
            continue
        match message.subject.rpartition(".")[2]:
            case "pool_completed":
                pool = PoolCompleted.FromString(message.data)
                print(f"{pool.event_id}: {pool.pool} holds {pool.unique} items", flush=True)
            case "paper_assembled":
                paper = PaperAssembled.FromString(message.data)
                print(f"{paper.event_id}: {paper.paper} has {paper.item_count} items", flush=True)
        await message.ack()


asyncio.run(follow(sys.argv[1]))
