"""What the tables of all the tutor's subjects share. Messages are kept as their protobuf bytes."""

from sqlalchemy import MetaData

from wellposed_runtime.outbox import Outbox
from wellposed_runtime.request_ids import RequestIds

metadata = MetaData()
request_ids = RequestIds("tutor_requests", metadata)
outbox = Outbox("tutor_outbox", metadata)
