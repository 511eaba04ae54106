# Everything in one namespace, small enough for a laptop, and without TLS.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: wellposed
resources:
  - ../../base
  - ../../../nats
  - nats/network-policy.yaml
  - nats/service.yaml
  - nats/stateful-set.yaml
  - nats/to-nats.yaml
  - postgres/network-policy.yaml
  - postgres/service.yaml
  - postgres/stateful-set.yaml
  - postgres/to-postgres.yaml
images:
  - {name: wellposed, newTag: dev}
replicas:
  - {name: generator, count: 1}
  - {name: assembler, count: 1}
  - {name: tutor, count: 1}
configMapGenerator:
  - name: bus
    literals:
      - WELLPOSED_NATS_URL=nats://nats:4222
  - name: nats
    files:
      - nats/nats.conf
patches:
  - target: {kind: Deployment}
    patch: |
      - {op: replace, path: /spec/template/spec/containers/0/resources/requests/cpu, value: 100m}
  - target: {kind: HorizontalPodAutoscaler, name: verifier}
    patch: |
      - {op: replace, path: /spec/minReplicas, value: 1}
      - {op: replace, path: /spec/maxReplicas, value: 2}
  - target: {kind: ScaledObject}
    patch: |
      - {op: replace, path: /spec/maxReplicaCount, value: 2}
