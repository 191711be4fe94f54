# An example that the project's tests do not run. It expects the image of the Dockerfile beside it, and a secret:
#   kubectl create secret generic petstore-mcp --from-literal=token="$(openssl rand -hex 32)" --from-file=auth.yaml
apiVersion: apps/v1
kind: Deployment
metadata:
  name: petstore-mcp
spec:
  replicas: 2
  selector:
    matchLabels: { app: petstore-mcp }
  template:
    metadata:
      labels: { app: petstore-mcp }
    spec:
      automountServiceAccountToken: false
      # The pause below, and then the 20 seconds of --drain-timeout.
      terminationGracePeriodSeconds: 30
      containers:
        - name: mcp
          image: petstore-mcp
          args:
            - --base-url=http://petstore:3000
            - --public-url=https://mcp.example.com/mcp
            - --allow-host=petstore-mcp
            - --auth=/secrets/auth.yaml
          env:
            - name: X_CLI_HTTP_TOKEN
              valueFrom:
                secretKeyRef: { name: petstore-mcp, key: token }
          ports:
            - { name: http, containerPort: 8080 }
          readinessProbe:
            httpGet: { path: /healthz, port: http }
          livenessProbe:
            httpGet: { path: /healthz, port: http }
          lifecycle:
            # The Service goes on sending for a moment after the pod is told to end.
            preStop:
              exec: { command: [sleep, "5"] }
          resources:
            requests: { cpu: 100m, memory: 128Mi }
            limits: { memory: 512Mi }
          securityContext:
            runAsNonRoot: true
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
          volumeMounts:
            - { name: secrets, mountPath: /secrets, readOnly: true }
            # Each replica keeps its journals here, unless X_CLI_STORE names a Redis for all of them. `confirm` needs that.
            - { name: tmp, mountPath: /tmp }
      volumes:
        - { name: tmp, emptyDir: {} }
        - name: secrets
          secret:
            secretName: petstore-mcp
            items: [{ key: auth.yaml, path: auth.yaml }]
---
apiVersion: v1
kind: Service
metadata:
  name: petstore-mcp
spec:
  selector: { app: petstore-mcp }
  ports:
    - { port: 80, targetPort: http }
