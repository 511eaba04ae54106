"""Pushing reports, to a real SMTP server and to a stand-in for WeCom. The tests set the time."""

import asyncio
from datetime import date

import pytest
from sqlalchemy import select

from support import certificates
from support.families import add_family, add_work, at
from support.mail import PASSWORD, MailServer
from support.wecom import WeComServer
from wellposed.v1 import people_pb2
from wellposed.v1 import report_pb2 as pb
from wellposed_runtime.clock import DAY, SECOND
from wellposed_runtime.errors import NotFound, Unavailable
from wellposed_tutor.parents import store as families
from wellposed_tutor.parents.reports import delivery, failures, leases, schedule, store
from wellposed_tutor.parents.reports.delivery import Courier
from wellposed_tutor.parents.reports.settings import from_environment
from wellposed_tutor.parents.sharing import Part
from wellposed_tutor.path import atoms
from wellposed_tutor.people import links
from wellposed_tutor.storage import outbox

NOW = at("2026-03-09T08:00Z")
PENDING, SENT = pb.REPORT_STATE_PENDING, pb.REPORT_STATE_SENT
FAILED, SKIPPED = pb.REPORT_STATE_FAILED, pb.REPORT_STATE_SKIPPED
EMAIL, WECHAT = {"email": "sam@home.example"}, {"wecom_user_id": "LiNa"}


class Office:
    def __init__(self, database, environment):
        self.database, self.now = database, NOW
        self.courier = Courier(database, from_environment(environment), lambda: self.now)

    async def make(self, contact=EMAIL, mastered=("one-step-add",), **family):
        self.link = await self.database.write(add_family, contact=contact, **family)
        work = {"minutes": 35, "mastered": mastered}
        await self.database.write(add_work, self.link.child.name, NOW - 3 * DAY, **work)
        self.name = await schedule.make(self.database, None, self.link, date(2026, 3, 2), NOW)
        return await self.database.read(store.get, self.name)

    async def push(self, after=0):
        """The state and the failure of the last report that was made."""
        self.now += after * SECOND
        await self.courier.push_due()
        report = await self.database.read(store.get, self.name)
        return report.state, report.failure

    async def events(self):
        return await self.database.read(lambda c: c.scalars(select(outbox.table.c.kind)).all())


@pytest.fixture
def mail():
    with MailServer() as server:
        yield server


@pytest.fixture
def wecom():
    with WeComServer("LiNa") as server:
        yield server


@pytest.fixture
def office(own_store, mail, wecom):
    return Office(own_store, mail.environment | wecom.environment)


async def test_an_email_arrives_once_as_text_and_html(office, mail):
    report = await office.make({"email": "li@例子.example"}, child="小明", language="zh")
    assert [await office.push(after) for after in (0, 86400)] == [(SENT, "")] * 2
    [envelope], [message] = mail.envelopes, mail.messages
    assert envelope.rcpt_tos == ["li@xn--fsqu00a.example"] and envelope.content.isascii()
    assert (message["Subject"], mail.texts) == (report.subject, [report.text])
    assert message["From"] == "North School <reports@school.example>"
    assert "小明上周新掌握了 1 个知识点" in message.get_body("html").get_content()


@pytest.mark.parametrize("security", ["starttls", "tls"])
@pytest.mark.filterwarnings("ignore:Requiring AUTH", "ignore:Session.login_data")
async def test_mail_goes_over_tls_with_a_password_or_not_at_all(own_store, tmp_path, security):
    with MailServer(certificates.make(tmp_path), security) as mail:
        for change, outcome in [
            ({"WELLPOSED_SMTP_CA": ""}, (PENDING, "SMTP_TLS")),
            ({"WELLPOSED_SMTP_PASSWORD": "wrong"}, (PENDING, "SMTP_535")),
            ({}, (SENT, "")),
        ]:
            office = Office(own_store, mail.environment | change)
            await office.make()
            assert await office.push() == outcome
        assert len(mail.envelopes) == 1


async def test_a_server_without_starttls_gets_nothing(own_store, mail):
    office = Office(own_store, mail.environment | {"WELLPOSED_SMTP_SECURITY": "starttls"})
    await office.make()
    assert (await office.push(), mail.envelopes) == ((PENDING, "SMTP_UNSUPPORTED"), [])


@pytest.mark.parametrize(
    "name", ["A\u2028Bcc: x@home.example", "=?utf-8?q?A=0D=0ABcc:_x@home.example?=", "<b>A</b>"]
)
async def test_a_name_adds_no_header_and_no_markup(office, mail, name):
    await office.make(child=name, display_name=name)
    assert await office.push() == (SENT, "")
    [message] = mail.messages
    assert message["Bcc"] is None and message["Subject"].endswith("2 Mar – 8 Mar")
    assert "<b>" not in message.get_body("html").get_content()


