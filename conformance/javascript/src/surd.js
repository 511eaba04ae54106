// The numbers that section 5 spells: rationals and quadratic surds.

import { abs, gcd, sign, splitSquare } from "./integers.js";
import { Undecidable, checkDigits } from "./refusals.js";

/** (a + b*sqrt(d))/c in lowest terms, with c positive and d square-free. A rational has d = 1. */
export class Surd {
  constructor(a, c = 1n, b = 0n, d = 1n) {
    if (d === 1n || b === 0n) [a, b, d] = [a + b, 0n, 1n];
    const common = gcd(gcd(a, b), c) * BigInt(sign(c));
    this.a = a / common;
    this.b = b / common;
    this.c = c / common;
    this.d = d;
    checkDigits(this.a, this.b, this.c, d);
  }

  get isRational() {
    return this.b === 0n;
  }

  get sign() {
    return signOf(this.a, this.b, this.d);
  }

  negated() {
    return new Surd(-this.a, this.c, -this.b, this.d);
  }

  plus(other) {
    const [x, y] = [this, other];
    return new Surd(x.a * y.c + y.a * x.c, x.c * y.c, x.b * y.c + y.b * x.c, sharedRoot(x, y));
  }

  times(other) {
    const [x, y] = [this, other];
    if (x.a === 0n && y.a === 0n) {
      const common = gcd(x.d, y.d);
      return new Surd(0n, x.c * y.c, x.b * y.b * common, (x.d / common) * (y.d / common));
    }
    const d = sharedRoot(x, y);
    return new Surd(x.a * y.a + x.b * y.b * d, x.c * y.c, x.a * y.b + x.b * y.a, d);
  }

  /** Of a number that is not zero. */
  inverse() {
    const { a, b, c, d } = this;
    return new Surd(a * c, a * a - b * b * d, -b * c, d);
  }

  /** Of a number that is not negative. */
  sqrt() {
    if (!this.isRational) throw new Undecidable("it takes the root of an irrational number");
    if (this.a === 0n) return this;
    const [[k, d], [m, e]] = [splitSquare(this.a), splitSquare(this.c)];
    return new Surd(0n, m * e, k, d * e);
  }

  toString() {
    const { a, b, c, d } = this;
    const [p, q] = lowestTerms(a, c);
    if (b === 0n) return `${p}${over(q)}`;
    const [s, t] = lowestTerms(abs(b), c);
    const rational = a === 0n ? "" : `${p}${over(q)}`;
    const joint = b < 0n ? "-" : rational && "+";
    return `${rational}${joint}${s === 1n ? "" : `${s}*`}sqrt(${d})${over(t)}`;
  }
}

export const ZERO = new Surd(0n);
export const ONE = new Surd(1n);

/** The sign of x - y, even if their roots differ. */
export function compare(x, y) {
  // x - y has the sign of u - v, where u = a + b*sqrt(x.d) and v = e*sqrt(y.d).
  const [a, b, e] = [x.a * y.c - y.a * x.c, x.b * y.c, y.b * x.c];
  const [u, v] = [signOf(a, b, x.d), sign(e)];
  if (u !== v) return u > v ? 1 : -1;
  return u * signOf(a * a + b * b * x.d - e * e * y.d, 2n * a * b, x.d);
}

/** In increasing order, without repeats. */
export function sortedSet(values) {
  return [...values].sort(compare).filter((x, i, all) => i === 0 || compare(all[i - 1], x) !== 0);
}

/** The sign of a + b*sqrt(d). */
function signOf(a, b, d) {
  return sign(a * abs(a) + b * abs(b) * d);
}

function sharedRoot(x, y) {
  if (x.isRational) return y.d;
  if (y.isRational || x.d === y.d) return x.d;
  throw new Undecidable("it mixes different square roots");
}

function lowestTerms(n, d) {
  const common = gcd(n, d);
  return [n / common, d / common];
}

const over = (denominator) => (denominator === 1n ? "" : `/${denominator}`);
