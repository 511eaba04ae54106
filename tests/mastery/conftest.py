import math
import random

import pytest

from wellposed_tutor.path.estimate.features import Log


@pytest.fixture(scope="session")
def simulate():
    """Learners of unequal ability who may learn at each try. Our model is not what makes them."""

    def log_of(learners, seed):
        draw = random.Random(seed)
        rows = []
        for learner in range(learners):
            ability = draw.gauss(0, 1)
            for skill, ease in draw.sample([("easy", 1), ("middling", -0.5), ("hard", -2)], 3):
                knows = draw.random() < 1 / (1 + math.exp(-ability - ease))
                for _ in range(draw.randint(4, 10)):
                    rows.append((learner, skill, draw.random() < (0.9 if knows else 0.2)))
                    knows = knows or draw.random() < 0.15
        return Log(*map(list, zip(*rows, strict=True)))

    return log_of
