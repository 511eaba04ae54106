"""Make a class its next worksheet, on a running `wellposed serve`."""

import os
from pathlib import Path

from wellposed.client import Client

with Client(os.environ.get("WELLPOSED_SERVER", "localhost:50051")) as client:
    paper = client.make_paper("quadratic", levels={1: 2, 2: 3, 3: 3}, ledgers=["ledgers/9B"])
    for item in paper.items:
        print(item.level, item.statement, "->", ", ".join(item.answers))
    Path("worksheet.html").write_bytes(client.render(paper)["worksheet.html"])
