"""Who may call what. A method that is not in this table can be called by nobody."""

from wellposed_runtime.caller import Role

_ADMINS = frozenset({Role.ADMIN})
_AUTHORS = frozenset({Role.ADMIN, Role.AUTHOR})
_SERVICES = frozenset({Role.SERVICE})

# Learners and parents appear nowhere: all of these solve problems or show answers.
ALLOWED = {
    "/wellposed.v1.GeneratorService/CreateJob": _AUTHORS,
    "/wellposed.v1.GeneratorService/GetJob": _AUTHORS,
    "/wellposed.v1.GeneratorService/ListJobs": _AUTHORS,
    "/wellposed.v1.GeneratorService/WatchJob": _AUTHORS,
    "/wellposed.v1.GeneratorService/CancelJob": _AUTHORS,
    "/wellposed.v1.GeneratorService/DeleteJob": _ADMINS,
    "/wellposed.v1.GeneratorService/ExplainRejections": _AUTHORS,
    "/wellposed.v1.GeneratorService/ListSchemas": _AUTHORS | _SERVICES,
    "/wellposed.v1.TenantService/GetLimits": _AUTHORS,
    "/wellposed.v1.TenantService/SetLimits": _ADMINS,
    "/wellposed.v1.TenantService/ListUsage": _ADMINS,
    "/wellposed.v1.PoolService/OpenPool": _SERVICES,
    "/wellposed.v1.PoolService/GetPool": _AUTHORS | _SERVICES,
    "/wellposed.v1.PoolService/WatchPool": _AUTHORS | _SERVICES,
    "/wellposed.v1.PoolService/ListPools": _AUTHORS,
    "/wellposed.v1.PoolService/ListItems": _AUTHORS,
    "/wellposed.v1.PoolService/RecertifyPool": _ADMINS,
    "/wellposed.v1.PoolService/DeletePool": _ADMINS,
    "/wellposed.v1.AssemblerService/CreatePaper": _AUTHORS,
    "/wellposed.v1.AssemblerService/GetPaper": _AUTHORS,
    "/wellposed.v1.AssemblerService/ListPapers": _AUTHORS,
    "/wellposed.v1.AssemblerService/RenderPaper": _AUTHORS,
    "/wellposed.v1.AssemblerService/ExportPaper": _AUTHORS,
    "/wellposed.v1.AssemblerService/DeletePaper": _ADMINS,
    "/wellposed.v1.ClassSetService/CreateClassSet": _AUTHORS,
    "/wellposed.v1.ClassSetService/GetClassSet": _AUTHORS | _SERVICES,
    "/wellposed.v1.ClassSetService/ListClassSets": _AUTHORS,
    "/wellposed.v1.ClassSetService/RenderClassSet": _AUTHORS,
    "/wellposed.v1.ClassSetService/DeleteClassSet": _ADMINS,
    "/wellposed.v1.LedgerService/CreateLedger": _AUTHORS | _SERVICES,
    "/wellposed.v1.LedgerService/GetLedger": _AUTHORS,
    "/wellposed.v1.LedgerService/ListLedgers": _AUTHORS,
    "/wellposed.v1.LedgerService/ListEntries": _AUTHORS,
    "/wellposed.v1.LedgerService/AddEntries": _AUTHORS | _SERVICES,
    "/wellposed.v1.LedgerService/RemoveEntries": _AUTHORS,
    "/wellposed.v1.LedgerService/DeleteLedger": _ADMINS | _SERVICES,
    "/wellposed.v1.VerifierService/Verify": _AUTHORS | _SERVICES,
    "/wellposed.v1.VerifierService/Describe": _AUTHORS | _SERVICES,
    "/wellposed.v1.AlgebraService/Typeset": _AUTHORS | _SERVICES,
    "/wellposed.v1.AlgebraService/Solve": _AUTHORS | _SERVICES,
    "/wellposed.v1.AlgebraService/Audit": _AUTHORS | _SERVICES,
    "/wellposed.v1.AlgebraService/Grade": _AUTHORS | _SERVICES,
    "/wellposed.v1.AlgebraService/CheckWorking": _AUTHORS | _SERVICES,
    "/wellposed.v1.AlgebraService/Explain": _AUTHORS | _SERVICES,
    "/wellposed.v1.AlgebraService/ScreenHint": _AUTHORS | _SERVICES,
    "/wellposed.v1.AlgebraService/MakeOptions": _AUTHORS | _SERVICES,
    "/wellposed.v1.PeopleService/SaveLearners": _AUTHORS,
    "/wellposed.v1.PeopleService/GetLearner": _AUTHORS,
    "/wellposed.v1.PeopleService/ListLearners": _AUTHORS,
    "/wellposed.v1.PeopleService/DeleteLearner": _ADMINS,
    "/wellposed.v1.PeopleService/SaveClasses": _AUTHORS,
    "/wellposed.v1.PeopleService/GetClass": _AUTHORS,
    "/wellposed.v1.PeopleService/ListClasses": _AUTHORS,
    "/wellposed.v1.PeopleService/DeleteClass": _ADMINS,
    "/wellposed.v1.PeopleService/SaveParentLinks": _AUTHORS,
    "/wellposed.v1.PeopleService/GetParentLink": _AUTHORS,
    "/wellposed.v1.PeopleService/ListParentLinks": _AUTHORS,
    # Whoever can link the wrong parent must be able to undo it at once.
    "/wellposed.v1.PeopleService/DeleteParentLink": _AUTHORS,
}

# These need no token. They show whether a server is up, and the contracts, which are published.
PUBLIC = frozenset(
    {
        "/grpc.health.v1.Health/Check",
        "/grpc.health.v1.Health/Watch",
        "/grpc.reflection.v1alpha.ServerReflection/ServerReflectionInfo",
        "/grpc.reflection.v1.ServerReflection/ServerReflectionInfo",
    }
)
