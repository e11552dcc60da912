apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: driftlands
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app: driftlands}
