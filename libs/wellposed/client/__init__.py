"""A typed client, blocking and asyncio, with deadlines and retries.

with Client("localhost:50051") as client:
    paper = client.make_paper("quadratic", count=10)
"""

from wellposed.client.aio import AsyncClient
from wellposed.client.blocking import Client
from wellposed.client.connection import Addresses
from wellposed.client.conversation import Conversation
from wellposed.client.errors import JobFailed, NoSuchPaper, Unreachable, WellposedError
from wellposed.client.exports import ExportOptions
from wellposed.client.paging import async_pages, pages
from wellposed.client.requests import PaperOptions

__all__ = [
    "Addresses",
    "AsyncClient",
    "Client",
    "Conversation",
    "ExportOptions",
    "JobFailed",
    "NoSuchPaper",
    "PaperOptions",
    "Unreachable",
    "WellposedError",
    "async_pages",
    "pages",
]
