# What a pod needs if others call it.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: any
spec:
  # gRPC clients look a name up at most every 30 s. A faster rollout could replace every pod that
  # one of them knows.
  minReadySeconds: 30
  template:
    spec:
      containers:
        - name: wellposed
          env:
            - {name: WELLPOSED_LISTEN, value: "0.0.0.0:50051"}
            # Calls still arrive for a moment after a pod has left its Service.
            - {name: WELLPOSED_DRAIN_SECONDS, value: "5"}
            - name: WELLPOSED_JWT_SECRET
              valueFrom:
                secretKeyRef: {name: wellposed, key: jwt-secret}
          ports:
            - {name: grpc, containerPort: 50051}
