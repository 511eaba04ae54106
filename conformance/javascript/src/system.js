// Plain linear systems (section 4.4). A row is a coefficient for each letter, then a constant.

import { power } from "./integers.js";
import { Malformed, Undecidable } from "./refusals.js";
import { ONE, Surd, ZERO } from "./surd.js";
import { difference, lettersOf, ratioOf } from "./tree.js";

export const isZero = (row) => row.every((x) => x.sign === 0);
const isConstant = (row) => isZero(row.slice(0, -1));
const scaled = (row, k) => row.map((x) => x.times(k));
const plus = (row, other) => row.map((x, i) => x.plus(other[i]));

/** {answers, certificate, infinitelyMany}, by Gauss-Jordan elimination. */
export function solveSystem(equations, letters) {
  let rows = equations.map((equation) => rowOf(difference(equation), letters));
  let [rank, determinant] = [0, ONE];
  for (const column of letters.keys()) {
    const found = rows.findIndex((row, i) => i >= rank && row[column].sign !== 0);
    if (found < 0) {
      determinant = ZERO;
      continue;
    }
    [rows[rank], rows[found]] = [rows[found], rows[rank]];
    const pivot = rows[rank][column];
    determinant = determinant.times(found === rank ? pivot : pivot.negated());
    const unit = scaled(rows[rank], pivot.inverse());
    rows = rows.map((row, i) =>
      i === rank ? unit : plus(row, scaled(unit, row[column].negated())),
    );
    rank++;
  }
  const consistent = rows.slice(rank).every(isZero);
  const values = rows.slice(0, rank).map((row) => row.at(-1).negated());
  return {
    answers: consistent && rank === letters.length ? [`(${values.join(", ")})`] : [],
    infinitelyMany: consistent && rank < letters.length,
    certificate: { determinant: rows.length === letters.length ? String(determinant) : "" },
  };
}

export function rowOf(node, letters) {
  const parts = node.parts.map((part) => rowOf(part, letters));
  switch (node.kind) {
    case "number":
      return [...letters.map(() => ZERO), new Surd(...ratioOf(node))];
    case "letter":
      return [...letters.map((letter) => (letter === node.text ? ONE : ZERO)), ZERO];
    case "sum":
      return parts
        .map((row, i) => (node.negative[i] ? row.map((x) => x.negated()) : row))
        .reduce(plus);
    case "product":
      return parts.reduce(times);
    case "power":
      return power(parts[0], node.exponent, times);
    case "quotient":
      if (isZero(parts[1])) throw new Malformed("it divides by zero");
      if (lettersOf([node.parts[1]]).length > 0) throw new Undecidable("a letter is in a divisor");
      return scaled(parts[0], parts[1].at(-1).inverse());
    default:
      throw new Undecidable("this verifier solves nothing with roots or bars");
  }
}

function times(row, other) {
  if (isConstant(row)) return scaled(other, row.at(-1));
  if (isConstant(other)) return scaled(row, other.at(-1));
  throw new Undecidable("the system multiplies letters");
}
