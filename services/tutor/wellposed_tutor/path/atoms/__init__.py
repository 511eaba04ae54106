"""The map: the atoms of the path, and what each stands on."""

from wellposed_tutor.path.atoms.atom import Atom, AtomMap
from wellposed_tutor.path.atoms.loading import load

__all__ = ["Atom", "AtomMap", "load"]
