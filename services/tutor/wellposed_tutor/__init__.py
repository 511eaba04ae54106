"""The tutor: people, quizzes and hints. It judges no mathematics, and asks the verifier."""
