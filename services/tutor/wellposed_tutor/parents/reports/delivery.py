"""Pushes the reports that are due. Each is addressed and worded just before it goes."""

import asyncio
import logging
from collections.abc import Callable
from functools import cached_property, partial
from typing import Final, Protocol

from sqlalchemy import Connection

from wellposed_runtime import caller, clock
from wellposed_runtime.database import Database
from wellposed_runtime.errors import NotFound, ServiceError
from wellposed_tutor.parents.reports import leases, store
from wellposed_tutor.parents.reports.failures import Undelivered
from wellposed_tutor.parents.reports.leases import Lease
from wellposed_tutor.parents.reports.settings import DeliverySettings
from wellposed_tutor.parents.reports.store import Addressed

log = logging.getLogger(__name__)

_PAUSE_SECONDS: Final = 1
_AT_ONCE: Final = 4
TRY_SECONDS: Final = 60


class Channel(Protocol):
    async def send(self, report: Addressed) -> None: ...


class Courier:
    def __init__(
        self, database: Database, settings: DeliverySettings, now: Callable[[], int] = clock.now
    ) -> None:
        self._database = database
        self._settings = settings
        self._now = now

    async def run(self) -> None:
        """Until cancelled, and then until what is on its way has been sent and recorded."""
        while True:
            batch = asyncio.ensure_future(self.push_due())
            try:
                if await asyncio.shield(batch):
                    continue
            except asyncio.CancelledError:
                await asyncio.wait([batch], timeout=TRY_SECONDS)
                batch.cancel()
                raise
            await asyncio.sleep(_PAUSE_SECONDS)

    async def push_due(self) -> int:
        """Try some of the reports that are due, and say how many."""
        try:
            if not await self._database.read(leases.any_due, self._now()):
                return 0
            taken = await self._database.write(leases.take, self._now(), _AT_ONCE)
        except ServiceError as error:
            log.debug("reports wait to be pushed", extra={"reason": error.reason})
            return 0
        await asyncio.gather(*map(self._push, taken))
        return len(taken)

    async def _push(self, lease: Lease) -> None:
        with caller.acting_for(lease.tenant):
            try:
                async with asyncio.timeout(TRY_SECONDS):
                    outcome = await self._send(lease)
            except NotFound:
                return
            except Exception as error:
                outcome = partial(leases.failed, lease=lease, failure=_why(error), now=self._now())
            await self._record(lease, outcome)

    async def _send(self, lease: Lease) -> Callable[[Connection], None]:
        report = await self._database.read(store.addressed, lease.name)
        kind = report.link.message.contact.WhichOneof("address")
        if kind is None:
            return partial(leases.skipped, lease=lease, why="NO_CONTACT")
        channel = self._mail if kind == "email" else self._wecom_of(lease.tenant)
        if channel is None:
            return partial(leases.skipped, lease=lease, why="NO_CHANNEL")
        await channel.send(report)
        return partial(leases.sent, lease=lease, now=self._now())

    async def _record(self, lease: Lease, outcome: Callable[[Connection], None]) -> None:
        """A report that was sent and not recorded would be sent again, so this keeps trying."""
        while True:
            try:
                return await self._database.write(outcome)
            except ServiceError as error:
                if self._now() >= lease.due_time:
                    log.warning("a push was not recorded", extra={"reason": error.reason})
                    return None
            await asyncio.sleep(_PAUSE_SECONDS)

    def _wecom_of(self, tenant: str) -> Channel | None:
        wecom = self._settings.wecom
        return self._wecom if wecom and tenant in wecom.tenants else None

    @cached_property
    def _mail(self) -> Channel | None:
        from wellposed_tutor.parents.reports.mail import Mail

        return Mail(self._settings.smtp) if self._settings.smtp else None

    @cached_property
    def _wecom(self) -> Channel | None:
        from wellposed_tutor.parents.reports.wecom import WeCom

        return WeCom(self._settings.wecom) if self._settings.wecom else None


def _why(error: Exception) -> Undelivered:
    if isinstance(error, TimeoutError):
        error = Undelivered("TIMEOUT")
    if isinstance(error, Undelivered):
        log.warning("a report was not delivered", extra={"reason": error.code})
        return error
    log.error("pushing a report failed", exc_info=error)
    return Undelivered("INTERNAL")
