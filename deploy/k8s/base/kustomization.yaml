# Not for applying by itself: an overlay says where NATS and PostgreSQL are.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: wellposed
labels:
  - pairs:
      app.kubernetes.io/name: wellposed
    includeTemplates: true
resources:
  - namespace.yaml
  - assembler/deployment.yaml
  - assembler/disruption-budget.yaml
  - assembler/network-policy.yaml
  - assembler/service.yaml
  - generator/deployment.yaml
  - generator/disruption-budget.yaml
  - generator/network-policy.yaml
  - generator/service.yaml
  - migrate/job.yaml
  - network/default-deny.yaml
  - network/from-clients.yaml
  - network/from-monitoring.yaml
  - network/to-dns.yaml
  - tutor/deployment.yaml
  - tutor/disruption-budget.yaml
  - tutor/network-policy.yaml
  - tutor/service.yaml
  - verifier/autoscaler.yaml
  - verifier/deployment.yaml
  - verifier/disruption-budget.yaml
  - verifier/network-policy.yaml
  - verifier/service.yaml
  - verifier-worker/autoscaler.yaml
  - verifier-worker/deployment.yaml
  - verifier-worker/disruption-budget.yaml
# Generated, so that a changed setting gets a new name and restarts the pods that read it.
configMapGenerator:
  - name: settings
    literals:
      - WELLPOSED_LOG_LEVEL=info
patches:
  - path: patches/every-pod.yaml
    target: {kind: Deployment|Job}
  - path: patches/every-server.yaml
    target: {kind: Deployment}
  - path: patches/every-api.yaml
    target: {kind: Deployment, name: generator|assembler|tutor|verifier}
