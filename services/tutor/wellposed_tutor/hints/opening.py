"""Finds the problem that a request names, has the verifier check it, and opens its dialogue."""

from typing import Final

from wellposed.client import AsyncClient, WellposedError
from wellposed.solutions import steps
from wellposed.v1.assembler_pb2 import GetItemRequest
from wellposed.v1.coaching_pb2 import OpenProblemRequest, OpenProblemResponse
from wellposed.v1.hint_pb2 import OpenDialogueRequest
from wellposed.v1.item_pb2 import Item
from wellposed_runtime.database import Database
from wellposed_runtime.errors import Invalid, NotFound, Refused, invalid
from wellposed_tutor.hints import store
from wellposed_tutor.hints.dialogue import Dialogue
from wellposed_tutor.languages import checked_language
from wellposed_tutor.people import store as people
from wellposed_tutor.quizzes import hint_support

# The verifier's own account could say something about the solutions.
_OBSTACLES: Final = {
    OpenProblemResponse.OBSTACLE_UNREADABLE: (
        "PROBLEM_UNREADABLE",
        "the problem cannot be read as an equation, an inequality or a system of at most 2,000 "
        "characters, such as 2x + 1 = 9; or it divides by zero",
    ),
    OpenProblemResponse.OBSTACLE_TOO_HARD: (
        "PROBLEM_TOO_HARD",
        "the tutor has no method for this kind of problem",
    ),
    OpenProblemResponse.OBSTACLE_ALREADY_SOLVED: (
        "PROBLEM_ALREADY_SOLVED",
        "there is nothing left to solve in this problem",
    ),
}
_NO_ITEM: Final = ("ITEM_NOT_FOUND", "POOL_NOT_FOUND", "POOL_NOT_SEALED")


async def open_dialogue(
    request: OpenDialogueRequest, database: Database, peers: AsyncClient
) -> Dialogue:
    checked_language(request.language)
    match request.WhichOneof("problem"):
        case "name":
            return await database.write(store.resume, request.name, request.language)
        case "statement":
            locale = (await database.read(people.calling_learner)).message.locale
            asked = OpenProblemRequest(statement=request.statement, locale=locale)
        case "question":
            named = request.question
            asked = _asked(await database.read(hint_support.item_of, named.attempt, named.number))
        case "pool_item":
            asked = _asked(await _pool_item(request.pool_item, peers))
        case _:
            raise invalid("name a dialogue, a statement, a question or a pool's item")
    problem = await peers.algebra.OpenProblem(asked)
    if problem.obstacle:
        too_hard = _OBSTACLES[OpenProblemResponse.OBSTACLE_TOO_HARD]
        raise Invalid(*_OBSTACLES.get(problem.obstacle, too_hard))
    return await database.write(store.begin, problem, request.language)


def _asked(item: Item) -> OpenProblemRequest:
    if item.model_written.story:
        # Every hint is about the equation, and finding that is the learner's task.
        message = "a story has no hints; write its equation yourself, and ask about that"
        raise Refused("HINTS_NOT_ALLOWED", message)
    return OpenProblemRequest(statement=item.statement, method=steps.question(item).method)


async def _pool_item(named: OpenDialogueRequest.PoolItem, peers: AsyncClient) -> Item:
    try:
        request = GetItemRequest(pool=named.pool, fingerprint=named.fingerprint)
        item: Item = (await peers.pools.GetItem(request)).item
    except WellposedError as error:
        if error.reason in (*_NO_ITEM, "INVALID_ARGUMENT", "FINGERPRINT_INVALID"):
            raise NotFound("ITEM_NOT_FOUND", "no sealed pool of that name has that item") from None
        raise
    return item
