# TLS on every connection, to a NATS and a PostgreSQL that you run. See docs/operations.md.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: wellposed
resources:
  - ../../base
  - to-nats.yaml
  - to-postgres.yaml
images:
  - {name: wellposed, newName: registry.example.org/wellposed, newTag: 0.1.0}
configMapGenerator:
  - name: bus
    literals:
      - WELLPOSED_NATS_URL=tls://nats.nats.svc:4222
      - WELLPOSED_NATS_REPLICAS=3
patches:
  - path: patches/grpc-tls.yaml
    target: {kind: Deployment, name: generator|assembler|tutor|verifier}
  - path: patches/nats-tls.yaml
    target: {kind: Deployment, name: generator|assembler|tutor|verifier-worker}
  - path: patches/postgres-tls.yaml
    target: {kind: Deployment|Job, name: generator|assembler|tutor|migrate}
  - target: {kind: ScaledObject}
    patch: |
      - op: replace
        path: /spec/triggers/0/metadata/natsServerMonitoringEndpoint
        value: nats-headless.nats.svc:8222
