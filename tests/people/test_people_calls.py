"""PeopleService as an integrator calls it, embedded and on the cluster."""

import re
import subprocess
import sys
import uuid
from pathlib import Path

import pytest

from support import tokens
from support.calls import all_pages, refused
from support.programs import environment
from wellposed.client import Addresses, Client
from wellposed.v1 import ledger_pb2
from wellposed.v1 import people_pb2 as pb
from wellposed_cli.host.embedded import embedded
from wellposed_cli.host.settings import Settings

EMAIL = {"email": "someone@example.org"}


class School:
    """Short calls. The embedded tests share a tenant, so each has ids of its own."""

    def __init__(self, client, mark):
        self.people, self.ledgers = client.people, client.ledgers
        self.ada, self.bo, self.cy = (f"learners/{mark}-{key}" for key in ("ada", "bo", "小明"))
        self.seven, self.eight = f"classes/{mark}/7b", f"classes/{mark}/8a"
        self.mum, self.dad = f"parents/{mark}|mum", f"parents/{mark}|dad"

    def learners(self, *rows, mask=()):
        request = pb.SaveLearnersRequest(learners=rows, update_mask={"paths": mask})
        return list(self.people.SaveLearners(request).learners)

    def classes(self, *rows, mask=()):
        request = pb.SaveClassesRequest(classes=rows, update_mask={"paths": mask})
        return list(self.people.SaveClasses(request).classes)

    def links(self, *rows, mask=()):
        request = pb.SaveParentLinksRequest(parent_links=rows, update_mask={"paths": mask})
        return list(self.people.SaveParentLinks(request).parent_links)

    def learner(self, name):
        return self.people.GetLearner(pb.GetLearnerRequest(name=name)).learner

    def school_class(self, name):
        return self.people.GetClass(pb.GetClassRequest(name=name)).school_class

    def link(self, parent, learner):
        request = pb.GetParentLinkRequest(parent=parent, learner=learner)
        return self.people.GetParentLink(request).parent_link

    def pairs(self, **only):
        request = pb.ListParentLinksRequest(page_size=1, **only)
        links = all_pages(self.people.ListParentLinks, request, "parent_links")
        return {(link.parent, link.learner) for link in links}

    def open_ledger(self, owner):
        self.ledgers.CreateLedger(ledger_pb2.CreateLedgerRequest(name=owner.ledger))

    def ledger(self, owner):
        return self.ledgers.GetLedger(ledger_pb2.GetLedgerRequest(name=owner.ledger)).ledger

    def filled(self):
        self.learners(*({"name": name} for name in (self.ada, self.bo, self.cy)))
        self.classes(
            {"name": self.seven, "learners": [self.cy, self.ada]},
            {"name": self.eight, "learners": [self.ada, self.bo]},
        )
        self.links(
            {"parent": self.mum, "learner": self.ada, "contact": EMAIL},
            {"parent": self.mum, "learner": self.bo},
            {"parent": self.dad, "learner": self.ada},
        )
        return self


@pytest.fixture
def empty(client, tenant):
    return School(client, tenant)


@pytest.fixture
def school(empty):
    return empty.filled()


def test_a_new_learner_has_defaults_and_a_ledger_that_the_caller_cannot_choose(empty):
    saved = empty.learners({"name": empty.cy, "ledger": "ledgers/other"}, {"name": empty.ada})
    assert saved == [
        pb.Learner(name=name, language="en", time_zone="UTC", ledger=f"ledgers/{name}")
        for name in (empty.cy, empty.ada)
    ]
    assert empty.learner(empty.cy) == saved[0]


def test_an_update_leaves_empty_fields_alone_unless_its_mask_names_them(empty):
    ada = {"name": empty.ada}
    [blank] = empty.learners(ada)
    whole = {"display_name": "Ada", "language": "zh", "locale": "de", "time_zone": "Europe/Berlin"}
    [expected] = empty.learners(ada | whole | {"contact": EMAIL})
    assert expected == pb.Learner(**ada, **whole, contact=EMAIL, ledger=blank.ledger)

    expected.display_name = "Ada L."
    assert empty.learners(ada | {"display_name": "Ada L.", "contact": {"email": ""}}) == [expected]
    expected.contact.wecom_user_id = "ada"
    assert empty.learners(ada | {"contact": {"wecom_user_id": "ada"}}) == [expected]
    expected.ClearField("contact")
    assert empty.learners(ada | {"locale": "fr"}, mask=["contact"]) == [expected]
    assert empty.learner(empty.ada) == expected
    assert empty.learners(ada, mask=["*"]) == [blank]


