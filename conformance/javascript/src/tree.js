// What can be read from a parsed text as it is written, including its family (section 3).

/** The nodes of these kinds at any depth, inner ones first. */
export function find(trees, ...kinds) {
  const found = [];
  const visit = (node) => {
    node.parts.forEach(visit);
    if (kinds.includes(node.kind)) found.push(node);
  };
  trees.forEach(visit);
  return found;
}

export const sidesOf = (statement) => statement.relations.flatMap((relation) => relation.sides);
export const lettersOf = (trees) => [...new Set(find(trees, "letter").map((n) => n.text))].sort();
export const divisorsOf = (trees) => find(trees, "quotient").map((node) => node.parts[1]);
export const isPlain = (trees) => find(trees, "root", "bars").length === 0;

/** Left minus right of an equation. */
export const difference = ({ sides }) => ({ kind: "sum", parts: sides, negative: [false, true] });

/** A number node as [numerator, denominator]. */
export function ratioOf({ text }) {
  const [whole, places = ""] = text.split(".");
  return [BigInt(whole + places), 10n ** BigInt(places.length)];
}

/** "none" if no family fits. Linear and quadratic are kinds of "polynomial". */
export function familyOf(statement) {
  const { joint, relations } = statement;
  const sides = sidesOf(statement);
  const equations = relations.filter((relation) => relation.signs[0] === "=").length;
  if (lettersOf(sides).length > 1) {
    return joint === "and" && equations > 1 && equations === relations.length ? "system" : "none";
  }
  if (equations === 0) return "inequality";
  if (relations.length > 1) return "none";
  if (lettersOf(find(sides, "root")).length > 0) return "radical";
  if (lettersOf(find(sides, "bars")).length > 0) return "absolute";
  return lettersOf(divisorsOf(sides)).length > 0 ? "rational" : "polynomial";
}
