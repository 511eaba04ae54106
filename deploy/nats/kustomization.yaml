# Kustomize reads no file above an overlay, so the permissions are offered from their own folder.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
configMapGenerator:
  - name: nats-permissions
    files:
      - permissions.conf
