apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: verifier-worker
spec:
  scaleTargetRef:
    name: verifier-worker
  minReplicaCount: 0
  maxReplicaCount: 16
  # The first job after a quiet time waits up to this long, and then for a pod to start.
  pollingInterval: 5
  cooldownPeriod: 300
  # Jobs should go on when the backlog cannot be read.
  fallback: {failureThreshold: 3, replicas: 2}
  triggers:
    - type: nats-jetstream
      metadata:
        # KEDA runs in another namespace, so the name must say which.
        natsServerMonitoringEndpoint: nats.wellposed.svc:8222
        account: $G
        stream: WELLPOSED_PROPOSED
        consumer: verifiers
        # A job queues at most 32 batches, so each large job asks for four workers.
        lagThreshold: "8"
