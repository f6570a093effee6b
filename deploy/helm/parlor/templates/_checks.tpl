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
  "require-token" "schema-prefix" "searches" "start-afresh" "table-mb" "time-zone" "trusted-proxies"
  "webhook-networks" -}}
{{- range $flag, $_ := .Values.settings -}}
  {{- if or (hasSuffix "-address" $flag) (hasPrefix "tls-" $flag) (has $flag (list "http" "grpc" "admin" "keys" "data" "database-url" "database-direct-url")) -}}
    {{- fail (printf "settings.%s cannot be set: the chart fixes addresses, folders and TLS, and takes database URLs from database.secret" $flag) -}}
  {{- else if eq $flag "web-dir" -}}
    {{- fail "settings.web-dir cannot be set: put the folder's files in a ConfigMap, and name it in webConfigMap" -}}
  {{- else if not (has $flag $flags) -}}
    {{- fail (printf "settings.%s is not a flag of Parlor; these are: %s" $flag (join ", " $flags)) -}}
  {{- end -}}
{{- end -}}
{{- if and .Values.ingress.enabled (not (and .Values.ingress.host (hasKey $services "gateway"))) -}}
  {{- fail "ingress needs ingress.host, and services.gateway" -}}
{{- end -}}
{{- end -}}

{{/*
Helm gives a value that an upgrade leaves out its default. For these values that would move the services to an empty
trial database or to other keys, so the upgrade is refused if the running pods use a Secret of the operator's own.
*/}}
{{- define "parlor.checkUpgrade" -}}
{{- $prefix := include "parlor.name" . -}}
{{- $refusal := "%s is not set, but %s runs with the Secret %s. Give the upgrade all your values again, or --reuse-values" -}}
{{- range $name, $service := include "parlor.services" . | fromYaml -}}
  {{- $deployment := printf "%s-%s" $prefix $name -}}
  {{- $pod := lookup "apps/v1" "Deployment" $.Release.Namespace $deployment | dig "spec" "template" "spec" dict -}}
  {{- range $pod.volumes -}}
    {{- $secret := dig "secret" "secretName" "" . -}}
    {{- if and (eq .name "private-keys") (not $.Values.keys.secret) (ne $secret (printf "%s-keys" $prefix)) -}}
      {{- fail (printf $refusal "keys.secret" $deployment $secret) -}}
    {{- end -}}
  {{- end -}}
  {{- range $pod.containers -}}
    {{- range .env -}}
      {{- $secret := dig "valueFrom" "secretKeyRef" "name" "" . -}}
      {{- if and (eq .name "PARLOR_DATABASE_URL") (not (or $service.databaseSecret $.Values.database.secret)) (ne $secret (printf "%s-postgres" $prefix)) -}}
        {{- fail (printf $refusal "database.secret" $deployment $secret) -}}
      {{- end -}}
    {{- end -}}
  {{- end -}}
{{- end -}}
{{- end -}}
