// The grammar of section 1. Every node of a tree has a `kind`, and its children in `parts`:
//
//   number {text}    letter {text}    sum {negative: a flag for each part}    product
//   quotient         power {exponent}    root {index}    bars
//
// Brackets leave no node of their own: a sum is a part of another node only if it was in brackets.

import { MAX_DIGITS, Malformed } from "./refusals.js";

const MAX_CHARACTERS = 2000;
const MAX_DEPTH = 50;
const TOKEN = /(?:0|[1-9][0-9]*)(?:\.[0-9]+)?|[A-Za-z]+|<=|>=|[^ ]/gu;

export const isLetter = (text) => /^[A-Za-z]$/.test(text);
const isNumber = (token) => /^[0-9]/.test(token);

/** {joint: "and" or "or", relations: [{sides, signs}]} */
export function parseStatement(text) {
  const parser = new Parser(text);
  const relations = [parser.relation()];
  const joint = [";", "and", "or"].find((word) => word === parser.next);
  while (joint && parser.accept(joint)) relations.push(parser.relation());
  parser.finish();
  return { joint: joint === "or" ? "or" : "and", relations };
}

/** {sums, opening, closing}. A lone sum has no brackets, and an infinite end is null. */
export function parseAnswer(text) {
  const parser = new Parser(text);
  const answer = parser.opensList() ? parser.list() : { sums: [parser.sum()] };
  parser.finish();
  return answer;
}

class Parser {
  constructor(text) {
    if (text.length > MAX_CHARACTERS) throw new Malformed("it has more than 2,000 characters");
    this.tokens = text.match(TOKEN) ?? [];
    this.position = 0;
    this.closers = [];
    if (this.tokens.some((t) => isNumber(t) && t.replace(".", "").length > MAX_DIGITS)) {
      throw new Malformed("a number has more than 1,000 digits");
    }
  }

  get next() {
    return this.tokens[this.position] ?? "";
  }

  take() {
    return this.tokens[this.position++];
  }

  accept(...tokens) {
    return tokens.includes(this.next) ? this.take() : undefined;
  }

  expect(...tokens) {
    return this.accept(...tokens) ?? this.fail(tokens.map((t) => `"${t}"`).join(" or "));
  }

  fail(wanted) {
    const found = this.next ? JSON.stringify(this.next.slice(0, 20)) : "the end";
    throw new Malformed(`expected ${wanted}, found ${found}`);
  }

  finish() {
    if (this.next) this.fail("the end");
  }

  relation() {
    const sides = [this.sum()];
    const signs = [this.expect("=", "<", "<=", ">", ">=")];
    sides.push(this.sum());
    const direction = signs[0][0];
    while (direction !== "=" && this.next[0] === direction) {
      signs.push(this.take());
      sides.push(this.sum());
    }
    return { sides, signs };
  }

  /** Whether the first token opens a tuple or an interval. */
  opensList() {
    if (this.next !== "(") return this.next === "[";
    let depth = 0;
    for (const token of this.tokens) {
      if (token === "(") depth++;
      if (token === ")" && --depth === 0) break;
      if (token === "," && depth === 1) return true;
    }
    return false;
  }

  list() {
    const opening = this.take();
    const unbounded = opening === "(" && this.next === "-" && this.tokens[2] === "inf";
    if (unbounded) this.position += 2;
    const sums = [unbounded ? null : this.sum()];
    this.expect(",");
    if (this.accept("inf")) return { opening, sums: [...sums, null], closing: this.expect(")") };
    sums.push(this.sum());
    while (opening === "(" && !unbounded && this.accept(",")) sums.push(this.sum());
    return { opening, sums, closing: sums.length > 2 ? this.expect(")") : this.expect(")", "]") };
  }

  sum() {
    const node = { kind: "sum", parts: [], negative: [] };
    let sign = this.accept("-");
    do {
      node.negative.push(sign === "-");
      node.parts.push(this.term());
    } while ((sign = this.accept("+", "-")));
    return node;
  }

  term() {
    const parts = [this.quotient()];
    while (this.accept("*")) parts.push(this.quotient());
    return product(parts);
  }

  quotient() {
    const run = this.run();
    return this.accept("/") ? { kind: "quotient", parts: [run, this.power()] } : run;
  }

  run() {
    const parts = [this.power()];
    while (!endsRun(parts.at(-1)) && this.continuesRun()) parts.push(this.power());
    return product(parts);
  }

  /** Rules a and d. */
  continuesRun() {
    if (this.next === "|") return this.closers.at(-1) !== "|";
    return isLetter(this.next) || ["(", "sqrt", "root"].includes(this.next);
  }

  power() {
    const base = this.base();
    if (!this.accept("^")) return base;
    if (!/^[1-9][0-9]*$/.test(this.next)) this.fail("a positive whole exponent");
    return { kind: "power", parts: [base], exponent: BigInt(this.take()) };
  }

  base() {
    if (isNumber(this.next)) return { kind: "number", parts: [], text: this.take() };
    if (isLetter(this.next)) return { kind: "letter", parts: [], text: this.take() };
    if (this.accept("(")) return this.enclosed(")");
    if (this.accept("|")) return { kind: "bars", parts: [this.enclosed("|")] };
    const word = this.accept("sqrt", "root") ?? this.fail("a number, a letter or a bracket");
    this.expect("(");
    return {
      kind: "root",
      index: word === "sqrt" ? 2n : this.index(),
      parts: [this.enclosed(")")],
    };
  }

  index() {
    if (!/^([3-9]|1[0-2])$/.test(this.next)) this.fail("an index from 3 to 12");
    const index = BigInt(this.take());
    this.expect(",");
    return index;
  }

  enclosed(closer) {
    if (this.closers.push(closer) > MAX_DEPTH) throw new Malformed("brackets are over 50 deep");
    const sum = this.sum();
    this.expect(this.closers.pop());
    return sum;
  }
}

const product = (parts) => (parts.length === 1 ? parts[0] : { kind: "product", parts });

/** Rules b and c. */
function endsRun(node) {
  if (node.kind !== "power") return node.kind === "bars";
  return ["number", "bars"].includes(node.parts[0].kind);
}
