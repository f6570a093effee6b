{{- $needed := false }}
{{- range $service := omit (include "parlor.services" . | fromYaml) "gateway" "connect4-ai" }}
  {{- $needed = or $needed (not (or $service.databaseSecret $.Values.database.secret)) }}
{{- end }}
{{- if $needed }}
{{- $name := printf "%s-postgres" (include "parlor.name" .) }}
{{- $trial := .Values.database.trial }}
{{- $password := dig "data" "password" (randAlphaNum 32 | b64enc) (lookup "v1" "Secret" .Release.Namespace $name) | b64dec }}
apiVersion: v1
kind: Secret
metadata:
  name: {{ $name }}
  labels:
    {{- include "parlor.labels" . | nindent 4 }}
  annotations:
    # The database's volume outlives the release, and opens only with this password.
    helm.sh/resource-policy: keep
data:
  password: {{ b64enc $password }}
  url: {{ printf "postgres://postgres:%s@%s.%s.svc/parlor?sslmode=disable&pool_max_conns=4" $password $name .Release.Namespace | b64enc }}
---
apiVersion: v1
kind: Service
metadata:
  name: {{ $name }}
  labels:
    {{- include "parlor.labels" . | nindent 4 }}
spec:
  selector:
    {{- include "parlor.selector" . | nindent 4 }}
    app.kubernetes.io/component: postgres
  ports:
    - { name: postgres, port: 5432 }
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: {{ $name }}
  labels:
    {{- include "parlor.labels" . | nindent 4 }}
spec:
  serviceName: {{ $name }}
  selector:
    matchLabels:
      {{- include "parlor.selector" . | nindent 6 }}
      app.kubernetes.io/component: postgres
  template:
    metadata:
      labels:
        {{- include "parlor.selector" . | nindent 8 }}
        app.kubernetes.io/component: postgres
    spec:
      {{- include "parlor.pod" (list . $trial.user) | nindent 6 }}
      containers:
        - name: postgres
          image: {{ quote $trial.image }}
          imagePullPolicy: {{ .Values.image.pullPolicy }}
          {{- include "parlor.containerSecurity" . | nindent 10 }}
          args: [postgres, -c, max_connections=200]
          env:
            - { name: POSTGRES_DB, value: parlor }
            # A folder within the volume, because PostgreSQL must own its own, and the volume's top is root's.
            - { name: PGDATA, value: /var/lib/postgresql/data/pgdata }
            - name: POSTGRES_PASSWORD
              valueFrom:
                secretKeyRef: { name: {{ $name }}, key: password }
          resources: {{ toJson $trial.resources }}
          ports:
            - { name: postgres, containerPort: 5432 }
          # Over TCP, because the server that sets up a new volume listens only on its socket.
          readinessProbe:
            exec: { command: [pg_isready, --host=127.0.0.1, --username=postgres] }
            periodSeconds: 5
            timeoutSeconds: 5
          volumeMounts:
            - { name: data, mountPath: /var/lib/postgresql/data }
            - { name: scratch, mountPath: /var/run/postgresql, subPath: socket }
            - { name: scratch, mountPath: /tmp, subPath: tmp }
      volumes:
        - { name: scratch, emptyDir: {} }
  {{- if not $trial.size }}
        - { name: data, emptyDir: {} }
  {{- else }}
  volumeClaimTemplates:
    - metadata: { name: data }
      spec:
        accessModes: [ReadWriteOnce]
        {{- with $trial.storageClass }}
        storageClassName: {{ quote . }}
        {{- end }}
        resources:
          requests: { storage: {{ quote $trial.size }} }
  {{- end }}
{{- end }}
