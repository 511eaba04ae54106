// Arithmetic on BigInt. Whatever can take long spends steps.

import { Undecidable, spend } from "./refusals.js";

const WORD = 1n << 64n;
const LAST_TRIAL_DIVISOR = 200_000n;

export const abs = (n) => (n < 0n ? -n : n);
export const sign = (n) => (n < 0n ? -1 : n > 0n ? 1 : 0);

/** The steps for one pass over a number of this size. */
export const weight = (n) => (abs(n) < WORD ? 1 : 2 + (n.toString(16).length >> 6));

export function gcd(a, b) {
  [a, b] = [abs(a), abs(b)];
  const steps = weight(a < b ? a : b);
  while (b !== 0n) {
    spend(steps);
    [a, b] = [b, a % b];
  }
  return a;
}

/** The whole number nearest to n/d, for a positive d. */
export const nearest = (n, d) => (n < 0n ? -nearest(-n, d) : (2n * n + d) / (2n * d));

function floorSqrt(n) {
  let root = 1n << BigInt(2 * n.toString(16).length);
  const steps = weight(n) ** 2;
  for (;;) {
    spend(steps);
    const next = (root + n / root) / 2n;
    if (next >= root) return root;
    root = next;
  }
}

/** [k, d] with n = k^2 * d and d square-free, for a positive n. */
export function splitSquare(n) {
  let [k, d, rest] = [1n, 1n, n];
  let root = floorSqrt(rest);
  const steps = weight(n);
  // Once p^3 passes it, the rest has two prime factors at most: it is a square or square-free.
  for (let p = 2n; root * root !== rest && p * p * p <= rest; p += p === 2n ? 1n : 2n) {
    spend(steps);
    if (p > LAST_TRIAL_DIVISOR) throw new Undecidable("a number under a root is too large");
    if (rest % p !== 0n) continue;
    for (; rest % (p * p) === 0n; rest /= p * p) k *= p;
    if (rest % p === 0n) [d, rest] = [d * p, rest / p];
    root = floorSqrt(rest);
  }
  return root * root === rest ? [k * root, d] : [k, d * rest];
}

/** base^exponent by squaring. `times` checks each product, so a huge power stops early. */
export function power(base, exponent, times) {
  let result = base;
  for (const bit of exponent.toString(2).slice(1)) {
    result = times(result, result);
    if (bit === "1") result = times(result, base);
  }
  return result;
}
