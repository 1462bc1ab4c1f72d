"""The models on OR-Tools CP-SAT, with all the tuning that the models themselves are spared."""

__all__: list[str] = []
