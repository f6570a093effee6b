{{/* A container's flags and variables. Takes (list $ NAME SERVICES). */}}
{{- define "parlor.settings" -}}
{{- $root := index . 0 }}{{ $name := index . 1 }}{{ $services := index . 2 }}
{{- $service := get $services $name }}{{ $prefix := include "parlor.name" $root }}
{{- /* Only an empty flag, and not an empty variable, says that a service is not deployed. */}}
{{- $absent := list }}
{{- range $other, $_ := omit $root.Values.services "gateway" }}
  {{- $calls := or (eq $name "gateway") (and (eq $name "players") (ne $other "connect4-ai")) }}
  {{- if and $calls (not (hasKey $services $other)) }}{{ $absent = append $absent (printf "--%s-address=" $other) }}{{ end }}
{{- end -}}
args: {{ toJson $absent }}
env:
  {{- range $other, $_ := omit $services "gateway" }}
  - name: PARLOR_{{ upper $other | replace "-" "_" }}_ADDRESS
    value: {{ $prefix }}-{{ $other }}.{{ $root.Release.Namespace }}.svc:50051
  {{- end }}
  {{- if not (has $name (list "gateway" "connect4-ai")) }}
  {{- $secret := $service.databaseSecret | default $root.Values.database.secret | default (printf "%s-postgres" $prefix) }}
  - name: PARLOR_DATABASE_URL
    valueFrom:
      secretKeyRef: { name: {{ quote $secret }}, key: url }
  - name: PARLOR_DATABASE_DIRECT_URL
    valueFrom:
      secretKeyRef: { name: {{ quote $secret }}, key: direct-url, optional: true }
  {{- end }}
  {{- if and (eq $name "gateway") $root.Values.webConfigMap }}
  - name: PARLOR_WEB_DIR
    value: /web
  {{- end }}
  {{- if not (hasKey $root.Values.settings "searches") }}
  # By itself a process would search on all the node's cores, and its demand would say little.
  - name: PARLOR_SEARCHES
    valueFrom:
      resourceFieldRef: { resource: requests.cpu, divisor: "1" }
  {{- end }}
  {{- range $flag, $value := $root.Values.settings }}
  - name: PARLOR_{{ upper $flag | replace "-" "_" }}
    value: {{ ternary $value (toJson $value) (kindIs "string" $value) | quote }}
  {{- end }}
  {{- with $service.env }}
  {{- toYaml . | nindent 2 }}
  {{- end }}
{{- end -}}
