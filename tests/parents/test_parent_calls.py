"""What a parent and a child can do, through the API."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from support import tokens
from support.calls import refused
from support.families import MAP, MISTAKES, SCORES, TIME, Family, add_family, add_work, at
from support.school import AT_ONCE, slipped
from wellposed.client import Client, WellposedError
from wellposed.v1 import child_pb2, parent_pb2, report_pb2
from wellposed_runtime import caller, clock
from wellposed_runtime.access.policy import ALLOWED
from wellposed_runtime.errors import Exhausted
from wellposed_tutor.guard.notes import holds_a_number
from wellposed_tutor.parents import notes, wording


def family_in(school, child=None, **link):
    return Family(school.client, school.learner(**child or {"display_name": "Ada"}), **link)


def test_a_parent_sees_only_their_own_children_and_only_while_linked(school):
    ours, theirs = family_in(school), family_in(school)
    sibling = Family(school.client, school.learner(), ours.subject)
    assert ours.children() == [ours.learner.name, sibling.learner.name]
    school.client.reports.CreateReport(report_pb2.CreateReportRequest(**theirs.pair))
    assert (len(ours.reports()), len(theirs.reports())) == (0, 1)
    sibling.unlink()
    assert ours.children() == [ours.learner.name]
    for learner in (theirs.learner.name, sibling.learner.name, "learners/nobody"):
        for call in (ours.dashboard, ours.reports, lambda name: ours.encourage(name, cheer=1)):
            with refused("LEARNER_NOT_FOUND", f"there is no learner {learner}"):
                call(learner)


def test_nothing_of_a_family_shows_in_another_tenant(cluster_school, shared_cluster):
    family = family_in(cluster_school)
    made = family.client.reports.CreateReport(report_pb2.CreateReportRequest(**family.pair)).report
    with Client(shared_cluster.addresses, token=tokens.mint("another-school")) as family.client:
        assert family.children() == []
        assert not family.client.reports.ListReports(report_pb2.ListReportsRequest()).reports
        for call in (family.dashboard, family.export):
            with refused("LEARNER_NOT_FOUND"):
                call()
        with refused("REPORT_NOT_FOUND"):
            family.client.reports.RetryReport(report_pb2.RetryReportRequest(name=made.name))


def test_encouragement_is_all_that_a_parent_can_change():
    theirs = {path.rpartition("/")[2] for path, roles in ALLOWED.items() if "parent" in roles}
    methods = parent_pb2.DESCRIPTOR.services_by_name["ParentService"].methods_by_name
    options = {name: methods[name].GetOptions() for name in theirs}
    changing = [name for name, o in options.items() if o.idempotency_level != o.NO_SIDE_EFFECTS]
    assert changing == ["SendEncouragement"]


async def test_the_child_chooses_what_is_seen_and_sees_the_same(cluster_school, database, tenant):
    link = {"language": "zh", "time_zone": "Asia/Shanghai", "display_name": "妈妈"}
    doing_well, struggling = (family_in(cluster_school, **link) for _ in range(2))
    for family, mark in ((doing_well, True), (struggling, "sign-dropped")):
        work = {"minutes": 1, "mastered": ["one-step-add"], "marks": [mark] * 6}
        with caller.acting_for(tenant):
            await database.write(add_work, family.learner.name, clock.now(), **work)
    request = child_pb2.GetParentAccessRequest()
    access = family.client.children.GetParentAccess(request, **family.as_child).access
    assert (access.shared, access.parents[0].display_name) == ([MAP, TIME], "妈妈")
    assert doing_well.dashboard() == struggling.dashboard()
    seen = struggling.dashboard().dashboard
    assert (seen.headline, seen.time.minutes) == ("Ada本周新掌握了 1 个知识点。", 1)

    assert struggling.share(MISTAKES, SCORES, MAP).shared == [MAP, SCORES, MISTAKES]
    seen, own = struggling.dashboard(), struggling.preview(struggling.parent)
    assert (own.dashboard, own.page) == (seen.dashboard, seen.page)
    assert "需要帮助" in seen.page and "漏掉了负号" in seen.page
    assert seen.dashboard.scores.questions == 6 and not seen.dashboard.HasField("time")
    assert struggling.preview().dashboard.language == "en"
    with refused("PARENT_LINK_NOT_FOUND"):
        struggling.preview(doing_well.parent)
    with refused("INVALID_ARGUMENT", "only the map"):
        struggling.share(9)


def test_a_dialogue_leaves_no_trace_even_if_everything_is_shared(local_school):
    quiet, talking = (family_in(local_school) for _ in range(2))
    for family in (quiet, talking):
        family.share(MAP, SCORES, MISTAKES)
    talking.learner.talk("3x + 5 = 26", "3x = 31")
    assert quiet.dashboard() == talking.dashboard()


def test_a_mistake_is_named_only_once_its_review_is_released(local_school):
    family = family_in(local_school)
    family.share(MISTAKES)
    for policy, named in (({}, False), ({"review_policy": AT_ONCE}, True)):
        quiz = local_school.quiz(**policy)
        family.learner.do(quiz, slipped(quiz.questions[0]))
        assert ("without changing its sign" in family.preview().page) == named


def test_one_call_sends_encouragement_that_reaches_the_child(school):
    family, other = family_in(school, {"language": "zh"}, display_name="Dad"), family_in(school)
    assert family.dashboard().cheers[0].text == "I’m proud of you."
    assert family.encourage(cheer=parent_pb2.CHEER_PROUD).left_today == 2
    for _ in range(2):
        assert family.encourage(note=" Love you too! ", request_id="a").left_today == 1
    with refused("REQUEST_ID_REUSED"):
        family.encourage(note="Something else", request_id="a")
    first, second = family.unread()
    assert (first.text, second.text) == ("我为你感到骄傲。", "Love you too!")
    assert (first.sender.display_name, other.unread()) == ("Dad", [])
    other.read(second)
    family.read(first)
    assert family.unread() == [second]
    family.unlink()
    assert family.unread() == []


def test_a_note_with_any_number_is_refused_alike_so_it_tells_no_answer(local_school):
    family = family_in(local_school)
    with family.learner.converse("3x + 5 = 26"):
        refusals = set()
        for note in ("Try 7", "Try 8"):
            with refused("NOTE_HOLDS_NUMBER", "cannot hold a number") as caught:
                family.encourage(note=note)
            refusals.add(str(caught.value))
    assert len(refusals) == 1 and family.unread() == []
    for words in ({}, {"note": " "}, {"note": "a\nb"}, {"note": "a" * 201}, {"cheer": 99}):
        with refused("INVALID_ARGUMENT", "give a cheer"):
            family.encourage(**words)


@pytest.mark.parametrize(
    "note",
    [
        *("x is ７", "½", "Ⅶ", "٧", "7️⃣", "🔟", "SEVEN", "minus twenty-one", "_seven_"),
        *(
            "se\u200bven",
            "séven",
            "𝐬𝐞𝐯𝐞𝐧",
            "试试seven吧",
            "答案是负三",
            "两",
            "十分之三",
            "It is for.",
        ),
    ],
)
def test_a_number_is_found_however_it_is_written(note):
    assert holds_a_number(note)


@pytest.mark.parametrize(
    "note",
    [
        *("Proud of you, little one ❤️", "One step at a time!", "I found it hard too."),
        *("No one gets it at once. Someone often wondered!", "That is what we hoped for."),
        *("妈妈一直相信你，我们一起加油！", "你十分努力，千万别灰心", "今天辛苦了，早一点休息"),
        *(text for language in ("en", "zh") for text in wording.load(language)["cheer"].values()),
    ],
)
def test_what_parents_ordinarily_say_passes(note):
    assert not holds_a_number(note)


def test_notes_that_are_sent_at_once_still_keep_to_the_limit(cluster_school):
    family = family_in(cluster_school)

    def send(_):
        try:
            return family.encourage(cheer=1).left_today
        except WellposedError as error:
            assert error.reason == "TOO_MANY_NOTES"
            return -1

    with ThreadPoolExecutor(6) as threads:
        assert sorted(threads.map(send, range(6))) == [-1, -1, -1, 0, 1, 2]
    assert len(family.unread()) == notes.MOST_A_DAY


async def test_the_limit_starts_again_at_the_familys_midnight(own_store):
    link = (await own_store.write(add_family, time_zone="Asia/Shanghai")).message
    caller.current.set(caller.Caller("default", link.parent.partition("/")[2], caller.Role.PARENT))
    request = parent_pb2.SendEncouragementRequest(learner=link.learner, cheer=1)
    for _ in range(notes.MOST_A_DAY):
        await own_store.write(notes.send, request, at("2026-03-08T15:00Z"))
    with pytest.raises(Exhausted):
        await own_store.write(notes.send, request, at("2026-03-08T15:59Z"))
    assert (await own_store.write(notes.send, request, at("2026-03-08T16:00Z"))).left_today == 2
