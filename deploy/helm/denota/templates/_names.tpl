{{/* The start of every object's name, short enough to take "-entailment". */}}
{{- define "denota.name" -}}
{{- $name := ternary .Release.Name (printf "%s-denota" .Release.Name) (contains "denota" .Release.Name) -}}
{{- $name | trunc 40 | trimSuffix "-" -}}
{{- end }}

{{/* These three take (list $ COMPONENT). */}}
{{- define "denota.selector" -}}
app.kubernetes.io/name: denota
app.kubernetes.io/instance: {{ (first .).Release.Name | quote }}
app.kubernetes.io/component: {{ last . }}
{{- end }}

{{- define "denota.labels" -}}
{{ include "denota.selector" . }}
app.kubernetes.io/version: {{ (first .).Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ (first .).Release.Service }}
{{- end }}

{{- define "denota.metadata" -}}
name: {{ include "denota.name" (first .) }}-{{ last . }}
namespace: {{ (first .).Release.Namespace | quote }}
labels:
  {{- include "denota.labels" . | nindent 2 }}
{{- end }}

{{- define "denota.secret" -}}
{{ required "Set `secret` to the name of your Secret; see docs/deployment.md." .Values.secret }}
{{- end }}

{{/* Takes (list $ KEY), and gives the source of a variable. */}}
{{- define "denota.fromSecret" -}}
valueFrom:
  secretKeyRef: {name: {{ include "denota.secret" (first .) | quote }}, key: {{ last . }}}
{{- end }}

{{/* With its namespace, because KEDA connects from another. */}}
{{- define "denota.redisAddress" -}}
{{- $own := printf "%s-redis.%s.svc" (include "denota.name" .) .Release.Namespace -}}
{{ .Values.redis.host | default $own }}:{{ .Values.redis.port }}
{{- end }}

{{/* Not empty if any service uses Redis and needs a bucket. */}}
{{- define "denota.runsJobs" -}}
{{ if or .Values.gateway.enabled .Values.embedder.enabled .Values.analysis.enabled }}true{{ end }}
{{- end }}
