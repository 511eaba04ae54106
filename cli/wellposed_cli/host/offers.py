"""Which gRPC services each of our four services offers."""

OFFERS = {
    "generator": ["ChainService", "GeneratorService", "TenantService"],
    "assembler": ["AssemblerService", "ClassSetService", "LedgerService", "PoolService"],
    "verifier": ["AlgebraService", "VerifierService"],
    "tutor": [
        "AssignmentService",
        "AtomService",
        "AttemptService",
        "ChildService",
        "DiagnosisService",
        "HintService",
        "InterestLinkService",
        "InterestService",
        "TeachBackService",
        "LearnerDataService",
        "LessonPreparationService",
        "LessonService",
        "MasteryService",
        "ParentService",
        "PathService",
        "PeopleService",
        "PracticeService",
        "QuizService",
        "ReportService",
    ],
}


def service_of(method: str) -> str:
    """
    >>> service_of("/wellposed.v1.AlgebraService/Grade")
    'verifier'
    """
    name = method.split("/")[1].rpartition(".")[2]
    return next(service for service, offered in OFFERS.items() if name in offered)
