apiVersion: apps/v1
kind: Deployment
metadata:
  name: assembler
  labels:
    app.kubernetes.io/component: assembler
spec:
  replicas: 2
  selector:
    matchLabels:
      app.kubernetes.io/component: assembler
  template:
    metadata:
      labels:
        app.kubernetes.io/component: assembler
    spec:
      containers:
        - name: wellposed
          image: wellposed
          command: [wellposed, serve, assembler]
          envFrom:
            - configMapRef: {name: settings}
            - configMapRef: {name: bus}
          env:
            - {name: WELLPOSED_VERIFIER_ADDRESS, value: "verifier:50051"}
            - name: WELLPOSED_DATABASE_URL
              valueFrom:
                secretKeyRef: {name: wellposed, key: database-url}
            - {name: WELLPOSED_NATS_USER, value: assembler}
            - name: WELLPOSED_NATS_PASSWORD
              valueFrom:
                secretKeyRef: {name: wellposed, key: nats-assembler-password}
          resources:
            requests: {cpu: 500m, memory: 256Mi}
            limits: {memory: 1Gi}
