apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: postgres
  labels:
    app.kubernetes.io/component: postgres
spec:
  serviceName: postgres
  selector:
    matchLabels:
      app.kubernetes.io/component: postgres
  template:
    metadata:
      labels:
        app.kubernetes.io/component: postgres
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 999
        runAsGroup: 999
        fsGroup: 999
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: postgres
          # The release line that the tests run.
          image: postgres:15-bookworm
          env:
            - {name: POSTGRES_USER, value: wellposed}
            - name: POSTGRES_PASSWORD
              valueFrom:
                secretKeyRef: {name: wellposed, key: postgres-password}
            # Below the mount, since PostgreSQL must own its folder and find it empty.
            - {name: PGDATA, value: /var/lib/postgresql/data/store}
          ports:
            - {name: postgres, containerPort: 5432}
          readinessProbe:
            # Over TCP: while the image sets itself up, a passing server answers on the socket.
            exec:
              command: [pg_isready, --host=127.0.0.1, --username=wellposed]
            periodSeconds: 5
          resources:
            requests: {cpu: 100m, memory: 128Mi}
            limits: {memory: 1Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: data, mountPath: /var/lib/postgresql/data}
            - {name: socket, mountPath: /var/run/postgresql}
            - {name: tmp, mountPath: /tmp}
      volumes:
        - {name: socket, emptyDir: {}}
        - {name: tmp, emptyDir: {}}
  volumeClaimTemplates:
    - metadata:
        name: data
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: {storage: 5Gi}
