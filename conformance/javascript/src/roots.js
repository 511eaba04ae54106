// The real roots of a polynomial, if all of them are rational or quadratic surds.
//
// If a is the leading coefficient, then a*x is whole for a rational root x, and for two conjugate
// surds the sum and the product of a*x are whole. So roots that are located closely enough give
// their factors by rounding. Exact division confirms each factor, and Sturm's count confirms that
// no root is left over.

import { abs, nearest, sign, splitSquare, weight } from "./integers.js";
import * as poly from "./polynomial.js";
import { Undecidable, checkDigits, spend } from "./refusals.js";
import { Surd, sortedSet } from "./surd.js";

/** In increasing order, without repeats. The polynomial is not zero. */
export function realRoots(polynomial) {
  if (poly.degree(polynomial) <= 2) return sortedSet(byFormula(poly.normalised(polynomial)));
  const repeated = poly.commonFactor(polynomial, poly.derivative(polynomial));
  const p = poly.normalised(poly.divide(polynomial, repeated));
  const a = p.at(-1);
  const bound = p.reduce((sum, c) => sum + abs(c), 0n);
  const unit = 8n * bound;
  // Each is within 1 of unit*a*x, and |a*x| < bound.
  const places = locate(p, bound * unit, a * unit);
  const factors = places.flatMap((y, i) => [
    [-nearest(y, unit), a],
    ...places
      .slice(0, i)
      .map((z) => [nearest(y * z, unit * unit), -a * nearest(y + z, unit), a * a]),
  ]);
  const confirmed = factors.map(poly.primitive).filter((f) => poly.remainder(p, f).length === 0);
  const roots = sortedSet(confirmed.flatMap(byFormula));
  if (roots.length < places.length) {
    throw new Undecidable("a root is neither rational nor a quadratic surd");
  }
  return roots;
}

function byFormula(p) {
  if (poly.degree(p) === 0) return [];
  if (poly.degree(p) === 1) return [new Surd(-p[0], p[1])];
  const [, b, a] = p;
  const discriminant = poly.discriminant(p);
  if (discriminant < 0n) return [];
  if (discriminant === 0n) return [new Surd(-b, 2n * a)];
  checkDigits(discriminant);
  const [k, d] = splitSquare(discriminant);
  return [new Surd(-b, 2n * a, -k, d), new Surd(-b, 2n * a, k, d)];
}

/** For each real root x of a square-free p, the ceiling of x*scale, which is within `reach`. */
function locate(p, reach, scale) {
  const chain = [p, poly.derivative(p)];
  while (chain.at(-1).length > 1) {
    chain.push(poly.scaled(poly.remainder(chain.at(-2), chain.at(-1)), -1n));
  }
  const stretched = chain.map((q) => q.map((c, k) => c * scale ** BigInt(poly.degree(q) - k)));
  const steps = p.length ** 2 * weight(reach) ** 2;
  const probe = (at) => {
    spend(steps);
    const values = stretched.map((q) => q.reduceRight((sum, c) => sum * at + c, 0n));
    const signs = values.map(sign).filter((s) => s !== 0);
    return { at, changes: signs.filter((s, i) => s === -signs[i - 1]).length };
  };

  const places = [];
  const spans = [[probe(-reach), probe(reach)]];
  while (spans.length > 0) {
    const [low, high] = spans.pop();
    const count = low.changes - high.changes;
    if (count > 0 && high.at - low.at > 1n) {
      const middle = probe((low.at + high.at) / 2n);
      spans.push([low, middle], [middle, high]);
    } else {
      places.push(...Array(count).fill(high.at));
    }
  }
  return places;
}
