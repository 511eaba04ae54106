# An idle worker uses no CPU to scale on, so one must always be there.
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: verifier-worker
  namespace: wellposed
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: verifier-worker}
  minReplicas: 1
  maxReplicas: 16
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: 70}
