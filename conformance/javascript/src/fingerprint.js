// Fingerprints (section 7) and robustness (section 8).

import { createHash } from "node:crypto";
import { sign } from "./integers.js";
import { discriminant } from "./polynomial.js";

export const quadraticFingerprint = ([c, b, a]) => `${a},${b},${c}`;

export function isRobust(quadratic) {
  const changed = (k, by) => quadratic.map((c, i) => (i === k ? c + by : c));
  return [0, 1, 2]
    .flatMap((k) => [changed(k, 1n), changed(k, -1n)])
    .every((p) => p[2] === 0n || sign(discriminant(p)) === sign(discriminant(quadratic)));
}

export function shapeFingerprint(statement, letters) {
  return `s:${createHash("sha256").update(shape(statement, letters)).digest("hex").slice(0, 32)}`;
}

const group = (name, list) => (list.length === 1 ? list[0] : `${name}(${list.sort().join(",")})`);

function shape({ joint, relations }, letters) {
  const text = (node) => group("*", factors(node));
  const signedFactors = (sum, i) => [...(sum.negative[i] ? ["-"] : []), ...factors(sum.parts[i])];
  const terms = (sum) =>
    sum.parts.flatMap((term, i) =>
      term.kind === "sum" && !sum.negative[i] ? terms(term) : [group("*", signedFactors(sum, i))],
    );

  function factors(node) {
    const [a, b] = node.parts;
    switch (node.kind) {
      case "number":
        return [node.text.includes(".") ? node.text.replace(/\.?0*$/, "") : node.text];
      case "letter":
        return [`u${letters.indexOf(node.text) + 1}`];
      case "product":
        return node.parts.flatMap(factors);
      case "quotient":
        return [...factors(a), `/(${text(b)})`];
      case "power":
        return [`^(${text(a)},${node.exponent})`];
      case "root":
        return [node.index === 2n ? `sqrt(${text(a)})` : `root(${node.index},${text(a)})`];
      case "bars":
        return [`abs(${text(a)})`];
      case "sum":
        return b ? [group("+", terms(node))] : signedFactors(node, 0);
    }
  }

  const links = ({ sides, signs }) =>
    signs.map((relation, i) => {
      const pair = [text(sides[i]), text(sides[i + 1])];
      if (relation === "=") return group("=", pair);
      if (relation.startsWith(">")) pair.reverse();
      return `${relation.replace(">", "<")}(${pair.join(",")})`;
    });

  if (joint === "and") return group("and", relations.flatMap(links));
  return group(
    "or",
    relations.map((relation) => group("and", links(relation))),
  );
}
