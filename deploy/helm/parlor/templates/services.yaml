{{- $prefix := include "parlor.name" . }}
{{- $services := include "parlor.services" . | fromYaml }}
{{- range $name, $_ := $services }}
---
# Headless, so that a caller learns every replica's address, and spreads its calls over them.
apiVersion: v1
kind: Service
metadata:
  name: {{ $prefix }}-{{ $name }}
  labels:
    {{- include "parlor.labels" $ | nindent 4 }}
    app.kubernetes.io/component: {{ $name }}
spec:
  clusterIP: None
  selector:
    {{- include "parlor.selector" $ | nindent 4 }}
    app.kubernetes.io/component: {{ $name }}
  ports:
    - { name: admin, port: 9090 }
    {{- if ne $name "gateway" }}
    - { name: grpc, port: 50051, appProtocol: grpc }
    {{- end }}
{{- end }}
{{- if hasKey $services "gateway" }}
---
apiVersion: v1
kind: Service
metadata:
  name: {{ $prefix }}
  labels:
    {{- include "parlor.labels" . | nindent 4 }}
  annotations: {{ toJson .Values.service.annotations }}
spec:
  type: {{ .Values.service.type }}
  selector:
    {{- include "parlor.selector" . | nindent 4 }}
    app.kubernetes.io/component: gateway
  ports:
    - { name: http, port: {{ .Values.service.port }}, targetPort: http }
{{- end }}
