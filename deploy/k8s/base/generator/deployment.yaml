apiVersion: apps/v1
kind: Deployment
metadata:
  name: generator
  labels:
    app.kubernetes.io/component: generator
spec:
  replicas: 2
  selector:
    matchLabels:
      app.kubernetes.io/component: generator
  template:
    metadata:
      labels:
        app.kubernetes.io/component: generator
    spec:
      containers:
        - name: wellposed
          image: wellposed
          command: [wellposed, serve, generator]
          envFrom:
            - configMapRef: {name: settings}
            - configMapRef: {name: bus}
          env:
            - {name: WELLPOSED_ASSEMBLER_ADDRESS, value: "assembler:50051"}
            - {name: WELLPOSED_VERIFIER_ADDRESS, value: "verifier:50051"}
            - name: WELLPOSED_DATABASE_URL
              valueFrom:
                secretKeyRef: {name: wellposed, key: database-url}
            - {name: WELLPOSED_NATS_USER, value: generator}
            - name: WELLPOSED_NATS_PASSWORD
              valueFrom:
                secretKeyRef: {name: wellposed, key: nats-generator-password}
          resources:
            requests: {cpu: 500m, memory: 256Mi}
            limits: {memory: 1Gi}
