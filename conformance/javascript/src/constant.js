// The value of a tree that holds no letter.

import { power } from "./integers.js";
import { Malformed, Undecidable, attempt } from "./refusals.js";
import { Surd } from "./surd.js";
import { ratioOf } from "./tree.js";

const times = (x, y) => x.times(y);

/** A Surd, or an Undecidable. That is returned, so that it hides no fault in a later part. */
export function valueOf(node) {
  const values = node.parts.map(valueOf);
  if (node.kind === "letter") throw new Malformed("it holds a letter");
  if (node.kind === "quotient" && values[1].sign === 0) throw new Malformed("it divides by zero");
  if (node.kind === "root" && node.index % 2n === 0n && values[0].sign < 0) {
    throw new Malformed("it takes an even root of a negative number");
  }
  return values.find((v) => v instanceof Undecidable) ?? attempt(() => combine(node, values));
}

function combine(node, values) {
  const [x, y] = values;
  switch (node.kind) {
    case "number":
      return new Surd(...ratioOf(node));
    case "sum":
      return values.map((v, i) => (node.negative[i] ? v.negated() : v)).reduce((a, b) => a.plus(b));
    case "product":
      return values.reduce(times);
    case "quotient":
      return x.times(y.inverse());
    case "power":
      return power(x, node.exponent, times);
    case "bars":
      return x.sign < 0 ? x.negated() : x;
    case "root":
      if (node.index > 2n) throw new Undecidable("it takes a root other than a square root");
      return x.sqrt();
  }
}
