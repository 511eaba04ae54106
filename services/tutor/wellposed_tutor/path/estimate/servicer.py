"""MasteryService."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from wellposed.v1 import mastery_pb2 as pb
from wellposed.v1.mastery_pb2_grpc import MasteryServiceServicer
from wellposed_runtime.database import Database
from wellposed_tutor.path.estimate import messages, store
from wellposed_tutor.path.estimate.model import DEFAULT, Model, out_of_reach, predict

T = TypeVar("T")


class Mastery(MasteryServiceServicer):
    def __init__(self, database: Database) -> None:
        self._database = database
        # One log at a time bounds the memory, and leaves the other threads to learners' calls.
        self._worker = ThreadPoolExecutor(1, "mastery")

    async def FitMasteryModel(
        self, request: pb.FitMasteryModelRequest, _: object
    ) -> pb.FitMasteryModelResponse:
        return await self._in_turn(lambda: _fit(request))

    async def PredictAnswers(
        self, request: pb.PredictAnswersRequest, _: object
    ) -> pb.PredictAnswersResponse:
        if request.HasField("model"):
            model = await asyncio.to_thread(messages.read_model, request.model)
        else:
            model = await self._database.read(store.model_of)
        return await self._in_turn(lambda: _predict(model, request.log))

    async def GetMasteryModel(
        self, request: pb.GetMasteryModelRequest, _: object
    ) -> pb.GetMasteryModelResponse:
        own = await self._database.read(store.stored)
        message = await asyncio.to_thread(messages.model_message, own or DEFAULT)
        return pb.GetMasteryModelResponse(model=message, built_in=own is None)

    async def SetMasteryModel(
        self, request: pb.SetMasteryModelRequest, _: object
    ) -> pb.SetMasteryModelResponse:
        model = await asyncio.to_thread(messages.read_model, request.model)
        hard = await asyncio.to_thread(out_of_reach, model)
        saved = await self._database.write(store.save, model)
        return pb.SetMasteryModelResponse(model=saved, skills_out_of_reach=hard)

    async def ResetMasteryModel(
        self, request: pb.ResetMasteryModelRequest, _: object
    ) -> pb.ResetMasteryModelResponse:
        await self._database.write(store.remove)
        return pb.ResetMasteryModelResponse()

    async def _in_turn(self, work: Callable[[], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._worker, work)


def _fit(request: pb.FitMasteryModelRequest) -> pb.FitMasteryModelResponse:
    # NumPy is slow to load, and nothing else in the tutor needs it.
    from wellposed_tutor.path.estimate.fitting import fit

    model = fit(messages.read_log(request.log))
    return pb.FitMasteryModelResponse(model=messages.model_message(model))


def _predict(model: Model, log: pb.AnswerLog) -> pb.PredictAnswersResponse:
    return pb.PredictAnswersResponse(chances=predict(model, messages.read_log(log)))
