apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: generator
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/component: generator
  policyTypes: [Ingress, Egress]
  ingress:
    - from:
        - podSelector:
            matchLabels:
              app.kubernetes.io/component: tutor
      ports:
        - port: 50051
  egress:
    - to:
        - podSelector:
            matchLabels:
              app.kubernetes.io/component: assembler
        - podSelector:
            matchLabels:
              app.kubernetes.io/component: verifier
      ports:
        - port: 50051
