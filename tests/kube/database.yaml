# A PostgreSQL that is not the chart's, under the manual's two names. The one called pooler leads straight to it too.
apiVersion: v1
kind: List
items:
  - { apiVersion: v1, kind: Service, metadata: { name: db }, spec: { selector: { app: db }, ports: [{ port: 5432 }] } }
  - { apiVersion: v1, kind: Service, metadata: { name: pooler }, spec: { selector: { app: db }, ports: [{ port: 6432, targetPort: 5432 }] } }
  - apiVersion: v1
    kind: Pod
    metadata: { name: db, labels: { app: db } }
    spec:
      securityContext: { runAsNonRoot: true, runAsUser: 999, fsGroup: 999, seccompProfile: { type: RuntimeDefault } }
      containers:
        - name: db
          image: localhost/parlor-postgres:test
          imagePullPolicy: Never
          securityContext: { allowPrivilegeEscalation: false, capabilities: { drop: [ALL] } }
          args: [postgres, -c, max_connections=200]
          env:
            - { name: POSTGRES_DB, value: parlor }
            - { name: POSTGRES_PASSWORD, value: secret }
            - { name: PGDATA, value: /var/lib/postgresql/data/pgdata }
          readinessProbe:
            exec: { command: [pg_isready, --host=127.0.0.1] }
            periodSeconds: 2
            timeoutSeconds: 5
          volumeMounts:
            - { name: data, mountPath: /var/lib/postgresql/data }
            - { name: socket, mountPath: /var/run/postgresql }
      volumes:
        - { name: data, emptyDir: {} }
        - { name: socket, emptyDir: {} }
