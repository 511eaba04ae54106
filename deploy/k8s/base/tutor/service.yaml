apiVersion: v1
kind: Service
metadata:
  name: tutor
spec:
  # Headless, so that a client sees every pod. Behind one address it would stay with the first.
  clusterIP: None
  selector:
    app.kubernetes.io/component: tutor
  ports:
    - {name: grpc, port: 50051, targetPort: grpc, appProtocol: grpc}
