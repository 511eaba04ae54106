// Plain polynomial and rational equations in one letter (section 4.1).

import { gcd, power } from "./integers.js";
import * as poly from "./polynomial.js";
import { Malformed, Undecidable, checkDigits } from "./refusals.js";
import { realRoots } from "./roots.js";
import { compare, sortedSet } from "./surd.js";
import { difference, divisorsOf, ratioOf } from "./tree.js";

const MAX_DEGREE = 12;

export const normalForm = (equation) => poly.normalised(fractionOf(difference(equation))[0]);

/** {answers, certificate, identity, irrational} */
export function solveEquation(equation, form, letter) {
  const excluded = sortedSet(
    divisorsOf(equation.sides).flatMap((d) => realRoots(fractionOf(d)[0])),
  );
  const isExcluded = (x) => excluded.some((value) => compare(value, x) === 0);
  const identity = form.length === 0;
  const candidates = identity ? [] : realRoots(form);
  const solutions = candidates.filter((x) => !isExcluded(x));
  return {
    answers: identity ? gapsBetween(excluded) : solutions.map(String),
    identity,
    irrational: solutions.some((x) => !x.isRational),
    certificate: {
      normal_form: `${poly.spell(form, letter)} = 0`,
      discriminant: poly.degree(form) === 2 ? String(poly.discriminant(form)) : "",
      excluded_values: excluded.map(String),
      discarded_candidates: candidates.filter(isExcluded).map(String),
    },
  };
}

const gapsBetween = (values) => ["-inf", ...values].map((x, i) => `(${x}, ${values[i] ?? "inf"})`);

/** [N, D] in whole numbers, with nothing cancelled between them. */
export function fractionOf(node) {
  const parts = node.parts.map(fractionOf);
  switch (node.kind) {
    case "number":
      return fraction(...ratioOf(node).map((n) => poly.trimmed([n])));
    case "letter":
      return [[0n, 1n], [1n]];
    case "sum":
      return parts.map(([n, d], i) => [node.negative[i] ? poly.scaled(n, -1n) : n, d]).reduce(plus);
    case "product":
      return parts.reduce(times);
    case "power":
      return power(parts[0], node.exponent, times);
    case "quotient": {
      const [p, q] = parts[1];
      if (p.length === 0) throw new Malformed("it divides by zero");
      return times(parts[0], [q, p]);
    }
    default:
      throw new Undecidable("this verifier solves nothing with roots or bars");
  }
}

const times = ([n, d], [p, q]) => fraction(poly.multiply(n, p), poly.multiply(d, q));

function plus([n, d], [p, q]) {
  const common = poly.scaled(poly.commonFactor(d, q), gcd(poly.content(d), poly.content(q)));
  const [forLeft, forRight] = [poly.divide(q, common), poly.divide(d, common)];
  const terms = [poly.multiply(n, forLeft), poly.multiply(p, forRight)];
  terms.forEach(checkDegree);
  return fraction(poly.add(...terms), poly.multiply(d, forLeft));
}

function fraction(n, d) {
  [n, d].forEach(checkDegree);
  checkDigits(...n, ...d);
  return [n, d];
}

function checkDegree(p) {
  if (poly.degree(p) > MAX_DEGREE) throw new Undecidable("a degree is above 12");
}