def test_a_roster_is_replaced_whole_left_alone_or_emptied(school):
    seven = {"name": school.seven}
    [renamed] = school.classes(seven | {"display_name": "7B", "language": "zh-CN"})
    assert (renamed.learners, renamed.language) == ([school.ada, school.cy], "zh")
    [moved] = school.classes(seven | {"learners": [school.cy, school.bo]})
    assert (moved.learners, moved.display_name) == ([school.bo, school.cy], "7B")
    assert school.school_class(school.seven) == moved
    assert not school.classes(seven, mask=["learners"])[0].learners
    assert school.school_class(school.eight).learners == [school.ada, school.bo]


def test_each_link_has_its_own_profile(school):
    row = {"parent": school.mum, "learner": school.ada, "time_zone": "Asia/Shanghai"}
    assert school.links(row) == [pb.ParentLink(**row, language="en", contact=EMAIL)]
    assert school.link(school.mum, school.ada).time_zone == "Asia/Shanghai"
    assert school.link(school.mum, school.bo).time_zone == "UTC"


def test_a_bad_row_is_named_and_nothing_of_its_batch_is_kept(school):
    new, nobody = f"{school.ada}2", f"{school.ada}3"
    rows = {"name": new}, {"name": school.bo, "locale": "de"}
    with refused("INVALID_ARGUMENT", "learners[2]: the time_zone 'Mars'") as caught:
        school.learners(*rows, {"name": school.cy, "time_zone": "Mars"})
    assert caught.value.metadata == {"row": "2"}
    with refused("INVALID_ARGUMENT", "learners[2]: it names the same as learners[0]"):
        school.learners(*rows, {"name": new})
    with refused("LEARNER_NOT_FOUND"):
        school.learner(new)
    assert school.learner(school.bo).locale == ""

    moved = {"name": school.seven, "learners": [school.bo]}
    with refused("LEARNER_NOT_FOUND", f"classes[1]: there is no learner {nobody}"):
        school.classes(moved, {"name": school.eight, "learners": [nobody]})
    with refused("INVALID_ARGUMENT", f"classes[1]: {school.bo} is in the class twice"):
        school.classes(moved, {"name": school.eight, "learners": [school.bo] * 2})
    assert school.school_class(school.seven).learners == [school.ada, school.cy]

    with refused("LEARNER_NOT_FOUND", "parent_links[1]"):
        school.links(*({"parent": school.dad, "learner": name} for name in (school.bo, nobody)))
    assert school.pairs(parent=school.dad) == {(school.dad, school.ada)}


def test_the_largest_batch_and_class_are_taken_and_no_larger(empty):
    rows = [{"name": f"{empty.ada}{number}"} for number in range(1001)]
    for count in (0, 1001):
        with refused("INVALID_ARGUMENT", "1 to 1,000 rows"):
            empty.learners(*rows[:count])
    names = [learner.name for learner in empty.learners(*rows[:1000])]
    assert names == [row["name"] for row in rows[:1000]]
    with refused("INVALID_ARGUMENT", "may have 200 learners"):
        empty.classes({"name": empty.seven, "learners": names[:201]})
    empty.classes({"name": empty.seven, "learners": names[:200]})
    request = pb.ListLearnersRequest(school_class=empty.seven, page_size=70)
    listed = all_pages(empty.people.ListLearners, request, "learners")
    assert sorted(learner.name for learner in listed) == sorted(names[:200])


def test_the_longest_id_still_has_a_ledger(empty):
    [longest] = empty.learners({"name": empty.ada.ljust(len("learners/") + 190, "é")})
    empty.open_ledger(longest)
    assert empty.ledger(longest).name == longest.ledger


def test_accents_typed_either_way_name_the_same_learner(empty):
    [saved] = empty.learners({"name": f"{empty.ada}e\u0301"})
    assert empty.learner(f"{empty.ada}\u00e9") == saved


def test_lists_can_be_narrowed_to_a_learner_or_a_parent(school):
    for learner, names in ((school.ada, [school.seven, school.eight]), (school.bo, [school.eight])):
        request = pb.ListClassesRequest(learner=learner, page_size=1)
        listed = all_pages(school.people.ListClasses, request, "classes")
        assert listed == [school.school_class(name) for name in names]
    assert school.pairs(parent=school.mum) == {(school.mum, school.ada), (school.mum, school.bo)}
    assert school.pairs(learner=school.ada) == {(school.mum, school.ada), (school.dad, school.ada)}
    assert school.pairs(parent=school.dad, learner=school.bo) == set()


