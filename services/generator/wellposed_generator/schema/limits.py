"""What a schema may not exceed. Together these bound the time and the memory of one combination."""

MAX_BYTES = 1 << 20
MAX_DIGITS = 1_000
MAX_STRING = 2_000
MAX_NAME = 100
MAX_NESTING = 50
# `a + b + c + ...` has no brackets, but is evaluated by recursion all the same.
MAX_DEPTH = 100
MAX_OPERATIONS = 5_000
# Of one clause: variables, requirements, tags, reasons, translations or solutions. Also of a
# function's arguments.
MAX_ENTRIES = 100
MAX_COMBINATIONS = 10_000_000

# The first number with too many digits.
TOO_LARGE: int = 10**MAX_DIGITS
