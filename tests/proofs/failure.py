"""How a check fails."""


class Broken(Exception):
    """`what` went wrong in a state, or when a step was played there."""

    def __init__(self, what, state, step):
        super().__init__(what, state, step)
        self.what = what
        #: The states and steps that lead to it, as far as they are known.
        self.trace = [(state, step)]
        #: The text of a record that shows it, if one is found.
        self.record = None

    def __str__(self):
        if self.record:
            return f"{self.what} at the last step of this:\n\n{self.record}"
        state, _ = self.trace[-1]
        steps = "".join(f"{step}\n" for _, step in self.trace if step)
        played = f" at the last of these steps:\n\n{steps}\nIt was played" if steps else ""
        return f"{self.what}{played} in {state}"
