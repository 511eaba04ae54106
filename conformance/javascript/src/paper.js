// Reads the items of a wellposed.paper/1 file, as docs/commands.md describes it.

const FORMAT = "wellposed.paper/1";
const MAX_ITEMS = 1000;
const FAMILIES = "linear system quadratic polynomial rational radical absolute inequality".split(
  " ",
);
const VERDICTS = `well-posed malformed not-linear not-quadratic wrong-family undecidable identity
  infinitely-many extraneous-root no-real-roots no-solution double-root irrational-roots
  answer-mismatch`.split(/\s+/);

export class BadPaper extends Error {}

const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);
const TEXT = ["text", (value) => typeof value === "string"];
const TEXTS = ["a list of texts", (value) => Array.isArray(value) && value.every(TEXT[1])];

const REQUIRED = ["statement", "unknowns", "answers", "family"];
const ITEM = {
  statement: TEXT,
  unknowns: TEXTS,
  answers: TEXTS,
  family: ["a family", (value) => FAMILIES.includes(value)],
  allow: ["a list of verdicts", (v) => Array.isArray(v) && v.every((x) => VERDICTS.includes(x))],
  fingerprint: TEXT,
  robust: ["true or false", (value) => typeof value === "boolean"],
  certificate: ["an object", isObject],
};
export const CERTIFICATE = {
  normal_form: TEXT,
  discriminant: TEXT,
  determinant: TEXT,
  excluded_values: TEXTS,
  discarded_candidates: TEXTS,
};

export function readItems(bytes) {
  const paper = parse(decode(bytes));
  if (paper?.format !== FORMAT) throw new BadPaper(`"format" must be "${FORMAT}"`);
  const { items } = paper;
  if (!Array.isArray(items) || items.length === 0 || items.length > MAX_ITEMS) {
    throw new BadPaper('"items" must be a list of 1 to 1,000 items');
  }
  return items.map((item, i) => {
    const place = `item ${i + 1}`;
    if (!isObject(item)) throw new BadPaper(`${place} must be an object`);
    const missing = REQUIRED.find((name) => !(name in item));
    if (missing) throw new BadPaper(`${place} has no "${missing}"`);
    checkFields(item, ITEM, place);
    checkFields(item.certificate ?? {}, CERTIFICATE, place);
    return { allow: [], ...item };
  });
}

function checkFields(object, fields, place) {
  for (const [name, [wanted, fits]] of Object.entries(fields)) {
    if (name in object && !fits(object[name])) {
      throw new BadPaper(`${place}: "${name}" must be ${wanted}`);
    }
  }
}

/** JSON starts with ASCII, so UTF-16 shows by its BOM or else by a zero byte. */
function decode(bytes) {
  const bigEndian = bytes[0] === 0xfe || bytes[0] === 0;
  const utf16 = bigEndian || bytes[0] === 0xff || bytes[1] === 0;
  try {
    const decoder = new TextDecoder(utf16 ? "utf-16le" : "utf-8", { fatal: true });
    return decoder.decode(bigEndian ? Buffer.from(bytes).swap16() : bytes);
  } catch {
    throw new BadPaper("it is not text in UTF-8 or UTF-16");
  }
}

function parse(text) {
  let paper;
  try {
    paper = JSON.parse(text);
  } catch (error) {
    throw new BadPaper(`it is not JSON: ${error.message}`);
  }
  // JSON.parse keeps the last of a repeated key, and another reader might show the first.
  const open = [];
  for (const [token, key, colon] of text.matchAll(/[{}]|("[^"\\]*(?:\\.[^"\\]*)*")(\s*:)?/g)) {
    if (token === "{") open.push(new Set());
    if (token === "}") open.pop();
    if (!colon) continue;
    if (open.at(-1).has(JSON.parse(key))) throw new BadPaper(`${key} stands twice in one object`);
    open.at(-1).add(JSON.parse(key));
  }
  return paper;
}
