"""Serve until told to stop, and then drain."""

import asyncio
import contextlib
import logging
import math
import signal
from collections.abc import Callable

import grpc
from grpc_health.v1 import health
from grpc_reflection.v1alpha import reflection

from wellposed_cli.exits import BadInput
from wellposed_cli.host import doors, server
from wellposed_cli.host.capacity import ImpatientLoop
from wellposed_cli.host.metrics import Metrics
from wellposed_cli.host.offers import OFFERS
from wellposed_cli.host.readiness import Readiness
from wellposed_cli.host.settings import STORING, Ports, Settings
from wellposed_runtime import addresses
from wellposed_runtime.bus import Queue

log = logging.getLogger(__name__)

GRACE_SECONDS = 20

_QUEUES = {"generator": Queue.PROPOSED, "assembler": Queue.JUDGED}


def run(settings: Settings, ports: Ports, drain_seconds: float) -> None:
    seconds = settings.capacity.wait_seconds if settings.capacity else math.inf
    with asyncio.Runner(loop_factory=lambda: ImpatientLoop(seconds)) as runner:
        runner.run(_serve(settings, ports, drain_seconds))


async def _serve(settings: Settings, ports: Ports, drain_seconds: float) -> None:
    stop = asyncio.Event()
    _on_stop_signal(stop.set)
    metrics = Metrics() if ports.metrics else None
    async with contextlib.AsyncExitStack() as stack:
        host = await stack.enter_async_context(server.build(settings, metrics))
        own = await stack.enter_async_context(grpc.aio.insecure_channel(host.private_address))
        host.calls.knock = doors.knocker(own)
        names = [f"wellposed.v1.{name}" for each in settings.services for name in OFFERS[each]]
        readiness = Readiness(host, names)
        readiness.add_to(host.server)
        await readiness.start()
        host.work.append(readiness.follow)
        listed = [*names, health.SERVICE_NAME, reflection.SERVICE_NAME]
        reflection.enable_server_reflection(listed, host.server)
        address = _listen(host.server, ports.listen, ports.tls)
        if ports.health:
            # Kubernetes' probes cannot speak TLS.
            probes = grpc.aio.server(options=server.OPTIONS)
            readiness.add_to(probes)
            _listen(probes, ports.health, None)
            await probes.start()
            stack.push_async_callback(probes.stop, 0)
        if metrics and ports.metrics:
            try:
                stack.enter_context(metrics.served(*ports.metrics))
            except OSError:
                raise _cannot_listen(ports.metrics) from None
            queues = [_QUEUES[name] for name in settings.services if name in _QUEUES]
            host.work.append(lambda: metrics.watch_backlog(host.bus, queues))
        async with server.running(host):
            log.info("listening", extra={"address": address, "services": settings.services})
            _warn_of_risks(settings, ports)
            await stop.wait()
            draining = asyncio.create_task(_drain(host, readiness, drain_seconds))
            # Whoever asks twice is in a hurry, and a stop at any moment loses nothing.
            _on_stop_signal(draining.cancel)
            await asyncio.wait([draining])
    log.info("stopped")


def _on_stop_signal(act: Callable[[], object]) -> None:
    # SIGHUP is left alone where it is ignored, as under nohup.
    hang_up = [] if signal.getsignal(signal.SIGHUP) is signal.SIG_IGN else [signal.SIGHUP]
    for number in (signal.SIGINT, signal.SIGTERM, *hang_up):
        asyncio.get_running_loop().add_signal_handler(number, act)


async def _drain(host: server.Host, readiness: Readiness, notice_seconds: float) -> None:
    await readiness.leave()
    # Clients and endpoints need a moment to learn that this server is leaving.
    await asyncio.sleep(notice_seconds)
    host.calls.stopping = True
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(GRACE_SECONDS):
            await asyncio.gather(host.bus.drain(), host.server.stop(GRACE_SECONDS))


def _listen(
    on: grpc.aio.Server, address: tuple[str, int], tls: grpc.ServerCredentials | None
) -> str:
    wanted = addresses.join(*address)
    try:
        port = on.add_secure_port(wanted, tls) if tls else on.add_insecure_port(wanted)
    except RuntimeError:
        raise _cannot_listen(address) from None
    return addresses.join(address[0], port)


def _cannot_listen(address: tuple[str, int]) -> BadInput:
    return BadInput(
        f"cannot listen on {addresses.join(*address)}: it is in use, or not this machine's"
    )


def _warn_of_risks(settings: Settings, ports: Ports) -> None:
    if set(settings.services) & set(STORING) and not (settings.data or settings.database_url):
        log.warning("nothing is kept after this server stops: give --data or a database")
    if not (ports.tls or addresses.is_loopback(ports.listen[0])):
        log.warning("tokens and answers travel in the clear: give a certificate")
