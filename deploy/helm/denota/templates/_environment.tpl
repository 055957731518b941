{{/* Takes (list $ COMPONENT), and gives the chart's own variables as a map. */}}
{{- define "denota.settings" -}}
{{- $root := first . }}
{{- $component := last . }}
{{- $values := $root.Values }}
{{- $server := has $component (list "gateway" "entailment") }}
{{- range list "DENOTA_THREADS" "OMP_NUM_THREADS" }}
{{ . }}:
  valueFrom:
    resourceFieldRef: {resource: limits.cpu, divisor: "1"}
{{- end }}
{{- if (get $values $component | default dict).gpu }}
DENOTA_DEVICE: cuda
{{- end }}
{{- if and $values.store.url (ne $component "models") }}
DENOTA_STORE: {{ $values.store.url | quote }}
AWS_REGION: {{ $values.store.region | quote }}
{{- with $values.store.endpoint }}
AWS_ENDPOINT_URL: {{ quote . }}
{{- end }}
{{- if $values.store.keysInSecret }}
AWS_ACCESS_KEY_ID: {{- include "denota.fromSecret" (list $root "s3-access-key-id") | nindent 2 }}
AWS_SECRET_ACCESS_KEY: {{- include "denota.fromSecret" (list $root "s3-secret-access-key") | nindent 2 }}
{{- end }}
{{- else }}
DENOTA_STORE: /tmp/store
{{- end }}
{{- if has $component (list "gateway" "embedder" "analysis") }}
{{- $_ := required "Set `store.url` to your bucket, as s3://BUCKET." $values.store.url }}
{{- $scheme := ternary "rediss" "redis" $values.redis.tls }}
{{- $query := ternary "?ssl_cert_reqs=required" "" $values.redis.tls }}
REDIS_PASSWORD: {{- include "denota.fromSecret" (list $root "redis-password") | nindent 2 }}
DENOTA_REDIS_URL: "{{ $scheme }}://:$(REDIS_PASSWORD)@{{ include "denota.redisAddress" $root }}/{{ $values.redis.database }}{{ $query }}"
{{- end }}
{{- if $server }}
DENOTA_API_KEYS: {{- include "denota.fromSecret" (list $root "api-keys") | nindent 2 }}
{{- end }}
{{- if and $values.cache.offline (ne $component "models") }}
HF_HUB_OFFLINE: "1"
{{- end }}
{{- if and $values.media.claim (ne $component "models") }}
DENOTA_ROOTS: /media
{{- end }}
{{- if and $server $values.ccg2lambda.claim }}
DENOTA_CCG2LAMBDA: {{ $values.ccg2lambda.folder | quote }}
DENOTA_CCG2LAMBDA_PYTHON: {{ $values.ccg2lambda.python | quote }}
{{- with $values.ccg2lambda.coq }}
DENOTA_CCG2LAMBDA_COQ: {{ quote . }}
{{- else }}
DENOTA_CCG2LAMBDA_PROVER: z3
{{- end }}
{{- end }}
{{- end }}

{{/* Takes (list $ COMPONENT), and gives a container's `env`, with each name once. */}}
{{- define "denota.env" -}}
{{- $values := (first .).Values }}
{{- $all := include "denota.settings" . | fromYaml }}
{{- range list $values.env (get $values (last .) | default dict).env }}
{{- range $name, $value := . }}{{ $_ := set $all $name $value }}{{ end }}
{{- end }}
{{- /* References go first, since $(NAME) sees only earlier variables. */}}
{{- range $name, $value := $all }}
{{- if kindIs "map" $value }}
- name: {{ $name }}
  {{- toYaml $value | nindent 2 }}
{{- end }}
{{- end }}
{{- range $name, $value := $all }}
{{- if not (kindIs "map" $value) }}
- name: {{ $name }}
  {{- /* Through JSON, or a large number would come out as 1e+07. */}}
  value: {{ ternary $value (toJson $value) (kindIs "string" $value) | quote }}
{{- end }}
{{- end }}
{{- end }}
