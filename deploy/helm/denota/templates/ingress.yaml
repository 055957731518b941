{{- if .Values.ingress.enabled }}
{{- $name := include "denota.name" . }}
{{- $host := required "Set `ingress.host` to the name that users will type." .Values.ingress.host }}
{{- $routes := dict "/" (ternary "gateway" "entailment" .Values.gateway.enabled) }}
{{- if .Values.entailment.enabled }}
{{- $routes = merge $routes (dict "/v1/entailment" "entailment" "/v1/phrase-similarity" "entailment") }}
{{- else if not .Values.gateway.enabled }}
{{- fail "An Ingress needs the gateway or the entailment service." }}
{{- end }}
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  {{- include "denota.metadata" (list . "ingress") | nindent 2 }}
  {{- with .Values.ingress.annotations }}
  annotations: {{- toYaml . | nindent 4 }}
  {{- end }}
spec:
  {{- with .Values.ingress.className }}
  ingressClassName: {{ quote . }}
  {{- end }}
  {{- if .Values.ingress.tls }}
  tls:
    - hosts: [{{ quote $host }}]
      secretName: {{ .Values.ingress.tlsSecret | default (printf "%s-tls" $name) | quote }}
  {{- end }}
  rules:
    - host: {{ quote $host }}
      http:
        paths:
          {{- range $path := keys $routes | sortAlpha | reverse }}
          - path: {{ $path }}
            pathType: Prefix
            backend:
              service: {name: {{ $name }}-{{ get $routes $path }}, port: {name: http}}
          {{- end }}
{{- end }}
