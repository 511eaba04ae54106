"""Papers in SQL."""

from sqlalchemy import Connection, select

from wellposed.v1.assembler_pb2 import ListPapersRequest, ListPapersResponse
from wellposed.v1.paper_pb2 import Paper
from wellposed_assembler.tables import papers
from wellposed_runtime import caller, clock, paging
from wellposed_runtime.errors import NotFound
from wellposed_runtime.resources import checked_name


def add(connection: Connection, paper: Paper) -> None:
    head = Paper()
    head.CopyFrom(paper)
    head.ClearField("items")
    connection.execute(
        papers.insert(),
        {
            "tenant": caller.tenant(),
            "name": paper.name,
            "create_time": clock.moment(paper.create_time),
            "head": head.SerializeToString(),
            "body": Paper(items=paper.items).SerializeToString(),
        },
    )


def get(connection: Connection, name: str) -> Paper:
    query = select(papers).filter_by(tenant=caller.tenant(), name=checked_name("papers", name))
    row = connection.execute(query).one_or_none()
    if row is None:
        raise NotFound("PAPER_NOT_FOUND", f"there is no paper {name}")
    return Paper.FromString(row.head + row.body)


def remove(connection: Connection, name: str) -> None:
    key = {"tenant": caller.tenant(), "name": get(connection, name).name}
    connection.execute(papers.delete().filter_by(**key))


def list_papers(connection: Connection, request: ListPapersRequest) -> ListPapersResponse:
    order = [papers.c.create_time, papers.c.name]
    query = select(papers.c.head, *order).filter_by(tenant=caller.tenant())
    rows, token = paging.page(connection, query, order, request)
    return ListPapersResponse(
        papers=[Paper.FromString(row.head) for row in rows], next_page_token=token
    )
