{{- if .Values.serviceMonitor.enabled }}
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: {{ include "parlor.name" . }}
  labels: {{ merge (include "parlor.labels" . | fromYaml) .Values.serviceMonitor.labels | toJson }}
spec:
  selector:
    matchLabels:
      {{- include "parlor.selector" . | nindent 6 }}
  endpoints:
    - { port: admin, interval: 15s }
{{- end }}
{{- if .Values.prometheusRule.enabled }}
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: {{ include "parlor.name" . }}
  labels: {{ merge (include "parlor.labels" . | fromYaml) .Values.prometheusRule.labels | toJson }}
spec:
  {{- .Files.Get "alerts.yml" | nindent 2 }}
{{- end }}
