"""The chance that a learner's next answer on a skill is right."""

from wellposed_tutor.path.estimate.model import DEFAULT, Model, chance
from wellposed_tutor.path.estimate.store import model_of

__all__ = ["DEFAULT", "Model", "chance", "model_of"]
