"""A learner at practice, who is told the answers by an admin's client."""

from wellposed.v1 import hint_pb2, path_pb2
from wellposed.v1 import practice_pb2 as pb
from wellposed.v1.algebra_pb2 import Problem, SolveRequest


class Pupil:
    def __init__(self, school, atom="one-step-add", **profile):
        self.learner, self.client = school.join(**profile), school.client
        self.atom = f"atoms/{atom}"
        self.acting = {"metadata": [("wellposed-act-as", f"learner/{self.learner.subject}")]}

    def get(self):
        request = pb.GetPracticeRequest(atom=self.atom)
        return self.client.practice.GetPractice(request, **self.acting).practice

    def skip(self, practice):
        request = pb.SkipPracticeProblemRequest(problem=practice.problem.name)
        return self.client.practice.SkipPracticeProblem(request, **self.acting).practice

    def dialogue(self, practice):
        request = hint_pb2.OpenDialogueRequest(name=practice.problem.dialogue)
        return self.client.hints.OpenDialogue(request, **self.acting)

    def statement(self, practice):
        return self.dialogue(practice).dialogue.statement

    def say(self, practice, text):
        request = hint_pb2.TakeTurnRequest(dialogue=practice.problem.dialogue, text=text)
        return self.client.hints.TakeTurn(request, **self.acting)

    def answer(self, practice):
        request = SolveRequest(problems=[Problem(statement=self.statement(practice))])
        match list(self.client.algebra.Solve(request).results[0].answers):
            case []:
                return "no solution"
            case ["(-inf, inf)"]:
                return "all real numbers"
            case [answer]:
                return f"(x, y) = {answer}" if "," in answer else f"x = {answer}"

    def solve(self, practice):
        """The practice after that."""
        assert self.say(practice, self.answer(practice)).reply.stage == hint_pb2.STAGE_SOLVED
        return self.get()

    def standings(self):
        seen = self.client.path.GetMap(path_pb2.GetMapRequest(), **self.acting).map
        return {each.atom.name.removeprefix("atoms/"): each for each in seen.standings}