def test_unlinking_removes_that_link_alone(school):
    request = pb.DeleteParentLinkRequest(parent=school.mum, learner=school.ada)
    school.people.DeleteParentLink(request)
    assert school.pairs(parent=school.mum) == {(school.mum, school.bo)}
    assert school.pairs(learner=school.ada) == {(school.dad, school.ada)}
    with refused("PARENT_LINK_NOT_FOUND"):
        school.people.DeleteParentLink(request)


def test_whoever_gets_an_erased_learners_id_inherits_nothing(school):
    ada, bo = school.learners({"name": school.ada, "display_name": "Ada"}, {"name": school.bo})
    school.open_ledger(ada)
    school.open_ledger(bo)
    school.people.DeleteLearner(pb.DeleteLearnerRequest(name=ada.name))
    with refused("LEARNER_NOT_FOUND"):
        school.people.DeleteLearner(pb.DeleteLearnerRequest(name=ada.name))
    assert school.learners({"name": ada.name})[0].display_name == ""
    with refused("LEDGER_NOT_FOUND"):
        school.ledger(ada)
    assert school.school_class(school.eight).learners == [bo.name]
    assert school.pairs(learner=ada.name) == set()
    assert school.ledger(bo) and school.link(school.mum, bo.name)


def test_a_class_goes_with_its_ledger_and_its_learners_stay(school):
    seven = school.school_class(school.seven)
    school.open_ledger(seven)
    school.people.DeleteClass(pb.DeleteClassRequest(name=seven.name))
    with refused("CLASS_NOT_FOUND"):
        school.school_class(seven.name)
    with refused("LEDGER_NOT_FOUND"):
        school.ledger(seven)
    assert school.learner(school.cy).name == school.cy


def test_tenants_with_the_same_ids_are_kept_apart(shared_cluster, tenant):
    def connected(name):
        return Client(shared_cluster.addresses, token=tokens.mint(name))

    with connected(tenant) as first, connected(uuid.uuid4().hex) as second:
        ours, theirs = School(first, "x").filled(), School(second, "x")
        ada = ours.learner(ours.ada)
        ours.open_ledger(ada)
        assert not theirs.people.ListLearners(pb.ListLearnersRequest()).learners
        assert not theirs.people.ListClasses(pb.ListClassesRequest()).classes
        assert not theirs.pairs()
        for reason, call in [
            ("LEARNER", lambda: theirs.learner(ours.ada)),
            ("LEARNER", lambda: theirs.classes({"name": ours.seven, "learners": [ours.ada]})),
            ("LEARNER", lambda: theirs.links({"parent": ours.mum, "learner": ours.ada})),
            ("CLASS", lambda: theirs.school_class(ours.seven)),
            ("PARENT_LINK", lambda: theirs.link(ours.mum, ours.ada)),
        ]:
            with refused(f"{reason}_NOT_FOUND"):
                call()

        theirs.filled().learners({"name": ours.ada, "display_name": "Another"})
        theirs.people.DeleteParentLink(pb.DeleteParentLinkRequest(parent=ours.mum, learner=ours.bo))
        theirs.people.DeleteLearner(pb.DeleteLearnerRequest(name=ours.ada))
        theirs.people.DeleteClass(pb.DeleteClassRequest(name=ours.seven))
        assert ours.learner(ours.ada) == ada and ours.ledger(ada)
        assert ours.school_class(ours.seven).learners == [ours.ada, ours.cy]
        assert len(ours.pairs()) == 3


def test_an_author_can_enrol_and_unlink_but_not_erase(shared_cluster, tenant):
    with Client(shared_cluster.addresses, token=tokens.mint(tenant, "author")) as client:
        school = School(client, "x").filled()
        link = pb.DeleteParentLinkRequest(parent=school.dad, learner=school.ada)
        school.people.DeleteParentLink(link)
        with refused("PERMISSION_DENIED"):
            school.people.DeleteLearner(pb.DeleteLearnerRequest(name=school.ada))
        with refused("PERMISSION_DENIED"):
            school.people.DeleteClass(pb.DeleteClassRequest(name=school.seven))


def test_the_manuals_example_runs():
    page = (Path(__file__).parents[2] / "docs/people.md").read_text("utf-8")
    [example] = re.findall(r"```python\n(.*?)```", page, re.S)
    with embedded(Settings(("tutor",), Addresses())) as address, Client(address) as client:
        settings = environment(WELLPOSED_SERVER=address)
        subprocess.run([sys.executable, "-c", example], env=settings, check=True)
        [link] = client.people.ListParentLinks(pb.ListParentLinksRequest()).parent_links
    assert (link.learner, link.contact.wecom_user_id) == ("learners/ming", "LiNa")
