# Verifiers that answer calls. They are not given the bus, so no backlog can slow a call.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: verifier
  labels:
    app.kubernetes.io/component: verifier
spec:
  # No `replicas`: the autoscaler owns it, and applying again must not reset it.
  selector:
    matchLabels:
      app.kubernetes.io/component: verifier
  template:
    metadata:
      labels:
        app.kubernetes.io/component: verifier
    spec:
      containers:
        - name: wellposed
          image: wellposed
          command: [wellposed, serve, verifier]
          envFrom:
            - configMapRef: {name: settings}
          resources:
            requests: {cpu: 500m, memory: 192Mi}
            # Room for the eight SymPy workers that grading may start.
            limits: {memory: 1Gi}
