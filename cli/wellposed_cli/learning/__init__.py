"""`wellposed learn`: the learning path in a terminal. It uses only the calls open to a learner."""
