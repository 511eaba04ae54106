"""The tutor's first tables."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    readers = op.create_table("tutor_readers", sa.Column("oldest", sa.Integer(), nullable=False))
    op.bulk_insert(readers, [{"oldest": 1}])
    op.create_table(
        "tutor_classes",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("tenant", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("record", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("tenant", "name", name="tutor_classes_name"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "tutor_interest_links",
        sa.Column("tenant", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("atom", sa.Text(), nullable=False),
        sa.Column("record", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("tenant", "name"),
    )
    op.create_index("tutor_interest_links_by_atom", "tutor_interest_links", ["tenant", "atom"])
    op.create_table(
        "tutor_learners",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("tenant", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("record", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("tenant", "name", name="tutor_learners_name"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "tutor_lesson_boards",
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("formulas", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("digest"),
    )
    op.create_table(
        "tutor_lesson_framings",
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("reply", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("digest"),
    )
    op.create_table(
        "tutor_mastery_models",
        sa.Column("tenant", sa.Text(), nullable=False),
        sa.Column("record", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("tenant"),
    )
    op.create_table(
        "tutor_outbox",
        sa.Column("event_id", sa.Text(), nullable=False),
        sa.Column("tenant", sa.Text(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("payload", sa.LargeBinary(), nullable=False),
        sa.Column("traceparent", sa.Text(), nullable=False),
        sa.Column("create_time", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("event_id"),
    )
    op.create_index(op.f("ix_tutor_outbox_create_time"), "tutor_outbox", ["create_time"])
    op.create_table(
        "tutor_quizzes",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("tenant", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("create_time", sa.BigInteger(), nullable=False),
        sa.Column("head", sa.LargeBinary(), nullable=False),
        sa.Column("body", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("tenant", "name", name="tutor_quizzes_name"),
        sqlite_autoincrement=True,
    )
    op.create_index("tutor_quizzes_by_age", "tutor_quizzes", ["tenant", "create_time", "name"])
    op.create_table(
        "tutor_requests",
        sa.Column("tenant", sa.Text(), nullable=False),
        sa.Column("request_id", sa.Text(), nullable=False),
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("resource", sa.Text(), nullable=False),
        sa.Column("create_time", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("tenant", "request_id"),
    )
    op.create_index(op.f("ix_tutor_requests_create_time"), "tutor_requests", ["create_time"])
    op.create_table(
        "tutor_active_minutes",
        sa.Column("learner_id", sa.BigInteger(), nullable=False),
        sa.Column("time", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.ForeignKeyConstraint(["learner_id"], ["tutor_learners.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("learner_id", "time"),
    )
    op.create_table(
        "tutor_assignments",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("tenant", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("create_time", sa.BigInteger(), nullable=False),
        sa.Column("school_class", sa.Text(), nullable=False),
        sa.Column("quiz_id", sa.BigInteger(), nullable=True),
        sa.Column("record", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(["quiz_id"], ["tutor_quizzes.id"]),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("tenant", "name", name="tutor_assignments_name"),
        sqlite_autoincrement=True,
    )
    op.create_index(
        "tutor_assignments_by_age", "tutor_assignments", ["tenant", "create_time", "name"]
    )
    op.create_index(
        "tutor_assignments_by_class",
        "tutor_assignments",
        ["tenant", "school_class", "create_time", "name"],
    )
    op.create_index("tutor_assignments_by_quiz", "tutor_assignments", ["quiz_id"])
    op.create_table(
        "tutor_diagnoses",
        sa.Column("learner_id", sa.BigInteger(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("answers", sa.Text(), nullable=False),
        sa.Column("atom", sa.Text(), nullable=True),
        sa.Column("question", sa.LargeBinary(), nullable=True),
        sa.Column("fingerprint", sa.Text(), nullable=True),
        sa.Column("ask_time", sa.BigInteger(), nullable=True),
        sa.Column("finding", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(["learner_id"], ["tutor_learners.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("learner_id"),
    )
    op.create_table(
        "tutor_dialogues",
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("learner_id", sa.BigInteger(), nullable=False),
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("fingerprint", sa.Text(), nullable=False),
        sa.Column("language", sa.Text(), nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("standing", sa.Text(), nullable=False),
        sa.Column("problem", sa.LargeBinary(), nullable=True),
        sa.Column("position", sa.LargeBinary(), nullable=True),
        sa.Column("history", sa.Text(), nullable=True),
        sa.Column("turn_time", sa.BigInteger(), nullable=True),
        sa.ForeignKeyConstraint(["learner_id"], ["tutor_learners.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("name"),
        sa.UniqueConstraint("learner_id", "digest", name="tutor_dialogues_problem"),
    )
    op.create_index("tutor_dialogues_by_age", "tutor_dialogues", ["turn_time"])
    op.create_table(
        "tutor_interest_choices",
        sa.Column("learner_id", sa.BigInteger(), nullable=False),
        sa.Column("chosen", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["learner_id"], ["tutor_learners.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("learner_id"),
    )
    op.create_table(
        "tutor_members",
        sa.Column("class_id", sa.BigInteger(), nullable=False),
        sa.Column("learner_id", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(["class_id"], ["tutor_classes.id"], ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["learner_id"], ["tutor_learners.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("class_id", "learner_id"),
    )
    op.create_index("tutor_members_by_learner", "tutor_members", ["learner_id"])
    op.create_table(
        "tutor_observations",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("learner_id", sa.BigInteger(), nullable=False),
        sa.Column("schema_name", sa.Text(), nullable=False),
        sa.Column("fingerprint", sa.Text(), nullable=False),
        sa.Column("level", sa.Integer(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("answered", sa.Boolean(), nullable=False),
        sa.Column("correct", sa.Boolean(), nullable=False),
        sa.Column("mistake", sa.Text(), nullable=False),
        sa.Column("hints", sa.Integer(), nullable=False),
        sa.Column("stage", sa.Text(), nullable=False),
        sa.Column("time", sa.BigInteger(), nullable=False),
        sa.Column("source", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["learner_id"], ["tutor_learners.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    op.create_index("tutor_observations_by_learner", "tutor_observations", ["learner_id", "time"])
    op.create_table(
        "tutor_parent_choices",
        sa.Column("learner_id", sa.BigInteger(), nullable=False),
        sa.Column("shared", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["learner_id"], ["tutor_learners.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("learner_id"),
    )
    op.create_table(
        "tutor_parent_links",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("tenant", sa.Text(), nullable=False),
        sa.Column("parent", sa.Text(), nullable=False),
        sa.Column("learner_id", sa.BigInteger(), nullable=False),
        sa.Column("record", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(["learner_id"], ["tutor_learners.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("learner_id", "parent", name="tutor_parent_links_pair"),
        sqlite_autoincrement=True,
    )
    op.create_index("tutor_parent_links_by_parent", "tutor_parent_links", ["tenant", "parent"])
    op.create_table(
        "tutor_practice_problems",
        sa.Column("learner_id", sa.BigInteger(), nullable=False),
        sa.Column("practised", sa.Text(), nullable=False),
        sa.Column("number", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("atom", sa.Text(), nullable=False),
        sa.Column("level", sa.Integer(), nullable=False),
        sa.Column("shape", sa.Text(), nullable=False),
        sa.Column("remedy", sa.Text(), nullable=True),
        sa.Column("fingerprint", sa.Text(), nullable=True),
        sa.Column("question", sa.LargeBinary(), nullable=True),
        sa.Column("problem", sa.LargeBinary(), nullable=True),
        sa.Column("dialogue", sa.Text(), nullable=True),
        sa.Column("result", sa.Text(), nullable=True),
        sa.Column("mistake", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(["learner_id"], ["tutor_learners.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("learner_id", "practised", "number"),
        sa.UniqueConstraint("learner_id", "fingerprint", name="tutor_practice_problems_open"),
        sa.UniqueConstraint("learner_id", "name", name="tutor_practice_problems_name"),
    )
    op.create_table(
        "tutor_progress",
        sa.Column("learner_id", sa.BigInteger(), nullable=False),
        sa.Column("atom", sa.Text(), nullable=False),
        sa.Column("begin_time", sa.BigInteger(), nullable=True),
        sa.Column("explain_time", sa.BigInteger(), nullable=True),
        sa.Column("master_time", sa.BigInteger(), nullable=True),
        sa.Column("way", sa.Text(), nullable=True),
        sa.Column("found_weak", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["learner_id"], ["tutor_learners.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("learner_id", "atom"),
    )
    op.create_table(
        "tutor_teach_backs",
        sa.Column("learner_id", sa.BigInteger(), nullable=False),
        sa.Column("atom", sa.Text(), nullable=False),
        sa.Column("language", sa.Text(), nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("standing", sa.Text(), nullable=False),
        sa.Column("turns", sa.Text(), nullable=True),
        sa.Column("turn_time", sa.BigInteger(), nullable=True),
        sa.ForeignKeyConstraint(["learner_id"], ["tutor_learners.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("learner_id", "atom"),
    )
    op.create_index("tutor_teach_backs_by_age", "tutor_teach_backs", ["turn_time"])
    op.create_table(
        "tutor_attempts",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("tenant", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("create_time", sa.BigInteger(), nullable=False),
        sa.Column("learner_id", sa.BigInteger(), nullable=False),
        sa.Column("source", sa.Text(), nullable=False),
        sa.Column("assignment_id", sa.BigInteger(), nullable=True),
        sa.Column("quiz_id", sa.BigInteger(), nullable=True),
        sa.Column("sheet", sa.LargeBinary(), nullable=True),
        sa.Column("question_count", sa.Integer(), nullable=False),
        sa.Column("title", sa.Text(), nullable=False),
        sa.Column("mode", sa.Integer(), nullable=False),
        sa.Column("review_policy", sa.Integer(), nullable=False),
        sa.Column("due_time", sa.BigInteger(), nullable=True),
        sa.Column("state", sa.Integer(), nullable=False),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.Column("start_time", sa.BigInteger(), nullable=True),
        sa.Column("submit_time", sa.BigInteger(), nullable=True),
        sa.Column("request_id", sa.Text(), nullable=True),
        sa.Column("score", sa.Integer(), nullable=True),
        sa.Column("automatic", sa.Boolean(), nullable=True),
        sa.ForeignKeyConstraint(["assignment_id"], ["tutor_assignments.id"], ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["learner_id"], ["tutor_learners.id"], ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["quiz_id"], ["tutor_quizzes.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("learner_id", "source", name="tutor_attempts_once"),
        sa.UniqueConstraint("tenant", "name", name="tutor_attempts_name"),
        sqlite_autoincrement=True,
    )
    op.create_index("tutor_attempts_by_assignment", "tutor_attempts", ["assignment_id"])
    op.create_index("tutor_attempts_by_quiz", "tutor_attempts", ["quiz_id", "create_time", "name"])
    op.create_index("tutor_attempts_to_close", "tutor_attempts", ["state", "mode", "due_time"])
    op.create_table(
        "tutor_parent_notes",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("link_id", sa.BigInteger(), nullable=False),
        sa.Column("request_id", sa.Text(), nullable=True),
        sa.Column("cheer", sa.Integer(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("create_time", sa.BigInteger(), nullable=False),
        sa.Column("read_time", sa.BigInteger(), nullable=True),
        sa.ForeignKeyConstraint(["link_id"], ["tutor_parent_links.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("link_id", "request_id", name="tutor_parent_notes_once"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "tutor_report_schedules",
        sa.Column("link_id", sa.BigInteger(), nullable=False),
        sa.Column("week", sa.Text(), nullable=False),
        sa.Column("due_time", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(["link_id"], ["tutor_parent_links.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("link_id"),
    )
    op.create_index("tutor_report_schedules_due", "tutor_report_schedules", ["due_time"])
    op.create_table(
        "tutor_reports",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("tenant", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("link_id", sa.BigInteger(), nullable=False),
        sa.Column("week", sa.Text(), nullable=False),
        sa.Column("create_time", sa.BigInteger(), nullable=False),
        sa.Column("figures", sa.Text(), nullable=False),
        sa.Column("polish", sa.Text(), nullable=False),
        sa.Column("state", sa.Integer(), nullable=False),
        sa.Column("tries", sa.Integer(), nullable=False),
        sa.Column("due_time", sa.BigInteger(), nullable=True),
        sa.Column("failure", sa.Text(), nullable=False),
        sa.Column("send_time", sa.BigInteger(), nullable=True),
        sa.ForeignKeyConstraint(["link_id"], ["tutor_parent_links.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("link_id", "week", name="tutor_reports_once"),
        sa.UniqueConstraint("tenant", "name", name="tutor_reports_name"),
        sqlite_autoincrement=True,
    )
    op.create_index("tutor_reports_by_age", "tutor_reports", ["tenant", "id"])
    op.create_index("tutor_reports_due", "tutor_reports", ["due_time"])
    op.create_table(
        "tutor_slots",
        sa.Column("attempt_id", sa.BigInteger(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("fingerprint", sa.Text(), nullable=False),
        sa.Column("hints", sa.Integer(), nullable=False),
        sa.Column("stage", sa.Text(), nullable=False),
        sa.Column("guessed", sa.Boolean(), nullable=True),
        sa.Column("response", sa.LargeBinary(), nullable=True),
        sa.Column("unclear", sa.Boolean(), nullable=True),
        sa.Column("correct", sa.Boolean(), nullable=True),
        sa.Column("outcome", sa.Text(), nullable=True),
        sa.Column("mistake", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(["attempt_id"], ["tutor_attempts.id"], ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("attempt_id", "number"),
        sqlite_with_rowid=False,
    )
