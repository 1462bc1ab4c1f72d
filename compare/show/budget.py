"""One time limit for all the stages of `show`: recording, checking, solving, listing, drawing."""

from ...solvers.clock import Clock

# What a stage gets where those before it have used up the limit, so that there is still a page.
LEAST_SECONDS = 0.5


class Budget:
    def __init__(self, limit: float | None) -> None:
        self.limit, self._clock = limit, Clock(limit)

    def left(self) -> float | None:
        """The seconds for a stage that starts now, or None if there is no limit."""
        if self.limit is None:
            return None
        return max(self._clock.left, min(self.limit, LEAST_SECONDS))
