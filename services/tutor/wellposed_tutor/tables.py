"""All the tutor's tables. Each subject defines its own."""

from pathlib import Path

import wellposed_tutor.hints.tables
import wellposed_tutor.parents.tables
import wellposed_tutor.path.diagnosis.tables
import wellposed_tutor.path.estimate.tables
import wellposed_tutor.path.explaining.tables
import wellposed_tutor.path.interests.tables
import wellposed_tutor.path.lessons.tables
import wellposed_tutor.path.practice.tables
import wellposed_tutor.path.progress.tables
import wellposed_tutor.people.tables
import wellposed_tutor.quizzes.tables
import wellposed_tutor.records.tables  # noqa: F401
from wellposed_runtime.database import Layout
from wellposed_tutor.storage import metadata

# Any change to these tables needs a migration, and this revision raised to it.
layout = Layout("tutor", metadata, 1, Path(__file__).with_name("migrations"))
