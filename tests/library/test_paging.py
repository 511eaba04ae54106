from wellposed.client import async_pages, pages
from wellposed.v1.ledger_pb2 import ListLedgersRequest, ListLedgersResponse


class Listing:
    """Three pages, of which the second is empty."""

    def __init__(self):
        self.asked = []

    def __call__(self, request):
        self.asked.append((request.page_token, request.page_size))
        names, token = {"": ("a", "2"), "2": ("", "3"), "3": ("bc", "")}[request.page_token]
        return ListLedgersResponse(ledgers=[{"name": n} for n in names], next_page_token=token)


def test_pages_go_on_past_an_empty_one_and_leave_the_request_alone():
    call, request = Listing(), ListLedgersRequest(page_size=2)
    assert [len(page.ledgers) for page in pages(call, request)] == [1, 0, 2]
    assert call.asked == [("", 2), ("2", 2), ("3", 2)]
    assert request.page_token == ""


def test_a_page_is_fetched_only_when_it_is_needed():
    call = Listing()
    next(pages(call, ListLedgersRequest(page_token="2")))
    assert call.asked == [("2", 0)]


async def test_an_asyncio_call_gives_the_same_pages():
    async def call(request):
        return Listing()(request)

    request = ListLedgersRequest()
    assert [page async for page in async_pages(call, request)] == list(pages(Listing(), request))
