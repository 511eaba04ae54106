"""LearnerDataService."""

import json

from wellposed.client import AsyncClient
from wellposed.v1 import learner_data_pb2 as pb
from wellposed.v1.learner_data_pb2_grpc import LearnerDataServiceServicer
from wellposed_runtime.database import Database
from wellposed_tutor.parents.export import pages
from wellposed_tutor.people import store as people


class LearnerData(LearnerDataServiceServicer):
    def __init__(self, database: Database, peers: AsyncClient) -> None:
        self._database = database
        self._peers = peers

    async def ExportLearner(
        self, request: pb.ExportLearnerRequest, _: object
    ) -> pb.ExportLearnerResponse:
        learner = await self._database.read(people.learner, request.learner)
        rows, token = await pages.page(self._database, self._peers, learner, request)
        lines = (json.dumps({"table": t, "row": row}, ensure_ascii=False) for t, row in rows)
        return pb.ExportLearnerResponse(lines=lines, next_page_token=token)
