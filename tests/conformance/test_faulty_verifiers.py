"""The suite catches plausible mistakes, each with the cases that were written for its kind."""

import hashlib
import re
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from pathlib import Path

import grpc
import pytest

from wellposed.names import FAMILIES, VERDICT_NAMES, VERDICTS
from wellposed.v1.item_pb2 import Item
from wellposed.v1.verifier_pb2 import DescribeResponse, Judgement, VerifyResponse
from wellposed.v1.verifier_pb2_grpc import (
    VerifierServiceServicer,
    add_VerifierServiceServicer_to_server,
)
from wellposed_cli.conformance import calls, catalogue, report, runner
from wellposed_cli.conformance.target import Target
from wellposed_verifier.servicers import verify

CASES = catalogue.load()
WELL_POSED, MISMATCH = VERDICTS["well-posed"], VERDICTS["answer-mismatch"]
FAULTY = []


class Served(VerifierServiceServicer):
    def __init__(self, judge):
        self.judge = judge

    def Describe(self, request, context):
        return DescribeResponse(verifier="faulty/1", spec_version=1, families=FAMILIES.values())

    def Verify(self, request, context):
        return VerifyResponse(judgements=map(self.judge, request.items), verifier="faulty/1")


@pytest.fixture
def outcome(monkeypatch):
    """Serves a way of judging, and runs cases on it. The rules for calls have their own tests."""
    monkeypatch.setattr(calls, "RULES", ())
    server = grpc.server(ThreadPoolExecutor(1))

    def run(judge, cases):
        add_VerifierServiceServicer_to_server(Served(judge), server)
        port = server.add_insecure_port("127.0.0.1:0")
        server.start()
        with Target(f"127.0.0.1:{port}", timeout=60) as target:
            return runner.run(target, cases)

    yield run
    server.stop(None).wait()


def faulty(kind):
    def register(judge):
        FAULTY.append(pytest.param(judge, kind, id=judge.__name__))
        return judge

    return register


def sound(item, **changes):
    """Our verifier's judgement of the item, or of what a faulty one makes of it."""
    read = {name: getattr(item, name) for name in ("statement", "unknowns", "answers", "family")}
    return verify([Item(**read | {"allow": item.allow} | changes)]).judgements[0]


def concluding(item, judgement, solutions):
    """The judgement of a verifier that found these solutions in place of the true ones."""
    if solutions != judgement.answers and judgement.verdict in (WELL_POSED, MISMATCH):
        judgement.answers[:] = solutions
        judgement.verdict = WELL_POSED if set(item.answers) == set(solutions) else MISMATCH
    return judgement


def keeping_candidates(item):
    judgement = sound(item, allow=[*item.allow, VERDICTS["extraneous-root"]])
    candidates = [*judgement.answers, *judgement.certificate.discarded_candidates]
    return concluding(item, judgement, candidates)


def comparing(item, agree):
    judgement = sound(item)
    if judgement.verdict in (WELL_POSED, MISMATCH):
        judgement.verdict = WELL_POSED if agree(judgement) else MISMATCH
    return judgement


@faulty("domain")
def has_no_domain_check(item):
    return keeping_candidates(item) if item.family == FAMILIES["rational"] else sound(item)


@faulty("extra-root")
def does_not_check_after_squaring(item):
    return keeping_candidates(item) if item.family == FAMILIES["radical"] else sound(item)


@faulty("cancelling")
def cancels_common_factors_first(item):
    if item.family != FAMILIES["rational"]:
        return sound(item)
    return sound(item, allow=[*item.allow, VERDICTS["extraneous-root"]])


@faulty("lost-root")
def divides_by_the_unknown(item):
    judgement = sound(item)
    roots = [root for root in judgement.answers if root != "0"]
    return concluding(item, judgement, roots) if roots else judgement


@faulty("floats")
def compares_as_floats(item):
    def as_floats(texts):
        return {float(Fraction(text)) for text in texts}

    def agree(judgement):
        try:
            return as_floats(item.answers) == as_floats(judgement.answers)
        except (ValueError, OverflowError):
            return judgement.verdict == WELL_POSED

    return comparing(item, agree)


@faulty("overflow")
def reads_answers_into_64_bits(item):
    def wrapped(digits):
        return str(int(digits[0]) % 2**64)

    return sound(item, answers=[re.sub(r"^\d{20,30}$", wrapped, text) for text in item.answers])


@faulty("answer-set")
def only_substitutes_the_declared_answers(item):
    return comparing(item, lambda j: j.verdict == WELL_POSED or {*item.answers} <= {*j.answers})


@faulty("answers-as-text")
def compares_answers_as_strings(item):
    return comparing(item, lambda judgement: set(item.answers) == set(judgement.answers))


