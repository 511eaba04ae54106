"""`wellposed conformance`."""

from typing import Annotated

from typer import Exit, Option

from wellposed_cli import exits


def conformance(
    target: Annotated[str, Option(metavar="HOST:PORT", help="The VerifierService to test.")],
    as_json: Annotated[bool, Option("--json", help="Print the outcome as JSON.")] = False,
    timeout: Annotated[
        int,
        Option(
            metavar="SECONDS",
            min=1,
            max=3600,
            help="How long to wait for each call, and for a target that cannot be reached.",
        ),
    ] = 30,
) -> None:
    """Test any verifier against the specification in verifier.proto.

    It prints each case that fails, and then exits with 1. It sends WELLPOSED_TOKEN if that is
    set, and uses TLS if WELLPOSED_TLS_CA is.
    """
    from wellposed_cli import connect
    from wellposed_cli.conformance import catalogue, report, runner
    from wellposed_cli.conformance.target import Target
    from wellposed_runtime import addresses

    if not target.startswith("unix:"):
        try:
            addresses.split(target)
        except ValueError as error:
            raise exits.BadInput(f"--target: {error}") from None
    with Target(target, timeout, connect.token(), connect.credentials()) as verifier:
        outcome = runner.run(verifier, catalogue.load())
    print(report.as_json(outcome) if as_json else report.as_text(outcome))
    if not outcome.conforms:
        raise Exit(exits.MATHEMATICS_SAYS_NO)
