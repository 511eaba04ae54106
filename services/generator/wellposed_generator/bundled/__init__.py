"""The schemas that ship with the generator: each .kiln file here, named by its stem."""

from importlib.resources import files
from importlib.resources.abc import Traversable

_SUFFIX = ".kiln"


def names() -> list[str]:
    return sorted(_files())


def source(name: str) -> str:
    """The schema's text, or KeyError. The name is looked up in a listing, and never as a path."""
    return _files()[name].read_text(encoding="utf-8")


def _files() -> dict[str, Traversable]:
    return {
        file.name.removesuffix(_SUFFIX): file
        for file in files(__name__).iterdir()
        if file.name.endswith(_SUFFIX)
    }
