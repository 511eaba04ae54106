"""How a tool says no."""


class ToolRefused(Exception):
    """It becomes `{ok: false, error: code}`, with the message as its detail."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code
