# It runs beside the rollout: new pods are not ready, and old ones stay, until it is done.
apiVersion: batch/v1
kind: Job
metadata:
  name: migrate
  labels:
    app.kubernetes.io/component: migrate
spec:
  # A Job's image cannot be changed. It removes itself, so the next release can be applied.
  ttlSecondsAfterFinished: 600
  backoffLimit: 10
  template:
    metadata:
      labels:
        app.kubernetes.io/component: migrate
    spec:
      restartPolicy: Never
      containers:
        - name: wellposed
          image: wellposed
          command: [wellposed, migrate]
          env:
            - name: WELLPOSED_DATABASE_URL
              valueFrom:
                secretKeyRef: {name: wellposed, key: database-url}
          resources:
            requests: {cpu: 100m, memory: 192Mi}
            limits: {memory: 512Mi}
