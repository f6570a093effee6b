# For `promtool test rules`. Each alert must fire on its trouble, and stay silent on what only resembles it.
rule_files: [../../deploy/helm/parlor/alerts.yml]
tests:
  - interval: 1m
    input_series:
      - { series: 'up{job="parlor-memory", instance="a"}', values: 0x30 }
      - { series: 'up{job="parlor-memory", instance="restarts"}', values: 1x17 0 0 0 1x9 }
      - { series: 'up{job="other", instance="b"}', values: 0x30 }

      - { series: 'parlor_ready{job="parlor-memory", grpc_service="memory", instance="a"}', values: 0x30 }
      - { series: 'parlor_ready{job="parlor-sudoku", grpc_service="sudoku", instance="a"}', values: 0x30 }
      - { series: 'parlor_ready{job="parlor-sudoku", grpc_service="sudoku", instance="b"}', values: 1x30 }

      - { series: 'parlor_http_requests_total{job="parlor-gateway", code="200"}', values: 0+90x30 }
      - { series: 'parlor_http_requests_total{job="parlor-gateway", code="503"}', values: 0+10x30 }
      - { series: 'parlor_http_requests_total{job="parlor-refusing", code="429"}', values: 0+50x30 }
      - { series: 'parlor_http_requests_total{job="parlor-refusing", code="503"}', values: 0+1x30 }

      - { series: 'parlor_grpc_calls_total{job="parlor-memory", code="Internal"}', values: 1x15 2x15 }
      - { series: 'parlor_grpc_calls_total{job="parlor-players", code="Internal"}', values: _x15 1x15 }
      - { series: 'parlor_grpc_calls_total{job="parlor-sudoku", code="Internal"}', values: 1x30 }
      - { series: 'parlor_grpc_calls_total{job="parlor-sudoku", code="NotFound"}', values: 0+5x30 }

      - { series: 'parlor_search_demand{job="parlor-connect4-ai"}', values: 3x30 }
      - { series: 'parlor_search_demand{job="parlor-sudoku"}', values: 0x15 9 9 0x13 }

      - { series: 'parlor_damaged_games_total{game="memory"}', values: 0x15 1x15 }
      - { series: 'parlor_damaged_games_total{game="sudoku"}', values: 0x30 }
    alert_rule_test:
      - eval_time: 20m
        alertname: ParlorReplicaDown
        exp_alerts:
          - exp_labels: { severity: warning, job: parlor-memory, instance: a }
            exp_annotations: { summary: a of parlor-memory has not answered for five minutes. }
      - eval_time: 20m
        alertname: ParlorServiceNotReady
        exp_alerts:
          - exp_labels: { severity: critical, job: parlor-memory, grpc_service: memory }
            exp_annotations: { summary: No replica of parlor-memory can write to its database. }
      - eval_time: 20m
        alertname: ParlorCallsFailing
        exp_alerts:
          - exp_labels: { severity: critical, job: parlor-gateway }
            exp_annotations: { summary: 10% of the calls to parlor-gateway fail. /readyz names a service that is away. }
      - eval_time: 20m
        alertname: ParlorInternalErrors
        exp_alerts:
          - exp_labels: { severity: warning, job: parlor-memory }
            exp_annotations: { summary: parlor-memory has failed inside. Its log has the cause. }
          - exp_labels: { severity: warning, job: parlor-players }
            exp_annotations: { summary: parlor-players has failed inside. Its log has the cause. }
      - eval_time: 20m
        alertname: ParlorSearchesOverloaded
        exp_alerts:
          - exp_labels: { severity: warning, job: parlor-connect4-ai }
            exp_annotations: { summary: Searches keep waiting for a core in parlor-connect4-ai. Allow it more replicas. }
      - eval_time: 20m
        alertname: ParlorDamagedGames
        exp_alerts:
          - exp_labels: { severity: warning, game: memory }
            exp_annotations: { summary: A stored game of memory cannot be read. The log has its id. }
