"""What the generator's tables have in common. `tables` gathers them."""

from sqlalchemy import MetaData

from wellposed_runtime.request_ids import RequestIds

metadata = MetaData()
request_ids = RequestIds("generator_requests", metadata)
