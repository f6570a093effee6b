# The pod from which the test calls Parlor. Its own process is the stand-in for a metrics adapter.
apiVersion: v1
kind: List
items:
  - { apiVersion: v1, kind: ServiceAccount, metadata: { name: visitor } }
  - apiVersion: rbac.authorization.k8s.io/v1
    kind: Role
    metadata: { name: visitor }
    rules: [{ apiGroups: [""], resources: [pods], verbs: [list] }]
  - apiVersion: rbac.authorization.k8s.io/v1
    kind: RoleBinding
    metadata: { name: visitor }
    roleRef: { apiGroup: rbac.authorization.k8s.io, kind: Role, name: visitor }
    subjects: [{ kind: ServiceAccount, name: visitor }]
  - apiVersion: v1
    kind: Service
    metadata: { name: adapter }
    spec: { selector: { app: visitor }, ports: [{ port: 443, targetPort: 8443 }] }
  - apiVersion: v1
    kind: Pod
    metadata: { name: visitor, labels: { app: visitor } }
    spec:
      serviceAccountName: visitor
      terminationGracePeriodSeconds: 1
      securityContext: { runAsNonRoot: true, runAsUser: 65532, seccompProfile: { type: RuntimeDefault } }
      containers:
        - name: visitor
          image: localhost/parlor-visitor:test
          imagePullPolicy: Never
          command: [/visitor, adapter]
          resources: { requests: { cpu: 100m } }
          securityContext: { allowPrivilegeEscalation: false, capabilities: { drop: [ALL] } }
