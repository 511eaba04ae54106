# Verifiers that drain the queue. Nobody calls them, so they hold no key to tokens.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: verifier-worker
  labels:
    app.kubernetes.io/component: verifier-worker
spec:
  # No `replicas`: the autoscaler owns it, and applying again must not reset it.
  selector:
    matchLabels:
      app.kubernetes.io/component: verifier-worker
  template:
    metadata:
      labels:
        app.kubernetes.io/component: verifier-worker
    spec:
      containers:
        - name: wellposed
          image: wellposed
          command: [wellposed, serve, verifier]
          envFrom:
            - configMapRef: {name: settings}
            - configMapRef: {name: bus}
          env:
            - {name: WELLPOSED_LISTEN, value: "127.0.0.1:50051"}
            - {name: WELLPOSED_NATS_USER, value: verifier}
            - name: WELLPOSED_NATS_PASSWORD
              valueFrom:
                secretKeyRef: {name: wellposed, key: nats-verifier-password}
          resources:
            requests: {cpu: "1", memory: 192Mi}
            limits: {memory: 512Mi}
