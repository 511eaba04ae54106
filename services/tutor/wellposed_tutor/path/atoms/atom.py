"""An atom is the smallest piece that a learner masters by itself."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from wellposed_runtime.errors import NotFound
from wellposed_runtime.resources import checked_name


@dataclass(frozen=True)
class Atom:
    id: str
    title: Mapping[str, str] = field(compare=False)
    """By language, as is `can_do`."""
    can_do: Mapping[str, str] = field(compare=False)
    """One sentence, which tells a learner who has mastered it what they can now do."""
    prerequisites: tuple[str, ...]
    """The ids of the atoms that it stands on directly."""
    grade: int
    difficulty: int
    common_core: tuple[str, ...]
    china: tuple[str, ...]
    schemas: tuple[str, ...]
    """Bundled schemas. A line of the learning record under any of these names counts for it."""

    @property
    def name(self) -> str:
        return f"atoms/{self.id}"


class AtomMap:
    """Iterates in teaching order, and is indexed by id."""

    def __init__(self, atoms: Sequence[Atom]) -> None:
        self._by_id = {atom.id: atom for atom in atoms}
        self._by_schema = {schema: atom for atom in atoms for schema in atom.schemas}

    def __iter__(self) -> Iterator[Atom]:
        return iter(self._by_id.values())

    def __len__(self) -> int:
        return len(self._by_id)

    def __getitem__(self, atom_id: str) -> Atom:
        return self._by_id[atom_id]

    def named(self, name: str) -> Atom:
        """The atom that a request names, as "atoms/{id}"."""
        atom = self._by_id.get(checked_name("atoms", name).partition("/")[2])
        if atom is None:
            raise NotFound("ATOM_NOT_FOUND", f"there is no atom {name}")
        return atom

    def of_schema(self, schema_name: str) -> Atom | None:
        return self._by_schema.get(schema_name)

    def successors(self, atom: Atom) -> list[Atom]:
        return [each for each in self if atom.id in each.prerequisites]
