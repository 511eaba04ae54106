// All that follows from a statement alone.

import { valueOf } from "./constant.js";
import { fractionOf, normalForm, solveEquation } from "./equation.js";
import { isRobust, quadraticFingerprint, shapeFingerprint } from "./fingerprint.js";
import { parseStatement } from "./parser.js";
import { degree } from "./polynomial.js";
import { Malformed, Undecidable, attempt, stage } from "./refusals.js";
import { isZero, rowOf, solveSystem } from "./system.js";
import { divisorsOf, familyOf, isPlain, lettersOf, sidesOf } from "./tree.js";

/**
 * {letters, family, degree, fingerprint, robust, solution}, or throws Malformed. Only a polynomial
 * equation whose normal form was found has a degree. The solution may be an Undecidable.
 */
export function study(text) {
  const statement = parseStatement(text);
  const sides = sidesOf(statement);
  if (stage(() => divisorsOf(sides).some(vanishes)) === true) {
    throw new Malformed("it divides by zero");
  }
  const letters = lettersOf(sides);
  const family = familyOf(statement);
  const { form, solution } = solve(statement.relations, family, letters);
  const found = family === "polynomial" && form ? degree(form) : undefined;
  return {
    letters,
    family,
    solution,
    degree: found,
    fingerprint: found === 2 ? quadraticFingerprint(form) : shapeFingerprint(statement, letters),
    robust: found !== 2 || isRobust(form),
  };
}

function solve(relations, family, letters) {
  if (family === "system") return { solution: stage(() => solveSystem(relations, letters)) };
  if (family !== "polynomial" && family !== "rational") {
    return { solution: new Undecidable(`this verifier does not solve the family ${family}`) };
  }
  // A fingerprint may not depend on steps. With constant divisors, the text's length bounds them.
  const steps = family === "polynomial" ? Infinity : undefined;
  const form = stage(() => normalForm(relations[0]), steps);
  if (form instanceof Undecidable) return { solution: form };
  return { form, solution: stage(() => solveEquation(relations[0], form, letters[0])) };
}

/** Whether a divisor can be shown to be zero everywhere. */
function vanishes(divisor) {
  const letters = lettersOf([divisor]);
  if (!isPlain([divisor])) return letters.length === 0 && isConstantZero(divisor);
  const test = () =>
    letters.length > 1 ? isZero(rowOf(divisor, letters)) : fractionOf(divisor)[0].length === 0;
  return attempt(test) === true;
}

function isConstantZero(divisor) {
  try {
    return valueOf(divisor).sign === 0;
  } catch (error) {
    // In a statement, an even root of a negative number is undefined, but not malformed.
    if (error instanceof Malformed) return false;
    throw error;
  }
}
