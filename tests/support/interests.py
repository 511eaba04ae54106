"""Drafts that pass the consistency gate."""

from wellposed.v1 import interest_link_pb2 as pb

COUNT = pb.STORY_QUANTITY_KIND_COUNT
MONEY = pb.STORY_QUANTITY_KIND_MONEY
MEASURE = pb.STORY_QUANTITY_KIND_MEASURE
_LINKED = {"interest": "interests/football", "atom": "atoms/one-step-add", "grades": [6, 7]}


def story(**changes):
    meanings = {"x": "players at first", "b": "players who join", "c": "players in all"}
    fields = {
        "type": pb.INTEREST_LINK_TYPE_STORY,
        "english": "The <b>Rovers</b> have {x:player|players}, and sign {b:player|players}. "
        "Now they have {c:player|players}. How many did they have?",
        "chinese": "流浪者队有 {x} 名球员，又签下 {b} 名，现在有 {c} 名。原来有多少名？",
        "shape": "x + {b} = {c}",
        "quantities": [{"letter": k, "meaning": v, "kind": COUNT} for k, v in meanings.items()],
    }
    return pb.InterestLinkDraft(**_LINKED | fields | changes)


def analogy(**changes):
    fields = {
        "type": pb.INTEREST_LINK_TYPE_ANALOGY,
        "english": "Keep the sides level, like a <i>drawn</i> match.",
        "chinese": "让方程两边保持相等，就像打平的比赛。",
    }
    return pb.InterestLinkDraft(**_LINKED | fields | changes)
