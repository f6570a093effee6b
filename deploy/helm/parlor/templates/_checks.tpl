{{/* Refuses the combinations of values that the schema cannot describe. */}}
{{- define "parlor.check" -}}
{{- $services := include "parlor.services" . | fromYaml -}}
{{- if not (hasKey $services "players") -}}
  {{- fail "services.players cannot be turned off: it makes the tokens that every other service takes" -}}
{{- end -}}
{{- if and (hasKey $services "connect4") (not (hasKey $services "connect4-ai")) -}}
  {{- fail "services.connect4 needs services.connect4-ai for its bots, hints and reviews" -}}
{{- end -}}
{{- range $name, $service := $services -}}
  {{- with $service.autoscaling -}}
    {{- if and .enabled (gt (int .minReplicas) (int .maxReplicas)) -}}
      {{- fail (printf "services.%s.autoscaling has a minReplicas above its maxReplicas" $name) -}}
    {{- end -}}
    {{- if and .enabled (eq .signal "demand") (not (has $name (list "connect4-ai" "sudoku" "mastermind"))) -}}
      {{- fail (printf "services.%s runs no searches, so it cannot scale on demand; use the signal cpu" $name) -}}
    {{- end -}}
  {{- end -}}
{{- end -}}
{{- with .Values.keys -}}
  {{- if and (or .publicSecret .serviceSecret) (not (and .secret .publicSecret .serviceSecret)) -}}
    {{- fail "keys.publicSecret and keys.serviceSecret go together, and with keys.secret" -}}
  {{- end -}}
{{- end -}}
{{- /* Settings become variables, and a process would not notice a mistyped one. */ -}}
{{- $flags := list
  "abandon-after" "backend-open-games" "base-path" "cors-origins" "embed-origins" "episode-idle" "episodes"
  "guest-limit" "keep-finished" "log-format" "log-level" "no-guests" "open-games" "otlp-endpoint" "rate-limit"
  "require-token" "schema-prefix" "searches" "start-afresh" "table-mb" "time-zone" "trusted-proxies" "web-dir"
  "webhook-networks" -}}
{{- range $flag, $_ := .Values.settings -}}
  {{- if or (hasSuffix "-address" $flag) (hasPrefix "tls-" $flag) (has $flag (list "http" "grpc" "admin" "keys" "data" "database-url" "database-direct-url")) -}}
    {{- fail (printf "settings.%s cannot be set: the chart fixes addresses, folders and TLS, and takes database URLs from database.secret" $flag) -}}
  {{- else if not (has $flag $flags) -}}
    {{- fail (printf "settings.%s is not a flag of Parlor; these are: %s" $flag (join ", " $flags)) -}}
  {{- end -}}
{{- end -}}
{{- if and .Values.ingress.enabled (not (and .Values.ingress.host (hasKey $services "gateway"))) -}}
  {{- fail "ingress needs ingress.host, and services.gateway" -}}
{{- end -}}
{{- end -}}