async def test_a_passing_failure_is_retried_after_longer_and_longer_waits(office, mail):
    mail.refusals = ["451 try later"] * 2
    await office.make()
    for after, refusals_left in [(0, 1), (29, 1), (1, 0), (59, 0)]:
        assert await office.push(after) == (PENDING, "SMTP_451")
        assert len(mail.refusals) == refusals_left
    assert (await office.push(1), len(mail.envelopes)) == ((SENT, ""), 1)


async def test_a_server_that_stays_away_is_given_up_on(own_store):
    office = Office(own_store, MailServer().environment)
    await office.make()
    outcomes = [await office.push(7200) for _ in range(failures.MOST_TRIES)]
    assert set(outcomes[:-1]) == {(PENDING, "SMTP_UNREACHABLE")}
    assert outcomes[-1] == (FAILED, "SMTP_UNREACHABLE")


async def test_a_lasting_failure_is_recorded_and_tried_again_only_on_request(office, mail):
    mail.refusals = ["550 no such user sam@home.example"]
    await office.make()
    assert [await office.push(after) for after in (0, 86400)] == [(FAILED, "SMTP_550")] * 2
    assert sorted(await office.events()) == ["report_created", "report_failed"]
    office.now = at("2100-01-01T00:00Z")
    for _ in range(2):
        await office.database.write(store.retry, office.name)
        assert (await office.push(), len(mail.envelopes)) == ((SENT, ""), 1)


async def test_a_lost_reply_can_send_an_email_twice_but_with_one_id(office, mail, monkeypatch):
    mail.held.clear()
    await office.make()
    with monkeypatch.context() as patch:
        patch.setattr(delivery, "TRY_SECONDS", 1.5)
        assert await office.push() == (PENDING, "TIMEOUT")
    mail.held.set()
    assert await office.push(30) == (SENT, "")
    first, second = mail.messages
    assert first["Message-ID"] == second["Message-ID"] and office.name[-24:] in first["Message-ID"]


