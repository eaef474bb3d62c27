"""A stand-in for `Background`, with no threads."""

from contextlib import nullcontext

from tateti.background import Job


class Inline:
    """Runs each job as it is started or, while `holding`, when told to."""

    def __init__(self):
        self.holding = False
        self.held = []
        self.gate = nullcontext()

    def start(self, work):
        job = Job(work)
        self.held.append(job)
        if not self.holding:
            self.release()
        return job

    def release(self):
        while self.held:
            self.held.pop(0).run()

    def close(self):
        for job in self.held:
            job.cancel()
