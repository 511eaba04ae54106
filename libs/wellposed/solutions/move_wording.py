"""A few words for each kind of move in explaining.proto. {0} is its first operand."""

from dataclasses import dataclass

_ENGLISH_AND_CHINESE = {
    "expand": ("Expand", "去括号"),
    "collect": ("Collect like terms", "合并同类项"),
    "simplify": ("Simplify", "化简"),
    "swap-sides": ("Swap sides", "两边对调"),
    "add-to-both-sides": ("Add {0}", "两边加 {0}"),
    "isolate-root": ("Isolate the root", "移项，分离根式"),
    "multiply-both-sides": ("Multiply by {0}", "两边乘 {0}"),
    "multiply-and-turn-sign": ("Multiply by {0}, turn the sign", "两边乘 {0}，不等号变向"),
    "divide-both-sides": ("Divide by {0}", "两边除以 {0}"),
    "divide-and-turn-sign": ("Divide by {0}, turn the sign", "两边除以 {0}，不等号变向"),
    "clear-denominators": ("Multiply by {0}", "去分母，乘 {0}"),
    "cross-multiply": ("Cross-multiply", "交叉相乘"),
    "cancel": ("Cancel", "约分"),
    "combine-fractions": ("Write as one fraction", "通分"),
    "group": ("Factor in pairs", "分组提公因式"),
    "factor": ("Factor", "因式分解"),
    "zero-product": ("Set each factor to 0", "令各因式为 0"),
    "take-square-roots": ("Take square roots", "两边开平方"),
    "take-roots": ("Take roots", "两边开方"),
    "complete-square": ("Complete the square", "配方"),
    "quadratic-formula": ("Quadratic formula", "用求根公式"),
    "square-both-sides": ("Square both sides", "两边平方"),
    "raise-both-sides": ("Raise to the power {0}", "两边 {0} 次方"),
    "remove-root": ("Remove the root, minding signs", "去根号，注意取值范围"),
    "root-of-square": ("The root of a square is an absolute value", "化为绝对值"),
    "check-candidates": ("Check in the original", "代入原方程检验"),
    "split-cases": ("Split into cases", "分情况去绝对值"),
    "split-ranges": ("Remove the bars on each range", "按零点分段去绝对值"),
    "remove-bars": ("Remove the bars", "去绝对值"),
    "split-chain": ("Split the chain", "拆成不等式组"),
    "sign-chart": ("Use a sign chart", "按区间判断符号"),
    "intersect": ("Keep what fits all", "取公共部分"),
    "unite": ("Join the parts", "取并集"),
    "eliminate": ("{part} {sign} {source}: eliminate {0}", "{part} {sign} {source}，消去 {0}"),
    "substitute": ("Substitute for {0}", "代入 {0}"),
    "free-unknowns": ("Infinitely many solutions", "有无数组解"),
    "no-solution": ("Never true", "不可能成立"),
    "always-true": ("Always true", "恒成立"),
    # These are no kinds of their own, but other ways to say one.
    "subtract": ("Subtract {0}", "两边减 {0}"),
    "move-terms": ("Move terms across", "移项"),
    "drop-case": ("Drop the case with no solution", "舍去无解的情况"),
    "scale": ("Multiply", "两边乘适当的数"),
    "unit-coefficient": ("Divide by the coefficient", "系数化为 1"),
}

MOVES = {
    language: {kind: words[place] for kind, words in _ENGLISH_AND_CHINESE.items()}
    for place, language in enumerate(("en", "zh"))
}


@dataclass(frozen=True)
class LineWords:
    """The words within and between lines."""

    either: str
    both: str
    semicolon: str
    no_solution: str
    every_number: str


LINE_WORDS = {
    "en": LineWords("or", "and", "; ", "No real solution", "All real numbers"),
    "zh": LineWords("或", "且", "；", "无实数解", "全体实数"),
}
