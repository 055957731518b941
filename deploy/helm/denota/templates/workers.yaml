{{- if .Values.analysis.gpu }}
{{- fail "No analysis uses a GPU, so remove `analysis.gpu`. A study's extraction runs on the embedder." }}
{{- end }}
{{- range $component, $queue := dict "embedder" "embed" "analysis" "analysis" }}
{{- $service := get $.Values $component }}
{{- if $service.enabled }}
{{- $names := list $ $component }}
{{- $name := printf "%s-%s" (include "denota.name" $) $component }}
{{- $args := list "worker" "--queue" $queue }}
---
{{ include "denota.deployment" (dict "root" $ "component" $component "service" $service "args" $args "scaled" $.Values.keda.enabled) }}
          # The heartbeat starts once the device has passed its check, and goes on if Redis is away.
          startupProbe:
            exec: &alive {command: [python, -m, denota.core.jobs.alive]}
            periodSeconds: 10
            timeoutSeconds: 20
            failureThreshold: 30
          livenessProbe:
            exec: *alive
            periodSeconds: 60
            timeoutSeconds: 20
            failureThreshold: 3
            # A stuck worker will not finish its step, however long it is given.
            terminationGracePeriodSeconds: 30
          # Halts a rollout whose workers cannot reach Redis or the store.
          readinessProbe:
            exec: {command: [python, /opt/denota/probe.py]}
            periodSeconds: 30
            timeoutSeconds: 20
{{- if $.Values.keda.enabled }}
---
apiVersion: keda.sh/v1alpha1
kind: TriggerAuthentication
metadata: {{- include "denota.metadata" $names | nindent 2 }}
spec:
  secretTargetRef:
    - {parameter: password, name: {{ include "denota.secret" $ | quote }}, key: redis-password}
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata: {{- include "denota.metadata" $names | nindent 2 }}
spec:
  scaleTargetRef: {name: {{ $name }}}
  pollingInterval: {{ $.Values.keda.pollingSeconds }}
  cooldownPeriod: {{ $.Values.keda.cooldownSeconds }}
  minReplicaCount: {{ $service.minReplicas }}
  maxReplicaCount: {{ $service.maxReplicas }}
  triggers:
    # Not Celery's list, which is empty while a step runs or after its worker has died.
    # This key is a set, which the scaler counts with SCARD.
    - type: redis
      authenticationRef: {name: {{ $name }}}
      metadata:
        address: {{ include "denota.redisAddress" $ | quote }}
        databaseIndex: {{ quote $.Values.redis.database }}
        enableTLS: {{ quote $.Values.redis.tls }}
        listName: denota:outstanding:{{ $queue }}
        listLength: {{ quote $service.stepsPerWorker }}
{{- end }}
{{- end }}
{{- end }}
