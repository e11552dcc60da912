# docs/fleet.md has the steps. An API server has checked these files. They have never run on a cluster.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: driftlands
spec:
  selector:
    matchLabels: {app: driftlands}
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 25%}
  minReadySeconds: 5  # A new host may take a lapsed lease only after this long.
  template:
    metadata:
      labels: {app: driftlands}
    spec:
      # 3 s of preStop, up to 10 s for the last saves, 2.5 s to give up leases and 1 s of goodbyes.
      terminationGracePeriodSeconds: 25
      automountServiceAccountToken: false
      enableServiceLinks: false  # or the Service would set DRIFTLANDS_PORT, to a URL
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {app: driftlands}
      containers:
        - name: host
          image: driftlands:0.2.0  # Build the Dockerfile, and push it to your own registry.
          env:
            - name: DRIFTLANDS_DATABASE
              valueFrom:
                secretKeyRef: {name: driftlands, key: database}
            - name: DRIFTLANDS_ADVERTISE
              valueFrom:
                fieldRef: {fieldPath: status.podIP}
            - {name: DRIFTLANDS_PUBLIC_URL, value: "https://play.example.org"}
            - {name: DRIFTLANDS_TRUSTED_PROXY, value: 10.0.0.0/8}  # your ingress's addresses
          ports:
            - {name: http, containerPort: 7777}
          # A host uses one core at most. A limit would only throttle its ticks.
          resources:
            requests: {cpu: "1", memory: 256Mi}
            limits: {memory: 512Mi}
          startupProbe:
            httpGet: {path: /livez, port: http}
            periodSeconds: 1
            failureThreshold: 60
          livenessProbe:
            httpGet: {path: /livez, port: http}
            timeoutSeconds: 5
          readinessProbe:
            httpGet: {path: /readyz, port: http}
            periodSeconds: 2
            timeoutSeconds: 2
          lifecycle:
            preStop:  # Balancers drop the pod meanwhile, so that its players come back to another.
              sleep: {seconds: 3}
          securityContext:
            runAsNonRoot: true
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
            seccompProfile: {type: RuntimeDefault}
