// Checks a paper.json with Node alone. Status: 0 all items hold, 1 some do not, 2 bad input.

import { readFileSync } from "node:fs";
import { FAMILIES, judge } from "./src/judge.js";
import { BadPaper, CERTIFICATE, readItems } from "./src/paper.js";

/** As JSON, in the order of its fields and without the empty ones. */
function written(certificate) {
  const spell = (v) => (Array.isArray(v) ? `[${v.map(spell).join(", ")}]` : JSON.stringify(v));
  const filled = Object.keys(CERTIFICATE).filter((name) => certificate[name]?.length > 0);
  return `{${filled.map((name) => `"${name}": ${spell(certificate[name])}`).join(", ")}}`;
}

/** The first thing that keeps an item from passing, if any. */
function failureOf(item) {
  if (!FAMILIES.includes(item.family)) {
    return `not-checked: this verifier does not support the family ${item.family}`;
  }
  const { verdict, detail, fingerprint, robust, certificate } = judge(item);
  if (verdict !== "well-posed") return `${verdict}: ${detail}`;
  if (item.fingerprint && item.fingerprint !== fingerprint) {
    return `fingerprint-mismatch: the statement's fingerprint is ${fingerprint}`;
  }
  if (item.certificate && written(item.certificate) !== written(certificate)) {
    return `certificate-mismatch: the verifier's certificate is ${written(certificate)}`;
  }
  if (item.robust === !robust) {
    return `robustness-mismatch: the statement is ${robust ? "robust" : "fragile"}`;
  }
  return undefined;
}

function main(paths) {
  if (paths.length !== 1) {
    console.error("usage: node check-paper.js PAPER.json");
    return 2;
  }
  let items;
  try {
    items = readItems(readFileSync(paths[0]));
  } catch (error) {
    if (!(error instanceof BadPaper || error.code)) throw error;
    console.error(`error: ${paths[0]}: ${error.message}`);
    return 2;
  }
  const failures = items.map(failureOf);
  failures.forEach((failure, i) => failure && console.log(`item ${i + 1}: ${failure}`));
  if (failures.some(Boolean)) return 1;
  console.log(items.length === 1 ? "The item holds." : `All ${items.length} items hold.`);
  return 0;
}

process.exitCode = main(process.argv.slice(2));
