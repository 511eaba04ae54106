"""The sure way to complete a plan: an integer program over the groups, with no objective."""

import time
from collections.abc import Sequence

from wellposed_assembler.selection.plan import Plan
from wellposed_assembler.selection.values import SelectionTimeout

# For all the questions of one selection together.
TIME_LIMIT_SECONDS = 30.0


class Solver:
    """Asks HiGHS, and keeps count of the time that it takes."""

    def __init__(self) -> None:
        self._seconds_left = TIME_LIMIT_SECONDS

    def complete(self, start: Plan, stock: Sequence[int]) -> Plan | None:
        """A complete plan that holds `start` and stays within `stock`, or None if none exists."""
        # The import takes a quarter of a second, and most papers never get here.
        import highspy

        began = time.monotonic()
        highs = highspy.Highs()  # type: ignore[no-untyped-call]
        highs.setOptionValue("output_flag", False)
        highs.setOptionValue("threads", 1)
        highs.setOptionValue("time_limit", max(self._seconds_left, 0.0))
        # The programs are small and many, so preparing each one costs more than it saves.
        highs.setOptionValue("presolve", "off")
        highs.setOptionValue("mip_heuristic_run_feasibility_jump", False)

        # A column for each group, and then one for the excess over each soft cap.
        groups = len(stock)
        excess = {index: groups + n for n, index in enumerate(sorted(start.soft))}
        model = highspy.HighsLp()
        model.num_col_ = groups + len(excess)
        model.col_cost_ = [0] * model.num_col_
        model.col_lower_ = [start.counts[column] for column in range(model.num_col_)]
        model.col_upper_ = [*stock, *[start.allowance] * len(excess)]
        model.integrality_ = [highspy.HighsVarType.kInteger] * model.num_col_
        highs.passModel(model)

        def add_row(least: float, most: float, terms: dict[int, int]) -> None:
            highs.addRow(least, most, len(terms), list(terms), list(terms.values()))

        for index, rule in enumerate(start.rules):
            terms = dict.fromkeys(rule.members, 1)
            if index in excess:
                terms[excess[index]] = -1
            add_row(rule.least or -highspy.kHighsInf, rule.most, terms)
        add_row(0, start.allowance, dict.fromkeys(excess.values(), 1))

        highs.run()
        self._seconds_left -= time.monotonic() - began
        status = highs.getModelStatus()
        if status == highspy.HighsModelStatus.kInfeasible:
            return None
        if status == highspy.HighsModelStatus.kTimeLimit:
            raise SelectionTimeout(
                f"no paper was found or ruled out within {TIME_LIMIT_SECONDS:g} s: "
                "ask for fewer items, or loosen a cap"
            )
        plan = start.copy()
        for group, value in enumerate(highs.getSolution().col_value[:groups]):
            if more := round(value) - start.counts[group]:
                plan.add(group, more)
        # The solver works in floats, so its plan is checked again in integers.
        if status != highspy.HighsModelStatus.kOptimal or not plan.is_complete():
            raise RuntimeError(f"HiGHS gave no usable answer: {status.name}")
        return plan
