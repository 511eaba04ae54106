"""How files and the command line spell the contracts' enums."""

from wellposed.v1.hint_pb2 import Stage
from wellposed.v1.item_pb2 import Family, Verdict

FAMILY_NAMES: dict[Family.ValueType, str] = {
    value: name.removeprefix("FAMILY_").lower() for name, value in Family.items() if value
}
VERDICT_NAMES: dict[Verdict.ValueType, str] = {
    value: name.removeprefix("VERDICT_").lower().replace("_", "-")
    for name, value in Verdict.items()
    if value
}
STAGE_NAMES: dict[Stage.ValueType, str] = {
    value: name.removeprefix("STAGE_").lower().replace("_", "-")
    for name, value in Stage.items()
    if value
}
FAMILIES = {name: value for value, name in FAMILY_NAMES.items()}
VERDICTS = {name: value for value, name in VERDICT_NAMES.items()}
