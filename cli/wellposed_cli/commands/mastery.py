"""`wellposed mastery`."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option, Typer

from wellposed_cli import options
from wellposed_cli.exits import BadInput, warn

if TYPE_CHECKING:
    from wellposed.v1.mastery_pb2 import AnswerLog, MasteryModel
    from wellposed.v1.mastery_pb2_grpc import MasteryServiceStub

app = Typer(
    name="mastery",
    help="Fit the estimate of mastery to a log of answers, try it, and put it to use.",
    no_args_is_help=True,
)

LogFile = Annotated[
    Path,
    Argument(metavar="LOG", help="CSV with the columns `learner,skill,correct`, oldest first."),
]
Data = Annotated[
    Path | None,
    Option(metavar="DIR", file_okay=False, help="The tutor's folder, if there is no server."),
]


@app.command()
def fit(
    file: LogFile,
    out: Annotated[Path, Option(metavar="FILE", dir_okay=False, help="For the parameters (JSON).")],
    server: options.Server = None,
) -> None:
    """Fit a model to a log, and write its parameters."""
    from wellposed.v1.mastery_pb2 import FitMasteryModelRequest
    from wellposed_cli import files
    from wellposed_cli.formats import log_file, parameter_file

    log = log_file.read(file)
    if out.exists() and out.samefile(file):
        raise BadInput(f"{out}: --out would overwrite the log")
    files.check_writable(out.parent)
    with _service(server, None, log=file) as service:
        model = service.FitMasteryModel(FitMasteryModelRequest(log=log)).model
    with files.replacing(out) as target:
        target.write(parameter_file.dumps(model).encode())
    print(
        f"Wrote {out}. Answers: {len(log.correct):,}; learners: {max(log.learners) + 1:,}; "
        f"skills: {len(log.skill_names):,}."
    )


@app.command()
def predict(
    file: LogFile,
    params: Annotated[
        Path | None, Option(metavar="FILE", help="From `fit`. Without it, the model in use.")
    ] = None,
    server: options.Server = None,
    data: Data = None,
) -> None:
    """Print each row's chance of being right, given only that learner's earlier rows."""
    from wellposed.v1.mastery_pb2 import PredictAnswersRequest
    from wellposed_cli.formats import log_file, parameter_file

    model = parameter_file.read(params) if params else None
    log = log_file.read(file)
    with _service(server, data, log=file, params=params) as service:
        chances = service.PredictAnswers(PredictAnswersRequest(log=log, model=model)).chances
    if model is not None:
        _warn_of_new_skills(log, model)
    print("\n".join(f"{chance:.6f}" for chance in chances))


@app.command()
def use(
    params: Annotated[Path | None, Argument(metavar="[FILE]", help="From `fit`.")] = None,
    built_in: Annotated[bool, Option("--built-in", help="Go back to the built-in model.")] = False,
    server: options.Server = None,
    data: Data = None,
) -> None:
    """Make a model the one that your learners' practice uses. For admins."""
    from wellposed.v1.mastery_pb2 import ResetMasteryModelRequest, SetMasteryModelRequest
    from wellposed_cli.connect import addresses
    from wellposed_cli.formats import parameter_file

    if built_in == (params is not None):
        raise BadInput("give either a file of parameters, or --built-in")
    if not (data or addresses(server).tutor):
        raise BadInput("the model would be kept nowhere: give --server or --data")
    model = parameter_file.read(params) if params else None
    with _service(server, data, params=params) as service:
        if model is None:
            service.ResetMasteryModel(ResetMasteryModelRequest())
        else:
            reply = service.SetMasteryModel(SetMasteryModelRequest(model=model))
            for skill in reply.skills_out_of_reach:
                which = repr(skill) if skill else "a skill that it was not fitted on"
                warn(f"by this model, even a long run of right answers does not master {which}")
    print(f"Practice now uses {params or 'the built-in model'}.")


@app.command()
def show(server: options.Server = None, data: Data = None) -> None:
    """Print the parameters of the model in use."""
    from wellposed.v1.mastery_pb2 import GetMasteryModelRequest
    from wellposed_cli.formats import parameter_file

    with _service(server, data) as service:
        model = service.GetMasteryModel(GetMasteryModelRequest()).model
    print(parameter_file.dumps(model), end="")


@contextmanager
def _service(
    server: str | None, data: Path | None, log: Path | None = None, params: Path | None = None
) -> Iterator["MasteryServiceStub"]:
    """The tutor knows no files, so its refusals get the file's name here."""
    from wellposed.client import WellposedError
    from wellposed_cli.connect import connect

    try:
        with connect(("tutor",), server, data) as client:
            yield client.mastery
    except WellposedError as error:
        if path := {"LOG_INVALID": log, "MASTERY_MODEL_INVALID": params}.get(error.reason):
            raise BadInput(f"{path}: {error}") from None
        raise


def _warn_of_new_skills(log: "AnswerLog", model: "MasteryModel") -> None:
    """A skill that is only spelled another way would otherwise lose its weights unnoticed."""
    new = [name for name in log.skill_names if name not in model.skills]
    if new and model.skills:
        warn(
            f"the model was not fitted on {len(new)} of the log's {len(log.skill_names)} skills, "
            f"such as {new[0][:40]!r}; they get its shared weights"
        )
