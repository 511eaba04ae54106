"""Two tutors on PostgreSQL and NATS push each report once, through a restart."""

import asyncio
from collections import Counter

import nats
import pytest

from support.clusters import cluster_on
from support.families import add_family
from support.mail import MailServer
from support.programs import eventually
from support.wecom import WeComServer
from wellposed.client import Client
from wellposed.v1 import report_pb2 as pb
from wellposed.v1.events_pb2 import ReportCreated
from wellposed_cli.host.stores import database_of
from wellposed_runtime import clock
from wellposed_tutor.parents.reports import schedule

EMAILS = [f"parent{number}@home.example" for number in range(24)]
WECHATS = [f"parent{number}" for number in range(6)]


@pytest.fixture
def servers(postgres, tmp_path):
    with MailServer() as mail, WeComServer(*WECHATS) as wecom:
        settings = mail.environment | wecom.environment
        with cluster_on(postgres.new_database(), tmp_path, **settings) as cluster:
            yield cluster, mail, wecom


async def link_last_week(url):
    async with database_of("assembler", url) as database:
        await database.migrate()
    async with database_of("tutor", url) as database:
        await database.migrate()
        contacts = [{"email": each} for each in EMAILS] + [{"wecom_user_id": w} for w in WECHATS]
        for contact in contacts:
            await database.write(add_family, contact=contact)
        await schedule.make_due(database, None, clock.now() - 8 * clock.DAY)


async def announced(cluster, count):
    connection = await nats.connect(cluster.environment["WELLPOSED_NATS_URL"])
    try:
        stream = await connection.jetstream().subscribe("wellposed.events.default.report_created")
        return [ReportCreated.FromString((await stream.next_msg(60)).data) for _ in range(count)]
    finally:
        await connection.close()


def test_each_report_is_made_and_pushed_once_by_two_replicas_and_a_restart(servers, admin):
    cluster, mail, wecom = servers
    asyncio.run(link_last_week(cluster.environment["WELLPOSED_DATABASE_URL"]))
    first, second = cluster.replicas["tutor"][0], cluster.add("tutor")
    second.environment = {**second.environment, "WELLPOSED_SMTP_FROM": "second@school.example"}
    mail.held.clear()
    # The assembler makes the stream of events.
    for replica in (first, second, cluster.replicas["assembler"][0]):
        replica.start(wait=False)
    # Each is then in the middle of a push.
    eventually(lambda: len({each.mail_from for each in mail.envelopes}) == 2)
    first.running.terminate()
    eventually(lambda: not first.is_ready())
    mail.held.set()
    assert first.running.wait(60) == 0
    first.start()

    with Client(cluster.addresses) as client:

        def listed(**fields):
            return client.reports.ListReports(pb.ListReportsRequest(**fields)).reports

        total = len(EMAILS) + len(WECHATS)
        eventually(lambda: len(listed(state=pb.REPORT_STATE_SENT)) == total)
        reports = listed()
        assert [report.tries for report in reports] == [1] * total
        assert (
            listed(parent=reports[3].parent) == listed(learner=reports[3].learner) == [reports[3]]
        )
        assert client.reports.GetReport(pb.GetReportRequest(name=reports[3].name)).report.text
    assert Counter(to for each in mail.envelopes for to in each.rcpt_tos) == Counter(EMAILS)
    assert (wecom.notices_seen, len(wecom.delivered)) == (len(WECHATS), len(WECHATS))
    cluster.replicas["assembler"][0].wait_until_ready()
    events = asyncio.run(announced(cluster, total))
    assert {event.report for event in events} == {report.name for report in reports}
