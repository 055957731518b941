{{/* Takes $, and gives what every pod has, to meet the restricted Pod Security Standard. */}}
{{- define "denota.confinedPod" -}}
automountServiceAccountToken: false
{{- /* Or a Service named denota-* would add DENOTA_* variables. */}}
enableServiceLinks: false
securityContext:
  runAsNonRoot: true
  runAsUser: 10001
  runAsGroup: 10001
  fsGroup: 10001
  fsGroupChangePolicy: OnRootMismatch
  seccompProfile: {type: RuntimeDefault}
{{- with .Values.image.pullSecrets }}
imagePullSecrets:
  {{- range . }}
  - name: {{ quote . }}
  {{- end }}
{{- end }}
{{- end }}

{{- define "denota.confinedContainer" -}}
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities: {drop: [ALL]}
{{- end }}

{{/* Takes the embedder's values. Where only a request or a limit is given, it stands for both. */}}
{{- define "denota.embedderResources" -}}
{{- $requests := deepCopy (.resources.requests | default dict) }}
{{- $limits := deepCopy (.resources.limits | default dict) }}
{{- $cores := ternary 8 2 .gpu }}
{{- $least := dict "cpu" $cores "memory" (ternary "12Gi" "4Gi" .gpu) }}
{{- $most := dict "cpu" $cores "memory" (ternary "16Gi" "8Gi" .gpu) }}
requests: {{ merge dict $requests $limits $least | toJson }}
limits: {{ merge dict $limits $requests $most | toJson }}
{{- end }}

{{/*
The spec of a pod that runs `denota`. Takes a dict of root, component, service (its values) and
args. The container comes last, so that a caller can add ports and probes to it.
*/}}
{{- define "denota.pod" -}}
{{- $values := .root.Values }}
{{- $resources := deepCopy .service.resources }}
{{- if eq .component "embedder" }}
{{- $resources = include "denota.embedderResources" .service | fromYaml }}
{{- end }}
{{- $tolerations := .service.tolerations }}
{{- $target := .service.target | default "cpu" }}
{{- if .service.gpu }}
{{- $target = "cuda" }}
{{- $gpu := dict "nvidia.com/gpu" 1 }}
{{- $resources = merge $resources (dict "requests" $gpu "limits" $gpu) }}
{{- $tolerations = append $tolerations (dict "key" "nvidia.com/gpu" "operator" "Exists" "effect" "NoSchedule") }}
{{- end }}
{{- $readOnly := dict }}
{{- if and $values.media.claim (ne .component "models") }}
{{- $_ := set $readOnly "media" (dict "claim" $values.media.claim "mountPath" "/media") }}
{{- end }}
{{- if and $values.ccg2lambda.claim (has .component (list "gateway" "entailment")) }}
{{- $_ := set $readOnly "ccg2lambda" $values.ccg2lambda }}
{{- end }}
{{- $repository := required "Set `image.repository` to where you pushed the images." $values.image.repository }}
{{- include "denota.confinedPod" .root }}
{{- with $values.serviceAccount }}
serviceAccountName: {{ quote . }}
{{- end }}
terminationGracePeriodSeconds: {{ .service.graceSeconds }}
{{- with .service.nodeSelector }}
nodeSelector: {{- toYaml . | nindent 2 }}
{{- end }}
{{- with $tolerations }}
tolerations: {{- toYaml . | nindent 2 }}
{{- end }}
{{- with .service.affinity }}
affinity: {{- toYaml . | nindent 2 }}
{{- end }}
volumes:
  - {name: tmp, emptyDir: {}}
  {{- if $values.cache.claim }}
  - {name: cache, persistentVolumeClaim: {claimName: {{ quote $values.cache.claim }}}}
  {{- else if or $values.cache.fill $values.cache.offline }}
  {{- fail "`cache.fill` and `cache.offline` need a volume for the models: set `cache.claim`." }}
  {{- else }}
  - {name: cache, emptyDir: {}}
  {{- end }}
  {{- /* Read-only at the claim too, or fsGroup would change the files' owner. */}}
  {{- range $name, $volume := $readOnly }}
  - {name: {{ $name }}, persistentVolumeClaim: {claimName: {{ quote $volume.claim }}, readOnly: true}}
  {{- end }}
containers:
  - name: {{ .component }}
    image: "{{ $repository }}:{{ $values.image.version | default .root.Chart.AppVersion }}-{{ $target }}"
    imagePullPolicy: {{ $values.image.pullPolicy }}
    args: {{ toJson .args }}
    env: {{- include "denota.env" (list .root .component) | trim | nindent 6 }}
    resources: {{- toYaml $resources | nindent 6 }}
    {{- include "denota.confinedContainer" . | nindent 4 }}
    volumeMounts:
      - {name: tmp, mountPath: /tmp}
      - {name: cache, mountPath: /cache}
      {{- range $name, $volume := $readOnly }}
      - {name: {{ $name }}, mountPath: {{ quote $volume.mountPath }}, readOnly: true}
      {{- end }}
{{- end }}

{{/* A Deployment of that pod. `scaled` leaves the number of replicas to an autoscaler. */}}
{{- define "denota.deployment" -}}
{{- $names := list .root .component -}}
apiVersion: apps/v1
kind: Deployment
metadata: {{- include "denota.metadata" $names | nindent 2 }}
spec:
  {{- if not .scaled }}
  replicas: {{ .service.replicas }}
  {{- end }}
  {{- if .service.gpu }}
  # The new pod may need the old one's GPU.
  strategy:
    rollingUpdate: {maxSurge: 0, maxUnavailable: 1}
  {{- end }}
  selector:
    matchLabels: {{- include "denota.selector" $names | nindent 6 }}
  template:
    metadata:
      labels: {{- include "denota.labels" $names | nindent 8 }}
      {{- with .service.podAnnotations }}
      annotations: {{- toYaml . | nindent 8 }}
      {{- end }}
    spec: {{- include "denota.pod" . | nindent 6 }}
{{- end }}
