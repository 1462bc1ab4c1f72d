"""Why a user's target cannot be run at all."""

from ...models.errors import BadInput


class TargetError(BadInput):
    """A target cannot be found, loaded or built. Among several, it gets an inconclusive row."""


class NoConstant(TargetError):
    """--define does not apply. Among several targets, this one may just read n."""
