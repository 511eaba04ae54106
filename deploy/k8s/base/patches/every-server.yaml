# Probes, metrics and rollouts, which are the same for every Deployment.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: any
spec:
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 25%}
  template:
    metadata:
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "9090"
    spec:
      # Longer than the drain and the 20 s that work in hand may take after it.
      terminationGracePeriodSeconds: 35
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: wellposed
          matchLabelKeys: [app.kubernetes.io/component, pod-template-hash]
      containers:
        - name: wellposed
          env:
            # The kubelet's gRPC probes cannot speak TLS, so health has a port of its own.
            - {name: WELLPOSED_HEALTH_LISTEN, value: "0.0.0.0:50052"}
            - {name: WELLPOSED_METRICS_LISTEN, value: "0.0.0.0:9090"}
          ports:
            - {name: health, containerPort: 50052}
            - {name: metrics, containerPort: 9090}
          startupProbe:
            grpc: {port: 50052, service: liveness}
            periodSeconds: 1
            failureThreshold: 60
          livenessProbe:
            grpc: {port: 50052, service: liveness}
            periodSeconds: 10
            timeoutSeconds: 5
            failureThreshold: 6
          readinessProbe:
            grpc: {port: 50052, service: readiness}
            periodSeconds: 5
            timeoutSeconds: 3
