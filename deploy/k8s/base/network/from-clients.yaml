# By the namespace's label, since whoever can start a pod can give it any label.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: from-clients
spec:
  podSelector:
    matchExpressions:
      - key: app.kubernetes.io/component
        operator: In
        values: [generator, assembler, tutor, verifier]
  policyTypes: [Ingress]
  ingress:
    - from:
        - namespaceSelector:
            matchLabels:
              wellposed/client: "true"
      ports:
        - port: 50051
