# libpq's own variables. Left alone, it checks no certificate and falls back to plain text.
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
            - {name: PGSSLMODE, value: verify-full}
            - {name: PGSSLROOTCERT, value: /etc/wellposed/postgres-ca/ca.crt}
          volumeMounts:
            - {name: postgres-ca, mountPath: /etc/wellposed/postgres-ca, readOnly: true}
      volumes:
        - name: postgres-ca
          secret: {secretName: wellposed-postgres-ca}
