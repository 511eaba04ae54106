apiVersion: apps/v1
kind: Deployment
metadata:
  name: tutor
  labels:
    app.kubernetes.io/component: tutor
spec:
  replicas: 2
  selector:
    matchLabels:
      app.kubernetes.io/component: tutor
  template:
    metadata:
      labels:
        app.kubernetes.io/component: tutor
    spec:
      containers:
        - name: wellposed
          image: wellposed
          command: [wellposed, serve, tutor]
          envFrom:
            - configMapRef: {name: settings}
            - configMapRef: {name: bus}
          env:
            - {name: WELLPOSED_GENERATOR_ADDRESS, value: "generator:50051"}
            - {name: WELLPOSED_ASSEMBLER_ADDRESS, value: "assembler:50051"}
            - {name: WELLPOSED_VERIFIER_ADDRESS, value: "verifier:50051"}
            - name: WELLPOSED_DATABASE_URL
              valueFrom:
                secretKeyRef: {name: wellposed, key: database-url}
            - {name: WELLPOSED_NATS_USER, value: tutor}
            - name: WELLPOSED_NATS_PASSWORD
              valueFrom:
                secretKeyRef: {name: wellposed, key: nats-tutor-password}
          resources:
            requests: {cpu: 500m, memory: 256Mi}
            limits: {memory: 1Gi}
