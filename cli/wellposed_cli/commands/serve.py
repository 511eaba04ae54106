"""`wellposed serve`."""

import math
import os
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Argument, BadParameter, Option

from wellposed_cli import options
from wellposed_cli.exits import BadInput


class Service(StrEnum):
    GENERATOR = "generator"
    ASSEMBLER = "assembler"
    VERIFIER = "verifier"
    TUTOR = "tutor"


def _a_number(value: object) -> object:
    """No range keeps "nan" out, as it is neither less nor more than anything."""
    if isinstance(value, float) and math.isnan(value):
        raise BadParameter("nan is not a number")
    return value


def _setting(name: str, metavar: str, panel: str, text: str, **more: Any) -> Any:
    if "min" in more:
        more["callback"] = _a_number
    return Option(
        envvar=f"WELLPOSED_{name}", metavar=metavar, help=text, rich_help_panel=panel, **more
    )


_PORTS, _NATS, _ACCESS, _RUNNING = "Ports", "NATS", "Access", "Running"
_OTHERS, _TUTOR = "Other implementations of the verifier", "The tutor"
_LOAD, _QUOTAS = "Overload", "Ceilings on each tenant's limits"
_INT32, _INT64 = 2**31 - 1, 2**63 - 1


def serve(
    services: Annotated[
        list[Service] | None, Argument(help="The services to run. All of them if none is named.")
    ] = None,
    listen: Annotated[
        str,
        _setting("LISTEN", "HOST:PORT", _PORTS, "For calls. Port 0 takes a free one, and logs it."),
    ] = "127.0.0.1:50051",
    health_listen: Annotated[
        str | None, _setting("HEALTH_LISTEN", "HOST:PORT", _PORTS, "Health alone, without TLS.")
    ] = None,
    metrics_listen: Annotated[
        str | None, _setting("METRICS_LISTEN", "HOST:PORT", _PORTS, "Prometheus metrics.")
    ] = None,
    data: options.Data = None,
    database_url: options.DatabaseUrl = None,
    nats_url: Annotated[
        str | None, _setting("NATS_URL", "URL", _NATS, "Without it, events stay in this process.")
    ] = None,
    nats_user: Annotated[
        str, _setting("NATS_USER", "NAME", _NATS, "Its password is `WELLPOSED_NATS_PASSWORD`.")
    ] = "",
    nats_credentials: Annotated[
        Path | None, _setting("NATS_CREDENTIALS", "FILE", _NATS, "A .creds file.")
    ] = None,
    nats_ca: Annotated[
        Path | None, _setting("NATS_CA", "FILE", _NATS, "Use TLS, and trust this authority.")
    ] = None,
    nats_cert: Annotated[
        Path | None, _setting("NATS_CERT", "FILE", _NATS, "A client certificate.")
    ] = None,
    nats_key: Annotated[Path | None, _setting("NATS_KEY", "FILE", _NATS, "Its key.")] = None,
    nats_replicas: Annotated[
        int, _setting("NATS_REPLICAS", "N", _NATS, "Copies of each stream.", min=1, max=5)
    ] = 1,
    jwks_url: Annotated[
        str, _setting("JWKS_URL", "URL", _ACCESS, "Accept an identity provider's tokens.")
    ] = "",
    jwt_issuer: Annotated[str, _setting("JWT_ISSUER", "TEXT", _ACCESS, "Their `iss`.")] = "",
    jwt_audience: Annotated[str, _setting("JWT_AUDIENCE", "TEXT", _ACCESS, "Their `aud`.")] = "",
    tls_cert: Annotated[
        Path | None, _setting("TLS_CERT", "FILE", _ACCESS, "Take calls over TLS.")
    ] = None,
    tls_key: Annotated[Path | None, _setting("TLS_KEY", "FILE", _ACCESS, "Its key.")] = None,
    delegate: Annotated[
        str | None,
        _setting("DELEGATE", "HOST:PORT", _OTHERS, "Hand all certification to this verifier."),
    ] = None,
    second_opinion: Annotated[
        str | None,
        _setting("SECOND_OPINION", "HOST:PORT", _OTHERS, "Certify only what this one agrees on."),
    ] = None,
    dialogue_days: Annotated[
        float,
        _setting("DIALOGUE_DAYS", "DAYS", _TUTOR, "Keep dialogues so long.", min=0.001, max=36500),
    ] = 30,
    hint_rounds: Annotated[
        int, _setting("HINT_ROUNDS", "N", _TUTOR, "Rounds before small steps.", min=1, max=20)
    ] = 3,
    videos: Annotated[
        Path | None, _setting("VIDEOS", "DIR", _TUTOR, "What `wellposed videos` wrote.")
    ] = None,
    video_addresses: Annotated[
        Path | None, _setting("VIDEO_ADDRESSES", "FILE", _TUTOR, "Addresses of your own videos.")
    ] = None,
    run_code: Annotated[
        bool,
        Option(
            "--run-code",
            envvar="WELLPOSED_RUN_CODE",
            help="Let models and authors run Python, under bubblewrap.",
            rich_help_panel="The generator",
        ),
    ] = False,
    max_calls: Annotated[
        int, _setting("MAX_CALLS", "N", _LOAD, "Calls in flight in each service.", min=1)
    ] = 256,
    max_streams: Annotated[
        int, _setting("MAX_STREAMS", "N", _LOAD, "Open streams in each service.", min=1)
    ] = 5000,
    max_wait_seconds: Annotated[
        float,
        _setting(
            "MAX_WAIT_SECONDS", "S", _LOAD, "For a thread or a connection.", min=0.01, max=3600
        ),
    ] = 5,
    max_jobs: Annotated[
        int, _setting("MAX_JOBS", "N", _LOAD, "Running jobs, of all tenants together.", min=1)
    ] = 100,
    tenant_running_jobs: Annotated[
        int | None,
        _setting("TENANT_RUNNING_JOBS", "N", _QUOTAS, "Jobs at once.", min=0, max=_INT32),
    ] = None,
    tenant_candidates_per_day: Annotated[
        int | None,
        _setting("TENANT_CANDIDATES_PER_DAY", "N", _QUOTAS, "In 24 hours.", min=0, max=_INT64),
    ] = None,
    tenant_model_items_per_day: Annotated[
        int | None,
        _setting("TENANT_MODEL_ITEMS_PER_DAY", "N", _QUOTAS, "In 24 hours.", min=0, max=_INT32),
    ] = None,
    drain_seconds: Annotated[
        float,
        _setting(
            "DRAIN_SECONDS", "S", _RUNNING, "Go on taking calls so long after SIGTERM.", min=0
        ),
    ] = 0,
    log_level: Annotated[
        Literal["debug", "info", "warning", "error"],
        _setting("LOG_LEVEL", "LEVEL", _RUNNING, "debug, info, ...", case_sensitive=False),
    ] = "info",
) -> None:
    """Serve the gRPC API, with health checks and reflection, until stopped.

    On loopback it needs no token. On any other address it needs `WELLPOSED_JWT_SECRET` or a JWKS
    URL. Services that run elsewhere are found through `WELLPOSED_ASSEMBLER_ADDRESS` and
    `WELLPOSED_VERIFIER_ADDRESS`. With `WELLPOSED_MODEL_URL`, a language model rewords hints,
    and works for authors.
    """
    from wellposed.v1.tenant_pb2 import Limits
    from wellposed_cli import connect
    from wellposed_cli.host import configuration, daemon, logs
    from wellposed_cli.host.capacity import Capacity
    from wellposed_cli.host.settings import Settings
    from wellposed_runtime.bus.settings import NatsSettings
    from wellposed_tutor.parents.reports.settings import from_environment
    from wellposed_tutor.path.lessons.videos.settings import VideoSettings, checked
    from wellposed_tutor.settings import TutorSettings

    nats = NatsSettings(
        url=nats_url or "",
        user=nats_user,
        password=os.environ.get("WELLPOSED_NATS_PASSWORD", ""),
        credentials=nats_credentials,
        ca=nats_ca,
        cert=nats_cert,
        key=nats_key,
        replicas=nats_replicas,
    )
    names = tuple(dict.fromkeys(service.value for service in services or Service))
    try:
        delivery = from_environment(os.environ if "tutor" in names else {})
        video_settings = checked(videos, video_addresses) if "tutor" in names else VideoSettings()
    except ValueError as error:
        raise BadInput(str(error)) from None
    settings = Settings(
        names,
        peers=connect.addresses(os.environ.get("WELLPOSED_SERVER") or None),
        peer_credentials=connect.credentials(),
        peer_token=connect.token(),
        data=data,
        database_url=database_url,
        nats=nats if nats_url else None,
        delegate=configuration.other_verifier(delegate, "WELLPOSED_DELEGATE"),
        second_opinion=configuration.other_verifier(second_opinion, "WELLPOSED_SECOND_OPINION"),
        tutor=TutorSettings(dialogue_days, hint_rounds, delivery=delivery, videos=video_settings),
        model=connect.model(names),
        run_code=run_code,
        capacity=Capacity(max_calls, max_streams, max_wait_seconds, max_jobs),
        ceilings=Limits(
            running_jobs=tenant_running_jobs,
            candidates_per_day=tenant_candidates_per_day,
            model_items_per_day=tenant_model_items_per_day,
        ),
    )
    settings = configuration.with_authentication(settings, jwks_url, jwt_issuer, jwt_audience)
    ports = configuration.ports(listen, health_listen, metrics_listen, tls_cert, tls_key)
    configuration.check(settings, ports)
    logs.configure(log_level)
    daemon.run(settings, ports, drain_seconds)
