apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: driftlands
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: driftlands}
  minReplicas: 2
  maxReplicas: 15  # At five connections each, and a quarter more in an upgrade: PostgreSQL allows 100.
  metrics:
    - type: Resource
      resource:
        name: cpu
        # Under netcode.json's room.max_load, so that hosts are added before the rest are full.
        target: {type: Utilization, averageUtilization: 60}
  behavior:
    scaleDown:  # Each host that goes makes its players reconnect.
      stabilizationWindowSeconds: 900
      policies:
        - {type: Pods, value: 1, periodSeconds: 300}
