"""Shorthand for model jobs, and for what a scripted model writes in them."""

import itertools
import json
import re
from fractions import Fraction

from support.models import as_json, commits
from wellposed.v1 import generator_pb2 as pb
from wellposed.v1.assembler_pb2 import ListItemsRequest
from wellposed.v1.tenant_pb2 import ListUsageRequest

TOKENS = 100
_variants = itertools.count(1)
_BOXES = re.compile(r"Mia packs (\d+) equal boxes.*? (\d+) loose.*? (\d+) beads")


def reply(value, finish_reason="stop"):
    text = value if isinstance(value, str) else json.dumps(value)
    choice = {"message": {"content": text}, "finish_reason": finish_reason}
    return as_json({"choices": [choice], "usage": {"total_tokens": TOKENS}})


def problems(*rows, family="linear"):
    """Each row is a statement, its answers, and its level if that is not 1."""
    listed = [{"statement": s, "answers": a, "level": (*level, 1)[0]} for s, a, *level in rows]
    return reply({"family": family, "problems": listed})


def boxes(a, b, c):
    """A story for ax + b = c."""
    return (
        f"Mia packs {a} equal boxes of beads, and has {b} loose ones. "
        f"She has {c} beads in all. What is x, the number in a box?"
    )


def is_solvers(request):
    return "response_format" not in request.json


def storyteller(tell=boxes, solve=None):
    """A script for stories about ax + b = c. Its solver works from the story that it is shown."""

    def script(request):
        if not is_solvers(request):
            equation = json.loads(request.last)["equation"]
            return reply({"story": tell(*map(int, re.findall(r"\d+", equation)))})
        if solve:
            return solve(request)
        a, b, c = map(int, _BOXES.search(request.prompt).groups())
        answer = Fraction(c - b, a)
        return commits(str(answer), "number" if answer.denominator == 1 else "fraction")

    return script


class Author:
    def __init__(self, client):
        self.client = client

    def asking(self, count=3, **fields):
        """Each is another variant unless told, since the embedded services have one tenant."""
        subject = {} if "notes" in fields else {"topic": "equations"}
        fields = {"variant": next(_variants), **subject, **fields}
        return pb.JobInput(writing=pb.WritingInput(count=count, **fields))

    def start(self, asked, request_id=""):
        request = pb.CreateJobRequest(input=asked, request_id=request_id)
        return self.client.generator.CreateJob(request).job

    def finish(self, job):
        *_, last = self.client.generator.WatchJob(pb.WatchJobRequest(name=job.name))
        return last.job

    def write(self, count=3, **fields):
        return self.finish(self.start(self.asking(count, **fields)))

    def stories(self, schema, count=1, **fields):
        pool = self.client.generate(schema).pool
        return self.write(count, way=pb.WRITING_WAY_STORIES, source_pool=pool, **fields)

    def items(self, job):
        return list(self.client.pools.ListItems(ListItemsRequest(pool=job.pool)).items)

    def usage(self, job):
        log = self.client.tenant.ListUsage(ListUsageRequest(since=job.create_time)).usage
        return next(entry for entry in log if entry.job == job.name)


def schema_of(a, b, roots):
    return (
        f'schema "boxes"\nfamily linear\nanswer {{ r: in {{{roots}}} }}\n'
        f'statement "{a}x + {b} = {{{a} * r + {b}}}"\nask "Solve {{statement}}"\n'
    )
