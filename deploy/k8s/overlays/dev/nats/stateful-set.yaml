apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: nats
  labels:
    app.kubernetes.io/component: nats
spec:
  serviceName: nats
  selector:
    matchLabels:
      app.kubernetes.io/component: nats
  template:
    metadata:
      labels:
        app.kubernetes.io/component: nats
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 1000
        runAsGroup: 1000
        fsGroup: 1000
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: nats
          # The release line that the tests run.
          image: nats:2.9-alpine
          command: [nats-server, --config, /etc/nats/nats.conf]
          env:
            - name: NATS_GENERATOR_PASSWORD
              valueFrom:
                secretKeyRef: {name: wellposed, key: nats-generator-password}
            - name: NATS_ASSEMBLER_PASSWORD
              valueFrom:
                secretKeyRef: {name: wellposed, key: nats-assembler-password}
            - name: NATS_TUTOR_PASSWORD
              valueFrom:
                secretKeyRef: {name: wellposed, key: nats-tutor-password}
            - name: NATS_VERIFIER_PASSWORD
              valueFrom:
                secretKeyRef: {name: wellposed, key: nats-verifier-password}
            - name: NATS_SUBSCRIBER_PASSWORD
              valueFrom:
                secretKeyRef: {name: wellposed, key: nats-subscriber-password}
          ports:
            - {name: client, containerPort: 4222}
            - {name: monitor, containerPort: 8222}
          readinessProbe:
            httpGet: {port: 8222, path: /healthz}
            periodSeconds: 5
          resources:
            requests: {cpu: 100m, memory: 128Mi}
            limits: {memory: 1Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: config, mountPath: /etc/nats, readOnly: true}
            - {name: data, mountPath: /var/lib/nats}
      volumes:
        - name: config
          projected:
            sources:
              - configMap: {name: nats}
              - configMap: {name: nats-permissions}
  volumeClaimTemplates:
    - metadata:
        name: data
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: {storage: 5Gi}
