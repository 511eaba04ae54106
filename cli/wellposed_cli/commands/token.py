"""`wellposed token`."""

from typing import Annotated, Literal

from typer import Option

from wellposed_cli.exits import BadInput


def token(
    tenant: Annotated[str, Option(metavar="NAME", help="Whose resources the token reaches.")],
    role: Annotated[
        Literal["admin", "author", "learner", "parent"], Option(help="What it may do.")
    ],
    subject: Annotated[
        str | None,
        Option(metavar="ID", help="Who holds it. Needed for a learner or a parent."),
    ] = None,
    hours: Annotated[float, Option(metavar="H", help="How long it lasts.")] = 24,
) -> None:
    """Print a bearer token, signed with `WELLPOSED_JWT_SECRET`.

    Commands send the token in `WELLPOSED_TOKEN`. It cannot be revoked, except by changing the
    secret, so keep it short-lived.
    """
    from wellposed_cli.host.configuration import shared_secret
    from wellposed_runtime.caller import SHARED_TENANT, TENANT, Caller, Role
    from wellposed_runtime.errors import Invalid
    from wellposed_runtime.resources import MAX_ID_LENGTH, is_plain
    from wellposed_tutor.people import names

    secret = shared_secret()
    if secret is None:
        raise BadInput("set WELLPOSED_JWT_SECRET to the servers' secret")
    if not TENANT.fullmatch(tenant):
        raise BadInput("--tenant must be 1 to 64 letters, digits, hyphens or underscores")
    if tenant == SHARED_TENANT:
        raise BadInput(f"the tenant {SHARED_TENANT} is reserved for the learning path's pools")
    if role in ("learner", "parent"):
        if subject is None:
            raise BadInput(f"--subject must say which {role} this is")
        try:
            names.checked(f"{role}s", f"{role}s/{subject}")
        except Invalid as error:
            raise BadInput(f"--subject can be no {role}'s id: {error}") from None
    if subject is not None and not is_plain(subject, MAX_ID_LENGTH):
        raise BadInput(f"--subject must be one line of at most {MAX_ID_LENGTH} characters")
    if not 0 < hours <= 100_000:
        raise BadInput("--hours must be above 0, and at most 100,000")
    print(secret.mint(Caller(tenant, subject or role, Role(role)), hours * 3600))
