// The verdicts of section 6, in their order. Families and verdicts are spelled as in files.

import { declaredSet } from "./answers.js";
import { isLetter } from "./parser.js";
import { Malformed, Undecidable, stage } from "./refusals.js";
import { study } from "./statement.js";

export const SPEC_VERSION = 1;
export const FAMILIES = ["linear", "system", "quadratic", "rational"];

/** The Judgement of {statement, unknowns, answers, family, allow}. */
export function judge(item) {
  const nothing = { answers: [], fingerprint: "", robust: true };
  if (item.family !== "unspecified" && !FAMILIES.includes(item.family)) {
    return { ...nothing, verdict: "undecidable", detail: "this verifier lacks the item's family" };
  }
  const facts = orMalformed(() => study(item.statement));
  if (facts instanceof Malformed) {
    return { ...nothing, verdict: "malformed", detail: `the statement: ${facts.message}` };
  }
  const [verdict, detail] = verdictOf(item, facts);
  const { fingerprint, robust, solution } = facts;
  const { answers = [], certificate } = solution;
  return { verdict, detail, answers, fingerprint, robust, certificate };
}

function orMalformed(work) {
  try {
    return work();
  } catch (error) {
    if (error instanceof Malformed) return error;
    throw error;
  }
}

const same = (list, other) => list.length === other.length && list.every((x, i) => x === other[i]);

function verdictOf(item, { letters, family, degree, solution }) {
  const { unknowns } = item;
  if (letters.length === 0 && !(unknowns.length === 1 && isLetter(unknowns[0]))) {
    return ["malformed", "the unknowns must be one letter"];
  }
  if (letters.length > 0 && !same(unknowns, letters)) {
    return ["malformed", `the unknowns must be ${letters.join(", ")}`];
  }
  const declared = orMalformed(() => stage(() => declaredSet(item.answers, unknowns.length > 1)));
  if (declared instanceof Malformed) return ["malformed", `the answers: ${declared.message}`];

  const [linear, quadratic] = [item.family === "linear", item.family === "quadratic"];
  if (degree !== undefined) {
    if (linear && degree > 1) return ["not-linear", `the degree is ${degree}`];
    if (quadratic && degree !== 2) return ["not-quadratic", "the degree is not 2"];
  }
  if (family !== (linear || quadratic ? "polynomial" : item.family)) {
    return ["wrong-family", `the statement's family is ${family}, not ${item.family}`];
  }
  if (solution instanceof Undecidable) return ["undecidable", `the statement: ${solution.message}`];
  if (declared instanceof Undecidable) return ["undecidable", `the answers: ${declared.message}`];
  if (solution.infinitelyMany) return ["infinitely-many", "there are infinitely many solutions"];

  const { answers, certificate } = solution;
  const discarded = certificate.discarded_candidates ?? [];
  const oddities = [
    ["identity", solution.identity, "it holds wherever it is defined"],
    ["extraneous-root", discarded.length > 0, `it is not defined at ${discarded.join(", ")}`],
    [quadratic ? "no-real-roots" : "no-solution", answers.length === 0, "there is no solution"],
    ["double-root", quadratic && answers.length === 1, "the two roots are equal"],
    ["irrational-roots", quadratic && solution.irrational, "the roots are irrational"],
  ];
  for (const [verdict, applies, detail] of oddities) {
    if (applies && !item.allow.includes(verdict)) return [verdict, detail];
  }
  if (same(declared, answers)) return ["well-posed", ""];
  return ["answer-mismatch", `the solution set is {${answers.join(", ")}}`];
}
