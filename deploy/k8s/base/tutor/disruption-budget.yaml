apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: tutor
spec:
  maxUnavailable: 1
  # While the database or the bus is down no pod is ready, and that must not block a node's drain.
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      app.kubernetes.io/component: tutor
