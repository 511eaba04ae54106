// VerifierService over gRPC (section 12).

import { createHash, timingSafeEqual } from "node:crypto";
import { readFileSync } from "node:fs";
import { setImmediate as giveWay } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import grpc from "@grpc/grpc-js";
import protoLoader from "@grpc/proto-loader";
import { FAMILIES, SPEC_VERSION, judge } from "./judge.js";

const MAX_ITEMS = 1000;
const ITEMS_A_TURN = 10;

const { name, version } = JSON.parse(readFileSync(new URL("../package.json", import.meta.url)));
const verifier = `${name}/${version}`;

export const definition = protoLoader.loadSync("wellposed/v1/verifier.proto", {
  includeDirs: [fileURLToPath(new URL("../../../protos", import.meta.url))],
  keepCase: true,
  enums: String,
  defaults: true,
})["wellposed.v1.VerifierService"];

// A value that the enum does not define arrives as a number.
const fromEnum = (value) =>
  String(value)
    .replace(/^[A-Z]+_/, "")
    .toLowerCase()
    .replaceAll("_", "-");
const toEnum = (prefix, word) => `${prefix}_${word.toUpperCase().replaceAll("-", "_")}`;

/** The handlers. If there is a token, every call must bring it. */
export function implementation(token) {
  const guarded = (handler) => (call, respond) => {
    if (token && !call.metadata.get("authorization").some((v) => matches(v, `Bearer ${token}`))) {
      respond({ code: grpc.status.UNAUTHENTICATED, details: "the token is missing or wrong" });
    } else {
      handler(call).then((response) => respond(null, response), respond);
    }
  };
  return { Verify: guarded(verify), Describe: guarded(describe) };
}

function matches(given, wanted) {
  const digest = (text) => createHash("sha256").update(text).digest();
  return timingSafeEqual(digest(given), digest(wanted));
}

async function describe() {
  const families = FAMILIES.map((family) => toEnum("FAMILY", family));
  return { verifier, spec_version: SPEC_VERSION, families };
}

async function verify(call) {
  const { items } = call.request;
  if (items.length > MAX_ITEMS) throw tooManyItems(items.length);
  const judgements = [];
  for (const item of items) {
    const judged = judge({
      ...item,
      family: fromEnum(item.family),
      allow: item.allow.map(fromEnum),
    });
    judgements.push({ ...judged, verdict: toEnum("VERDICT", judged.verdict) });
    // A batch of hard items must not hold up other calls, or outlive its caller.
    if (judgements.length % ITEMS_A_TURN === 0) await giveWay();
    if (call.cancelled) break;
  }
  return { judgements, verifier };
}

/** Carries a google.rpc.Status with an ErrorInfo, encoded here since their protos are not ours. */
function tooManyItems(count) {
  const code = grpc.status.INVALID_ARGUMENT;
  const details = `a call takes at most 1,000 items, not ${count}`;
  // Each field is shorter than 128 bytes, so its length takes one.
  const field = (number, bytes) => [(number << 3) | 2, bytes.length, ...Buffer.from(bytes)];
  const info = [...field(1, "TOO_MANY_ITEMS"), ...field(2, "wellposed")];
  const any = [...field(1, "type.googleapis.com/google.rpc.ErrorInfo"), ...field(2, info)];
  const status = [1 << 3, code, ...field(2, details), ...field(3, any)];
  const metadata = new grpc.Metadata();
  metadata.set("grpc-status-details-bin", Buffer.from(status));
  return { code, details, metadata };
}
