"""The first way in: the model proposes statements, or a schema, and a verifier judges each."""

from concurrent.futures import Executor
from functools import partial

from wellposed import papers
from wellposed.client import AsyncClient
from wellposed.names import FAMILY_NAMES
from wellposed.v1.generator_pb2 import WRITING_WAY_SCHEMA
from wellposed.v1.item_pb2 import Item
from wellposed.v1.verifier_pb2 import VerifyRequest
from wellposed_generator.jobs.searching import search
from wellposed_generator.writing import proposals, replies
from wellposed_generator.writing.inputs import LEVELS
from wellposed_generator.writing.interview import Interview
from wellposed_generator.writing.outcomes import Fault
from wellposed_generator.writing.proposals import Proposal

SPARE_ROUNDS = 2
_FAULTS_TOLD = 5


async def propose(interview: Interview, peers: AsyncClient, threads: Executor) -> None:
    """Ask until the count is reached. Each round hears the faults of the one before."""
    asked, harvest = interview.asked, interview.harvest
    as_schema = asked.way == WRITING_WAY_SCHEMA
    needed = 1 if as_schema else -(-asked.count // replies.PROBLEMS_AT_ONCE)
    faults: list[str] = []
    for number in range(needed + SPARE_ROUNDS):
        missing = asked.count - len(harvest.items)
        if not missing or interview.is_over:
            return
        reply = await interview.ask(
            f"round/{number}",
            replies.SCHEMA if as_schema else replies.STATEMENTS,
            count=min(missing, replies.PROBLEMS_AT_ONCE),
            levels=list(asked.levels or LEVELS),
            family=FAMILY_NAMES[harvest.items[0].family] if harvest.items else "",
            do_not_repeat=[item.statement for item in harvest.items],
            faults_to_avoid=faults[:_FAULTS_TOLD],
        )
        if reply is None:
            continue
        if as_schema:
            found = await search(threads, partial(proposals.of_schema, reply["schema"]))
        else:
            found = proposals.of_statements(reply)
        if isinstance(found, Fault):
            harvest.reject(found, reply["schema"])
            faults = [found.detail]
        else:
            faults = await _sift(found, interview, peers)


async def _sift(found: list[Proposal], interview: Interview, peers: AsyncClient) -> list[str]:
    """Accept what holds, up to the count, and say what was wrong with the rest.

    This only finds out whether to ask for more. What it accepts is judged again on its way to the
    pool, like any candidate.
    """
    asked, harvest = interview.asked, interview.harvest
    candidates = [proposals.candidate(proposal, asked) for proposal in found]
    request = VerifyRequest(items=[each for each in candidates if isinstance(each, Item)])
    judgements = iter((await peers.verifier.Verify(request)).judgements)
    faults = []
    for proposal, candidate in zip(found, candidates, strict=True):
        if len(harvest.items) == asked.count:
            break
        if isinstance(candidate, Fault):
            fault = candidate
        elif refusal := proposals.fault_of(candidate, judged := next(judgements), harvest.items):
            fault = refusal
        else:
            papers.take_findings(candidate, judged)
            harvest.accept(candidate)
            continue
        harvest.reject(fault, f"{proposal.statement}, with the answers {list(proposal.answers)}")
        faults.append(f"{proposal.statement[:100]}: {fault.reason}: {fault.detail[:200]}")
    return faults
