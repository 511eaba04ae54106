// A polynomial is an array of BigInt by rising degree, with no zero at its end. Zero is [].

import { abs, gcd, weight } from "./integers.js";
import { spend } from "./refusals.js";

export const degree = (p) => p.length - 1;
export const scaled = (p, k) => trimmed(p.map((c) => c * k));
export const content = (p) => p.reduce(gcd, 0n);
export const derivative = (p) => p.slice(1).map((c, i) => c * BigInt(i + 1));
export const discriminant = ([c, b, a]) => b * b - 4n * a * c;

export function trimmed(p) {
  let length = p.length;
  while (length > 0 && p[length - 1] === 0n) length--;
  return p.slice(0, length);
}

export function add(p, q) {
  if (p.length < q.length) return add(q, p);
  return trimmed(p.map((c, i) => c + (q[i] ?? 0n)));
}

export function multiply(p, q) {
  if (p.length === 0 || q.length === 0) return [];
  spend(p.length * q.length * weight(p.at(-1)) * weight(q.at(-1)));
  const product = Array(p.length + q.length - 1).fill(0n);
  p.forEach((a, i) => q.forEach((b, j) => (product[i + j] += a * b)));
  return product;
}

/** Divided by its content, which keeps its signs. */
export function primitive(p) {
  const common = content(p);
  return p.map((c) => c / common);
}

/** Primitive, with a positive leading coefficient. */
export const normalised = (p) => primitive(p.at(-1) < 0n ? scaled(p, -1n) : p);

/** A positive multiple of the remainder of p by q. */
export function remainder(p, q) {
  if (q.at(-1) < 0n) q = scaled(q, -1n);
  while (p.length >= q.length) {
    const term = [...Array(p.length - q.length).fill(0n), -p.at(-1)];
    p = add(multiply(p, [q.at(-1)]), multiply(q, term));
  }
  return primitive(p);
}

/** p/q, which must have whole coefficients. */
export function divide(p, q) {
  const [rest, quotient] = [[...p], []];
  for (let i = p.length - q.length; i >= 0; i--) {
    quotient[i] = rest[i + degree(q)] / q.at(-1);
    q.forEach((c, j) => (rest[i + j] -= c * quotient[i]));
  }
  return quotient;
}

/** Normalised. */
export function commonFactor(p, q) {
  while (q.length > 1) [p, q] = [q, remainder(p, q)];
  return q.length === 1 ? [1n] : normalised(p);
}

/** As section 9 writes a normal form, whose leading coefficient is positive. */
export function spell(p, letter) {
  const terms = p.map((c, k) => {
    if (c === 0n) return "";
    const joint = k === degree(p) ? "" : c < 0n ? " - " : " + ";
    const coefficient = abs(c) === 1n && k > 0 ? "" : abs(c);
    return `${joint}${coefficient}${k > 0 ? letter : ""}${k > 1 ? `^${k}` : ""}`;
  });
  return terms.reverse().join("") || "0";
}
