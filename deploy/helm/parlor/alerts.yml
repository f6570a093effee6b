# Prometheus's alert rules for Parlor. They take each process's `job` to have "parlor" in its name.
groups:
  - name: parlor
    rules:
      - alert: ParlorReplicaDown
        expr: up{job=~".*parlor.*"} == 0
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.instance }} of {{ $labels.job }} has not answered for five minutes."

      - alert: ParlorServiceNotReady
        expr: max by (job, grpc_service) (parlor_ready) == 0
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: "No replica of {{ $labels.job }} can write to its database."

      - alert: ParlorCallsFailing
        expr: |
          sum by (job) (rate(parlor_http_requests_total{code=~"500|503"}[5m]))
            / sum by (job) (rate(parlor_http_requests_total[5m])) > 0.02
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: "{{ $value | humanizePercentage }} of the calls to {{ $labels.job }} fail. /readyz names a service that is away."

      - alert: ParlorInternalErrors
        # A call's first such error makes a new series, whose start is no increase.
        expr: |
          count by (job) (
            increase(parlor_grpc_calls_total{code="Internal"}[10m]) > 0
              or parlor_grpc_calls_total{code="Internal"} unless parlor_grpc_calls_total{code="Internal"} offset 10m
          )
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.job }} has failed inside. Its log has the cause."

      - alert: ParlorSearchesOverloaded
        expr: avg by (job) (avg_over_time(parlor_search_demand[5m])) > 1
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: "Searches keep waiting for a core in {{ $labels.job }}. Allow it more replicas."

      - alert: ParlorDamagedGames
        expr: sum by (game) (increase(parlor_damaged_games_total[1h])) > 0
        labels: { severity: warning }
        annotations:
          summary: "A stored game of {{ $labels.game }} cannot be read. The log has its id."
