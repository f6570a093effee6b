{{- include "parlor.check" . }}
{{- include "parlor.checkUpgrade" . }}
{{- $prefix := include "parlor.name" . }}
{{- $services := include "parlor.services" . | fromYaml }}
{{- range $name, $service := $services }}
{{- $gateway := eq $name "gateway" }}
{{- $derivesKeys := and (not $gateway) (not $.Values.keys.publicSecret) }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ $prefix }}-{{ $name }}
  labels:
    {{- include "parlor.labels" $ | nindent 4 }}
    app.kubernetes.io/component: {{ $name }}
spec:
  {{- if not $service.autoscaling.enabled }}
  replicas: {{ $service.replicas }}
  {{- end }}
  strategy:
    rollingUpdate: { maxSurge: 25%, maxUnavailable: 0 }
  selector:
    matchLabels:
      {{- include "parlor.selector" $ | nindent 6 }}
      app.kubernetes.io/component: {{ $name }}
  template:
    metadata:
      labels:
        {{- include "parlor.selector" $ | nindent 8 }}
        app.kubernetes.io/component: {{ $name }}
      annotations: {{ toJson $service.podAnnotations }}
    spec:
      {{- include "parlor.pod" (list $ 65532) | nindent 6 }}
      # After the wait for its callers to move away, a process takes up to ten seconds to stop.
      terminationGracePeriodSeconds: {{ add $.Values.drainSeconds 15 }}
      nodeSelector: {{ toJson $service.nodeSelector }}
      tolerations: {{ toJson $service.tolerations }}
      affinity: {{ toJson $service.affinity }}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              {{- include "parlor.selector" $ | nindent 14 }}
              app.kubernetes.io/component: {{ $name }}
      {{- if $derivesKeys }}
      # Helm can make a private key, but not what follows from it. Outside players, only this step sees that key.
      initContainers:
        - name: keys
          {{- include "parlor.image" (list $ "players") | nindent 10 }}
          {{- include "parlor.containerSecurity" $ | nindent 10 }}
          command: [/bin/parlor, keys, init]
          resources: {{ toJson $service.resources }}
          volumeMounts:
            - { name: private-keys, mountPath: /keys/private, readOnly: true }
            - { name: public-keys, mountPath: /keys/public }
            - { name: service-key, mountPath: /keys/service }
      {{- end }}
      containers:
        - name: {{ $name }}
          {{- include "parlor.image" (list $ $name) | nindent 10 }}
          {{- include "parlor.containerSecurity" $ | nindent 10 }}
          {{- include "parlor.settings" (list $ $name $services) | nindent 10 }}
          resources: {{ toJson $service.resources }}
          ports:
            - { name: admin, containerPort: 9090 }
          {{- if $gateway }}
            - { name: http, containerPort: 3000 }
          # Not /readyz: a gateway that lacks one service still serves all the others.
          readinessProbe:
            httpGet: { port: http, path: {{ printf "%s/healthz" (include "parlor.basePath" $) | quote }} }
          {{- else }}
            - { name: grpc, containerPort: 50051 }
          # Ready only while its database takes writes.
          readinessProbe:
            grpc: { port: 50051 }
          {{- end }}
            periodSeconds: 3
            timeoutSeconds: 3
          # Alive while it answers at all, since a restart would not bring a database back.
          livenessProbe:
            httpGet: { port: admin, path: /metrics }
            periodSeconds: 20
            timeoutSeconds: 10
          # A start may wait for a long migration.
          startupProbe:
            httpGet: { port: admin, path: /metrics }
            periodSeconds: 2
            timeoutSeconds: 2
            failureThreshold: 900
          lifecycle:
            preStop:
              sleep: { seconds: {{ $.Values.drainSeconds }} }
      {{- if and $gateway $.Values.webConfigMap }}
          volumeMounts:
            - { name: web, mountPath: /web, readOnly: true }
      volumes:
        - { name: web, configMap: { name: {{ quote $.Values.webConfigMap }} } }
      {{- else if not $gateway }}
          volumeMounts:
            {{- if eq $name "players" }}
            - { name: private-keys, mountPath: /keys/private, readOnly: true }
            {{- end }}
            - { name: public-keys, mountPath: /keys/public, readOnly: true }
            - { name: service-key, mountPath: /keys/service, readOnly: true }
      volumes:
        {{- if or $derivesKeys (eq $name "players") }}
        - { name: private-keys, secret: { secretName: {{ $.Values.keys.secret | default (printf "%s-keys" $prefix) | quote }} } }
        {{- end }}
        {{- if $derivesKeys }}
        - { name: public-keys, emptyDir: { medium: Memory, sizeLimit: 1Mi } }
        - { name: service-key, emptyDir: { medium: Memory, sizeLimit: 1Mi } }
        {{- else }}
        - { name: public-keys, secret: { secretName: {{ quote $.Values.keys.publicSecret }} } }
        - { name: service-key, secret: { secretName: {{ quote $.Values.keys.serviceSecret }} } }
        {{- end }}
      {{- end }}
{{- end }}
