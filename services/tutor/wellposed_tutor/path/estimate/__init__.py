"""The chance that a learner's next answer on a skill is right."""

from wellposed_tutor.path.estimate.model import DEFAULT, HIGH_ENOUGH, Model, chance
from wellposed_tutor.path.estimate.store import model_of

__all__ = ["DEFAULT", "HIGH_ENOUGH", "Model", "chance", "model_of"]
