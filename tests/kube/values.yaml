# What the test changes in the chart, so that all of it fits a node of two cores.
image: { tag: test, pullPolicy: Never }
database:
  trial:
    image: localhost/parlor-postgres:test
settings: { rate-limit: 0, table-mb: 16 }
defaults:
  resources:
    requests: { cpu: 20m, memory: 32Mi }
services:
  connect4-ai:
    resources:
      requests: { cpu: 100m, memory: 64Mi }
      limits: { cpu: 200m }
    autoscaling: { maxReplicas: 3, scaleDownSeconds: 30 }
