# Never zero: a call cannot wait for a pod to start.
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: verifier
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: verifier}
  minReplicas: 2
  maxReplicas: 8
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: 70}
