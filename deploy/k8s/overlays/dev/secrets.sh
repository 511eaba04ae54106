#!/bin/sh
# Prints new random values for the Secret `wellposed`, as `kubectl --from-env-file` reads them.
set -eu

# A letter comes first, since NATS reads a value that starts with a digit as a number.
random() { printf 'w%s' "$(od -An -N24 -tx1 /dev/urandom | tr -d ' \n')"; }

postgres=$(random)
echo "postgres-password=$postgres"
echo "database-url=postgresql://wellposed:$postgres@postgres:5432/wellposed"
echo "jwt-secret=$(random)"
for user in generator assembler tutor verifier subscriber; do
  echo "nats-$user-password=$(random)"
done
