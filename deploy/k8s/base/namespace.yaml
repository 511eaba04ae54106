apiVersion: v1
kind: Namespace
metadata:
  name: wellposed
  labels:
    pod-security.kubernetes.io/enforce: restricted
    # `enforce` refuses only pods, long after `kubectl apply` has succeeded. This tells at once.
    pod-security.kubernetes.io/warn: restricted
