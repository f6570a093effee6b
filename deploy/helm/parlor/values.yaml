# docs/kubernetes.md explains how these fit together.

image:
  # Each service runs REGISTRY/parlor-NAME:TAG, as `make images` names them.
  registry: localhost
  # The chart's appVersion if empty.
  tag: ""
  pullPolicy: IfNotPresent
  # Names of Secrets with which to pull.
  pullSecrets: []

database:
  # A Secret with the key `url` and, behind a pooler, `direct-url`. Without one, the trial database runs.
  secret: ""
  # One small PostgreSQL, with no standby and no backups.
  trial:
    image: postgres:15.18-bookworm
    # The user postgres in that image.
    user: 999
    # The size of its volume. If empty it has none, and the data goes with the pod.
    size: 2Gi
    # The cluster's default if empty.
    storageClass: ""
    resources:
      requests: { cpu: 100m, memory: 256Mi }

keys:
  # A Secret with the files of a keys folder's `private` part. Without one, the chart makes a key once.
  secret: ""
  # Secrets with the other two parts. With them only players ever mounts the private keys, and keys can
  # be rotated with no restart. Without them each pod works these parts out as it starts.
  publicSecret: ""
  serviceSecret: ""

# Flags for every process, without their dashes, as in `time-zone: Europe/Paris`. Each takes those it has.
settings: {}

# A ConfigMap with your own lines and look for the web client: the files that --web-dir would hold.
webConfigMap: ""

# How long a pod goes on serving once it is told to stop. It must outlast the time for which the
# cluster's DNS may go on naming that pod, which is commonly 30 s.
drainSeconds: 35

# What each entry of `services` has unless it says otherwise.
defaults:
  enabled: true
  replicas: 2
  resources:
    requests: { cpu: 100m, memory: 128Mi }
    limits: { memory: 512Mi }
  autoscaling:
    enabled: false
    minReplicas: 1
    maxReplicas: 10
    # `cpu` works on any cluster with metrics-server. `demand` follows parlor_search_demand, and needs an
    # adapter that serves that as a custom metric of pods.
    signal: cpu
    # The use of the requested CPU to aim at.
    cpuPercent: 70
    # The running and waiting searches for each core to aim at.
    demand: 700m
    # How long the load must have been low before a replica goes.
    scaleDownSeconds: 300
  # In place of database.secret, for a role or a server of the service's own.
  databaseSecret: ""
  # Further variables, such as OpenTelemetry's, as a container's `env` lists them.
  env: []
  podAnnotations: {}
  nodeSelector: {}
  tolerations: []
  affinity: {}

services:
  gateway: {}
  players: {}
  mastermind: {}
  memory: {}
  sudoku: {}
  connect4: {}
  connect4-ai:
    # It searches on as many cores as it requests, rounded up. Its memory is its table, which settings.table-mb
    # sets and is 256 MiB by default, and 64 MB more.
    resources:
      requests: { cpu: 1, memory: 384Mi }
    autoscaling:
      enabled: true

# The Service in front of the gateways.
service:
  type: ClusterIP
  port: 80
  annotations: {}

ingress:
  enabled: false
  className: ""
  host: ""
  # A Secret with the host's certificate, if the Ingress is to end TLS.
  tlsSecret: ""
  annotations: {}

# Lets only Parlor's own pods, and the peers listed here, reach any port but the gateway's HTTP.
networkPolicy:
  enabled: false
  # Each is a list as in a NetworkPolicy's `from`.
  grpcFrom: []
  metricsFrom: []

# These two need the Prometheus Operator.
serviceMonitor:
  enabled: false
  labels: {}
prometheusRule:
  enabled: false
  labels: {}
