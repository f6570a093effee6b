{{- if .Values.networkPolicy.enabled }}
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: {{ include "parlor.name" . }}
  labels:
    {{- include "parlor.labels" . | nindent 4 }}
spec:
  podSelector:
    matchLabels:
      {{- include "parlor.selector" . | nindent 6 }}
  policyTypes: [Ingress]
  ingress:
    - ports: [{ port: 3000 }]
    - ports: [{ port: 50051 }, { port: 5432 }]
      from:
        - podSelector:
            matchLabels:
              {{- include "parlor.selector" . | nindent 14 }}
    {{- with .Values.networkPolicy.grpcFrom }}
    - ports: [{ port: 50051 }]
      from: {{ toJson . }}
    {{- end }}
    {{- with .Values.networkPolicy.metricsFrom }}
    - ports: [{ port: 9090 }]
      from: {{ toJson . }}
    {{- end }}
{{- end }}
