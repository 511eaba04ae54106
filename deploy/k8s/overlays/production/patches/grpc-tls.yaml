# The whole Secret is mounted, since a file mounted by subPath would miss a renewal.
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
            - {name: WELLPOSED_TLS_CERT, value: /etc/wellposed/tls/tls.crt}
            - {name: WELLPOSED_TLS_KEY, value: /etc/wellposed/tls/tls.key}
            - {name: WELLPOSED_TLS_CA, value: /etc/wellposed/tls/ca.crt}
          volumeMounts:
            - {name: tls, mountPath: /etc/wellposed/tls, readOnly: true}
      volumes:
        - name: tls
          secret: {secretName: wellposed-tls, defaultMode: 0440}