async def test_a_lease_keeps_others_off_until_it_ends(office, mail):
    await office.make()
    [lost] = await office.database.write(leases.take, NOW, 10)
    assert await office.push(leases.LENGTH // SECOND - 1) == (PENDING, "")
    assert await office.push(1) == (SENT, "")
    await office.database.write(leases.failed, lost, failures.Undelivered("TIMEOUT"), office.now)
    assert (await office.push(86400), len(mail.envelopes)) == ((SENT, ""), 1)


async def test_a_push_is_recorded_even_if_the_store_is_away_for_a_moment(office, mail, monkeypatch):
    away, record = [Unavailable("DATABASE_UNAVAILABLE", "away")], leases.sent

    def sent(*arguments, **named):
        if away:
            raise away.pop()
        record(*arguments, **named)

    monkeypatch.setattr(leases, "sent", sent)
    await office.make()
    assert (await office.push(), away, len(mail.envelopes)) == ((SENT, ""), [], 1)


async def test_a_waiting_report_follows_the_childs_choice_and_goes_with_the_link(office, mail):
    assert "35 minutes" in (await office.make()).text
    await office.database.write(families.choose, office.link.learner_id, frozenset({Part.MAP}))
    await office.push()
    await office.make()
    link = office.link.message
    request = people_pb2.DeleteParentLinkRequest(parent=link.parent, learner=link.learner)
    await office.database.write(links.remove, request)
    with pytest.raises(NotFound):
        await office.push()
    [text] = mail.texts
    assert "minutes" not in text and "mastered a new topic" in text


async def test_without_a_way_to_the_parent_a_report_is_left_to_the_backend(own_store, wecom):
    office = Office(own_store, wecom.environment | {"WELLPOSED_WECOM_TENANTS": "another-school"})
    for contact, why in [(None, "NO_CONTACT"), (EMAIL, "NO_CHANNEL"), (WECHAT, "NO_CHANNEL")]:
        await office.make(contact)
        assert await office.push() == (SKIPPED, why)
    assert (await office.events(), wecom.tokens_given) == (["report_created"] * 3, 0)


async def test_a_notice_reaches_one_parent_and_tokens_are_shared_and_renewed(office, wecom):
    reports = [await office.make(WECHAT, child="", language="zh") for _ in range(3)]
    assert (await office.push(), wecom.tokens_given) == ((SENT, ""), 1)
    assert [notice["to_parent_userid"] for notice in wecom.delivered] == [["LiNa"]] * 3
    assert reports[0].text in wecom.delivered[0]["text"]["content"]
    wecom.valid_tokens.clear()
    await office.make(WECHAT)
    assert (await office.push(), wecom.tokens_given, len(wecom.delivered)) == ((SENT, ""), 2, 4)


async def test_a_long_notice_loses_whole_sentences_and_keeps_the_next_step(office, wecom):
    mastered = [atom.id for atom in atoms.load()][:-1]
    report = await office.make(WECHAT, mastered, child="<a>" + "明" * 55, language="zh")
    assert len(report.text.encode()) > 2048 and await office.push() == (SENT, "")
    _, _, *lines, _ = wecom.delivered[0]["text"]["content"].splitlines()
    assert set(lines) < set(report.text.replace("<a>", "＜a＞").splitlines())
    assert "下一步" in lines and lines[-2].endswith("请联系学校。")
    await office.make(WECHAT, mastered, child="𠮷" * 200, language="zh")
    assert await office.push() == (SENT, "")


@pytest.mark.parametrize(
    ("reply", "outcome"),
    [
        ((200, {"errcode": -1}), (PENDING, "WECOM_-1")),
        ((200, {"errcode": 81013}), (FAILED, "WECOM_81013")),
        ((502, b""), (PENDING, "WECOM_HTTP_502")),
        ((200, b"<html>"), (PENDING, "WECOM_MALFORMED")),
        ((200, {}), (PENDING, "WECOM_MALFORMED")),
    ],
)
async def test_a_status_of_200_is_not_taken_for_success(office, wecom, reply, outcome):
    wecom.script = [reply]
    await office.make(WECHAT)
    assert await office.push() == outcome
    await office.push(30)
    assert len(wecom.delivered) == (outcome[0] == PENDING)


async def test_a_parent_whom_wecom_does_not_know_is_a_lasting_failure(office):
    await office.make({"wecom_user_id": "Stranger"})
    assert await office.push() == (FAILED, "WECOM_RECIPIENT_INVALID")


async def test_after_the_rate_limit_wecom_is_left_alone(office, wecom):
    wecom.script = [(200, {"errcode": 45009})]
    for _ in range(2):
        await office.make(WECHAT)
        assert (await office.push(), wecom.notices_seen) == ((PENDING, "WECOM_45009"), 1)


async def test_a_notice_whose_reply_was_lost_arrives_once(office, wecom):
    wecom.lose_replies = 1
    await office.make(WECHAT)
    assert await office.push() == (PENDING, "WECOM_UNREACHABLE")
    assert (await office.push(30), wecom.notices_seen, len(wecom.delivered)) == ((SENT, ""), 2, 1)


async def test_stopping_waits_for_a_push_that_is_on_its_way(office, mail):
    mail.held.clear()
    await office.make()
    running = asyncio.create_task(office.courier.run())
    while not mail.envelopes:  # noqa: ASYNC110
        await asyncio.sleep(0.01)
    running.cancel()
    await asyncio.sleep(0.05)
    mail.held.set()
    with pytest.raises(asyncio.CancelledError):
        await running
    assert (await office.database.read(store.get, office.name)).state == SENT


@pytest.mark.parametrize(
    ("variable", "value"),
    [
        ("SMTP_SERVER", ""),
        ("SMTP_SERVER", "user:secret@127.0.0.1:25"),
        ("SMTP_FROM", "a@school.example\nBcc: b@school.example"),
        ("SMTP_SECURITY", "maybe"),
        ("SMTP_PASSWORD", "secret"),
        ("SMTP_CA", "no-such-file"),
        ("WECOM_SECRET", ""),
        ("WECOM_AGENT_ID", "secret"),
        ("WECOM_URL", "http://wecom.example"),
        ("WECOM_TENANTS", "a b"),
    ],
)
def test_a_bad_setting_is_refused_by_name_and_not_quoted(wecom, variable, value):
    environment = MailServer().environment | wecom.environment | {f"WELLPOSED_{variable}": value}
    with pytest.raises(ValueError, match=f"WELLPOSED_{variable}") as caught:
        from_environment(environment)
    assert "secret" not in str(caught.value)


def test_a_password_is_never_shown_or_sent_in_the_clear(run):
    environment = MailServer().environment
    environment |= {"WELLPOSED_SMTP_USER": "reports", "WELLPOSED_SMTP_PASSWORD": PASSWORD}
    assert PASSWORD not in repr(from_environment(environment))
    with pytest.raises(ValueError, match="in the clear"):
        from_environment(environment | {"WELLPOSED_SMTP_SERVER": "mail.example:25"})
    done = run(
        "serve", "--listen", "127.0.0.1:0", status=2, env={"WELLPOSED_SMTP_PASSWORD": "p4ss"}
    )
    assert "WELLPOSED_SMTP_SERVER must be" in done.stderr and "p4ss" not in done.stderr
