apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: tutor
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/component: tutor
  policyTypes: [Egress]
  egress:
    - to:
        - podSelector:
            matchLabels:
              app.kubernetes.io/component: generator
        - podSelector:
            matchLabels:
              app.kubernetes.io/component: assembler
        - podSelector:
            matchLabels:
              app.kubernetes.io/component: verifier
      ports:
        - port: 50051
