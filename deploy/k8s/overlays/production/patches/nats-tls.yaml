apiVersion: apps/v1
kind: Deployment
metadata:
  name: any
spec:
  template:
    spec:
      containers:
        - name: wellposed
          env:
            - {name: WELLPOSED_NATS_CA, value: /etc/wellposed/nats-ca/ca.crt}
          volumeMounts:
            - {name: nats-ca, mountPath: /etc/wellposed/nats-ca, readOnly: true}
      volumes:
        - name: nats-ca
          secret: {secretName: wellposed-nats-ca}
