{{- if .Values.cache.fill }}
{{- $resources := dict "requests" (dict "cpu" 1 "memory" "2Gi") "limits" (dict "cpu" 2 "memory" "8Gi") }}
{{- $service := dict "resources" $resources "graceSeconds" 30 "nodeSelector" .Values.gateway.nodeSelector "tolerations" .Values.gateway.tolerations }}
apiVersion: batch/v1
kind: Job
metadata:
  {{- include "denota.metadata" (list . "models") | nindent 2 }}
  annotations:
    helm.sh/hook: pre-install,pre-upgrade
    helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
spec:
  backoffLimit: 2
  template:
    metadata:
      labels: {{- include "denota.labels" (list . "models") | nindent 8 }}
    spec:
      restartPolicy: Never
      {{- include "denota.pod" (dict "root" . "component" "models" "service" $service "args" (prepend .Values.cache.fill "models")) | nindent 6 }}
{{- end }}
