apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: verifier
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/component: verifier
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector:
            matchLabels:
              app.kubernetes.io/component: assembler
        - podSelector:
            matchLabels:
              app.kubernetes.io/component: generator
        - podSelector:
            matchLabels:
              app.kubernetes.io/component: tutor
      ports:
        - port: 50051
