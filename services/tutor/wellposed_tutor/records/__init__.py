"""The learning record: what each learner did with each question, whatever set it."""
