"""The operator's bounds on jobs, which no tenant's admin can raise."""

from dataclasses import dataclass, field

from wellposed.v1.tenant_pb2 import Limits
from wellposed_runtime.caller import SHARED_TENANT


@dataclass(frozen=True)
class Ceilings:
    each_tenant: Limits = field(default_factory=Limits)
    all_jobs: int | None = None
    """The most that may run in all tenants together. Equal jobs count as one."""

    def over(self, tenant: str, own: Limits) -> Limits:
        """The limits that hold: of the tenant's own and the operator's, each time the lower.

        >>> ceilings = Ceilings(Limits(running_jobs=4, candidates_per_day=9))
        >>> held = ceilings.over("school", Limits(running_jobs=2, candidates_per_day=99))
        >>> held.running_jobs, held.candidates_per_day, held.HasField("model_items_per_day")
        (2, 9, False)
        """
        # The learning path's pools serve every tenant, and are nobody's use.
        if tenant == SHARED_TENANT:
            return own
        held = Limits.FromString(own.SerializeToString())
        for limit, ceiling in self.each_tenant.ListFields():
            if not own.HasField(limit.name) or getattr(own, limit.name) > ceiling:  # type: ignore[arg-type]
                setattr(held, limit.name, ceiling)
        return held
