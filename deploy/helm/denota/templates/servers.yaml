{{- /* The gateway has every route, so that /docs is whole and one port-forward is enough. */}}
{{- range $component, $only := dict "gateway" list "entailment" (list "--only" "entailment") }}
{{- $service := get $.Values $component }}
{{- if $service.enabled }}
{{- $names := list $ $component }}
{{- $args := concat (list "serve" "--host" "0.0.0.0" "--port" "8000") $only }}
{{- $scaled := ($service.autoscaling).enabled }}
---
{{ include "denota.deployment" (dict "root" $ "component" $component "service" $service "args" $args "scaled" $scaled) }}
          ports:
            - {name: http, containerPort: 8000}
          startupProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 2
            failureThreshold: 150
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            timeoutSeconds: 5
            failureThreshold: 6
          readinessProbe:
            httpGet: {path: /readyz, port: http}
            timeoutSeconds: 5
          # Requests keep coming until every node has dropped this endpoint.
          lifecycle:
            preStop:
              exec: {command: [sleep, "5"]}
---
apiVersion: v1
kind: Service
metadata: {{- include "denota.metadata" $names | nindent 2 }}
spec:
  selector: {{- include "denota.selector" $names | nindent 4 }}
  ports:
    - {name: http, port: 8000, targetPort: http}
{{- if $scaled }}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {{- include "denota.metadata" $names | nindent 2 }}
spec:
  scaleTargetRef:
    apiVersion: apps/v1
    kind: Deployment
    name: {{ include "denota.name" $ }}-{{ $component }}
  minReplicas: {{ $service.autoscaling.minReplicas }}
  maxReplicas: {{ $service.autoscaling.maxReplicas }}
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: {{ $service.autoscaling.cpuPercent }}}
{{- end }}
{{- end }}
{{- end }}