@faulty("spelling")
def sorts_its_answers_as_strings(item):
    judgement = sound(item)
    judgement.answers.sort()
    return judgement


@faulty("interval-ends")
def closes_every_finite_end(item):
    judgement = sound(item)
    if item.family != FAMILIES["inequality"]:
        return judgement
    closed = [re.sub(r"^\((?!-inf)(.*, )", r"[\1", text) for text in judgement.answers]
    return concluding(item, judgement, [re.sub(r"(, .*\d)\)$", r"\1]", text) for text in closed])


@faulty("direction")
def does_not_turn_the_sign_for_a_negative_coefficient(item):
    if not item.statement.startswith("-"):
        return sound(item)
    turned = sound(item, statement=item.statement.translate(str.maketrans("<>", "><")))
    turned.fingerprint = sound(item).fingerprint
    return turned


@faulty("fingerprint")
def hashes_the_text_as_written(item):
    judgement = sound(item)
    if judgement.fingerprint.startswith("s:"):
        judgement.fingerprint = "s:" + hashlib.sha256(item.statement.encode()).hexdigest()[:32]
    return judgement


@faulty("fingerprint")
def leaves_a_quadratics_first_coefficient_negative(item):
    judgement = sound(item)
    if item.statement.startswith("-") and "," in judgement.fingerprint:
        judgement.fingerprint = ",".join(str(-int(c)) for c in judgement.fingerprint.split(","))
    return judgement


@faulty("robustness")
def judges_robustness_in_the_quadratic_family_only(item):
    judgement = sound(item)
    judgement.robust |= item.family != FAMILIES["quadratic"]
    return judgement


@faulty("certificate")
def drops_the_sign_of_a_determinant(item):
    judgement = sound(item)
    if judgement.certificate.determinant:
        judgement.certificate.determinant = judgement.certificate.determinant.lstrip("-")
    return judgement


@faulty("verdict-order")
def compares_answers_before_looking_for_oddities(item):
    lenient = sound(item, allow=VERDICTS.values())
    return lenient if lenient.verdict == MISMATCH else sound(item)


@faulty("allow-ignored")
def ignores_allow(item):
    return sound(item, allow=[])


@faulty("allow-too-wide")
def waives_whatever_allow_names(item):
    judgement = sound(item)
    if judgement.verdict in item.allow:
        judgement.verdict = WELL_POSED
    return judgement


@faulty("family")
def takes_the_family_on_trust(item):
    judgement = sound(item)
    if VERDICT_NAMES[judgement.verdict] == "wrong-family":
        judgement.verdict = WELL_POSED if item.answers == judgement.answers else MISMATCH
    return judgement


@faulty("unknowns")
def reads_unknowns_as_a_set(item):
    return sound(item, unknowns=sorted(set(item.unknowns)))


@faulty("lax-grammar")
def trims_any_white_space(item):
    return sound(item, statement=item.statement.strip("\t\r\n"))


@faulty("limits")
def counts_characters_after_dropping_spaces(item):
    return sound(item, statement=re.sub(" +", " ", item.statement))


@faulty("limits")
def has_no_limit_on_answers(item):
    return sound(item, answers=list(dict.fromkeys(item.answers)))


@faulty("guessing")
def takes_no_root_found_for_no_solution(item):
    judgement = sound(item)
    if VERDICT_NAMES[judgement.verdict] == "undecidable" and not judgement.answers:
        judgement.verdict = VERDICTS["no-solution"]
    return judgement


@faulty("gives-up")
def finds_everything_undecidable(item):
    judgement = sound(item)
    return Judgement(
        verdict=VERDICTS["undecidable"], fingerprint=judgement.fingerprint, robust=judgement.robust
    )


@faulty("answer-set")
def finds_everything_well_posed(item):
    judgement = sound(item)
    judgement.verdict = WELL_POSED
    return judgement


def test_without_a_fault_nothing_fails(outcome):
    assert outcome(sound, CASES).failures == []


@pytest.mark.parametrize(("judge", "kind"), FAULTY)
def test_a_fault_is_caught_by_the_cases_for_its_kind_alone(outcome, judge, kind):
    failures = outcome(judge, [case for case in CASES if case.fault == kind]).failures
    assert {failure.fault for failure in failures} == {kind}
    # A slip in this file would fail the call, and would be caught for the wrong reason.
    assert [f.id for f in failures if f.differences[0].field == "call"] == []


def test_the_manual_shows_a_real_failure(outcome):
    manual = (Path(__file__).parents[2] / "docs/conformance.md").read_text()
    [shown] = re.findall(r"^```text\n(.*?)^```", manual, re.M | re.S)
    assert shown in report.as_text(outcome(has_no_domain_check, CASES))
