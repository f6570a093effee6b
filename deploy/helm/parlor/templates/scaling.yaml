{{- $prefix := include "parlor.name" . }}
{{- range $name, $service := include "parlor.services" . | fromYaml }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: {{ $prefix }}-{{ $name }}
  labels:
    {{- include "parlor.labels" $ | nindent 4 }}
spec:
  maxUnavailable: 1
  # During an outage of the database no replica is ready, and that must not hold up a node's drain.
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      {{- include "parlor.selector" $ | nindent 6 }}
      app.kubernetes.io/component: {{ $name }}
{{- with $service.autoscaling }}
{{- if .enabled }}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: {{ $prefix }}-{{ $name }}
  labels:
    {{- include "parlor.labels" $ | nindent 4 }}
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: {{ $prefix }}-{{ $name }} }
  minReplicas: {{ .minReplicas }}
  maxReplicas: {{ .maxReplicas }}
  behavior:
    scaleDown: { stabilizationWindowSeconds: {{ .scaleDownSeconds }} }
  metrics:
    {{- if eq .signal "demand" }}
    - type: Pods
      pods:
        metric: { name: parlor_search_demand }
        target: { type: AverageValue, averageValue: {{ quote .demand }} }
    {{- else }}
    - type: Resource
      resource:
        name: cpu
        target: { type: Utilization, averageUtilization: {{ .cpuPercent }} }
    {{- end }}
{{- end }}
{{- end }}
{{- end }}
