// Declared answers (section 5). A set has one spelling, so sets are compared by spelling them.

import { valueOf } from "./constant.js";
import { parseAnswer } from "./parser.js";
import { Malformed, Undecidable } from "./refusals.js";
import { compare } from "./surd.js";

const MAX_ANSWERS = 100;

/** The union of the answers, as a verifier would spell it. */
export function declaredSet(texts, severalUnknowns) {
  if (texts.length > MAX_ANSWERS) throw new Malformed("there are more than 100");
  const answers = texts.map((text) => read(parseAnswer(text), severalUnknowns));
  const unread = answers.find((answer) => answer instanceof Undecidable);
  if (unread) throw unread;
  const tuples = answers.filter((a) => a.tuple).map((a) => `(${a.tuple.join(", ")})`);
  return [...merged(answers.filter((a) => !a.tuple)).map(spell), ...new Set(tuples)];
}

// An end is a cut in the line, just below (side -1) or above (side 1) its value. The value null
// is the infinity on that side. A number is the span between its own two cuts.
function read({ sums, opening, closing }, severalUnknowns) {
  const values = sums.map((sum) => sum && valueOf(sum));
  const unread = values.find((value) => value instanceof Undecidable);
  if (unread) return unread;
  const [first, second] = values;
  if (!opening) return { low: { value: first, side: -1 }, high: { value: first, side: 1 } };
  const round = opening === "(" && closing === ")" && !values.includes(null);
  if (round && (severalUnknowns || values.length > 2)) return { tuple: values };
  if (first && second && compare(first, second) >= 0) {
    throw new Malformed("an interval's first end is not below its second");
  }
  return {
    low: { value: first, side: first && opening === "(" ? 1 : -1 },
    high: { value: second, side: second && closing === ")" ? -1 : 1 },
  };
}

function compareCuts(x, y) {
  if (x.value && y.value) return compare(x.value, y.value) || x.side - y.side;
  return (x.value ? 0 : x.side) - (y.value ? 0 : y.side);
}

function merged(spans) {
  const union = [];
  for (const span of spans.sort((x, y) => compareCuts(x.low, y.low))) {
    const last = union.at(-1);
    if (!last || compareCuts(last.high, span.low) < 0) union.push(span);
    else if (compareCuts(last.high, span.high) < 0) last.high = span.high;
  }
  return union;
}

function spell({ low, high }) {
  if (low.value && high.value && compare(low.value, high.value) === 0) return String(low.value);
  const from = low.value ? `${low.side < 0 ? "[" : "("}${low.value}` : "(-inf";
  const to = high.value ? `${high.value}${high.side > 0 ? "]" : ")"}` : "inf)";
  return `${from}, ${to}`;
}
