# Point your ingress here, with TLS and websockets. Have it hash the query's `hint`, and hide /metrics.
apiVersion: v1
kind: Service
metadata:
  name: driftlands
spec:
  selector: {app: driftlands}
  ports:
    - {name: http, port: 80, targetPort: http}
