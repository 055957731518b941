{{- if and (include "denota.runsJobs" .) (not .Values.redis.host) }}
{{- if .Values.redis.tls }}
{{- fail "The chart's own Redis has no TLS: set `redis.host` to yours, or turn `redis.tls` off." }}
{{- end }}
{{- $names := list . "redis" }}
{{- $port := .Values.redis.port }}
apiVersion: apps/v1
kind: Deployment
metadata: {{- include "denota.metadata" $names | nindent 2 }}
spec:
  replicas: 1
  # Two at once would each hold half of the leases.
  strategy: {type: Recreate}
  selector:
    matchLabels: {{- include "denota.selector" $names | nindent 6 }}
  template:
    metadata:
      labels: {{- include "denota.labels" $names | nindent 8 }}
    spec:
      {{- include "denota.confinedPod" . | nindent 6 }}
      volumes:
        - {name: data, emptyDir: {}}
      containers:
        - name: redis
          image: {{ quote .Values.redis.image }}
          args: [
            redis-server, --bind, 0.0.0.0, --port, {{ quote $port }}, --dir, /data,
            --appendonly, "yes", --maxmemory-policy, noeviction, --requirepass, $(REDISCLI_AUTH),
          ]
          env:
            - name: REDISCLI_AUTH
              {{- include "denota.fromSecret" (list . "redis-password") | nindent 14 }}
          ports:
            - {name: redis, containerPort: {{ $port }}}
          livenessProbe:
            tcpSocket: {port: redis}
          readinessProbe:
            exec: {command: [redis-cli, -e, -p, {{ quote $port }}, ping]}
            timeoutSeconds: 5
          resources: {{- toYaml .Values.redis.resources | nindent 12 }}
          {{- include "denota.confinedContainer" . | nindent 10 }}
          volumeMounts:
            - {name: data, mountPath: /data}
---
apiVersion: v1
kind: Service
metadata: {{- include "denota.metadata" $names | nindent 2 }}
spec:
  selector: {{- include "denota.selector" $names | nindent 4 }}
  ports:
    - {name: redis, port: {{ $port }}, targetPort: redis}
{{- end }}
