"""Finds a repeated request before its work is done again, for which its paper may be gone."""

from sqlalchemy import Connection, select

from wellposed_runtime import caller
from wellposed_runtime.request_ids import CreateRequest, check_form
from wellposed_tutor.storage import request_ids


def earlier(connection: Connection, request: CreateRequest) -> str | None:
    """What this request made before. If nothing, its id stays free. Needs a writing transaction."""
    check_form(request.request_id)
    query = select(request_ids.table.c.resource)
    query = query.filter_by(tenant=caller.tenant(), request_id=request.request_id)
    resource = connection.scalar(query)
    # The claim refuses another request under the same id.
    return request_ids.claim(connection, request, resource) if resource else None
