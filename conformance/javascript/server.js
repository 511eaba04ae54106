// Serves VerifierService until SIGINT or SIGTERM. Status 2 means that it could not start.

import { readFileSync } from "node:fs";
import { parseArgs, promisify } from "node:util";
import grpc from "@grpc/grpc-js";
import { definition, implementation } from "./src/service.js";

const USAGE = "usage: node server.js [--listen HOST:PORT] [--tls-cert FILE --tls-key FILE]";
const OPTIONS = {
  listen: { type: "string" },
  "tls-cert": { type: "string" },
  "tls-key": { type: "string" },
  help: { type: "boolean" },
};

function credentials(cert, key) {
  if (cert === undefined && key === undefined) return grpc.ServerCredentials.createInsecure();
  if (!cert || !key) throw new Error("--tls-cert and --tls-key must be given together");
  const pair = { cert_chain: readFileSync(cert), private_key: readFileSync(key) };
  return grpc.ServerCredentials.createSsl(null, [pair]);
}

async function main() {
  const { values } = parseArgs({ options: OPTIONS });
  if (values.help) return console.log(USAGE);
  const address = /^(?:(.*):)?([0-9]+)$/.exec(values.listen ?? "50052");
  if (!address) throw new Error(`--listen takes HOST:PORT, not "${values.listen}"`);
  const host = address[1] || "127.0.0.1";
  const token = process.env.VERIFIER_TOKEN;
  // A secret that failed to load must not leave the server open.
  if (token === "") throw new Error("VERIFIER_TOKEN is set, but empty");

  const server = new grpc.Server();
  server.addService(definition, implementation(token));
  const security = credentials(values["tls-cert"], values["tls-key"]);
  const port = await promisify(server.bindAsync).call(server, `${host}:${address[2]}`, security);
  for (const signal of ["SIGINT", "SIGTERM"]) {
    process.once(signal, () => server.tryShutdown(() => process.exit(0)));
  }
  console.log(`listening on ${host}:${port}`);
}

main().catch((error) => {
  console.error(`error: ${error.message}\n${USAGE}`);
  process.exit(2);
});
