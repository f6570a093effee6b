{{/* The start of every name. It leaves room for the longest service's, and for a StatefulSet's suffix. */}}
{{- define "parlor.name" -}}
{{- ternary .Release.Name (printf "%s-parlor" .Release.Name) (contains "parlor" .Release.Name) | trunc 40 | trimSuffix "-" -}}
{{- end -}}

{{/* What selects all of this release's pods. */}}
{{- define "parlor.selector" -}}
app.kubernetes.io/name: parlor
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end -}}

{{- define "parlor.labels" -}}
{{ include "parlor.selector" . }}
app.kubernetes.io/managed-by: {{ .Release.Service }}
helm.sh/chart: {{ .Chart.Name }}-{{ .Chart.Version | replace "+" "_" }}
{{- end -}}

{{/* The enabled services as YAML, by name, each with the defaults filled in. */}}
{{- define "parlor.services" -}}
{{- $enabled := dict -}}
{{- range $name, $own := .Values.services -}}
  {{- $service := mergeOverwrite (deepCopy $.Values.defaults) (deepCopy $own) -}}
  {{- if $service.enabled }}{{ $_ := set $enabled $name $service }}{{ end -}}
{{- end -}}
{{- toYaml $enabled -}}
{{- end -}}

{{/* Takes (list $ NAME). */}}
{{- define "parlor.image" -}}
{{- $root := first . -}}
image: {{ printf "%s/parlor-%s:%s" $root.Values.image.registry (last .) ($root.Values.image.tag | default $root.Chart.AppVersion) | quote }}
imagePullPolicy: {{ $root.Values.image.pullPolicy }}
{{- end -}}

{{/* What every pod has, as the restricted pod security standard asks. Takes (list $ USER). */}}
{{- define "parlor.pod" -}}
automountServiceAccountToken: false
# Kubernetes would set variables such as PARLOR_PORT for the Services, and Parlor reads its flags from such names.
enableServiceLinks: false
securityContext:
  runAsNonRoot: true
  runAsUser: {{ last . }}
  runAsGroup: {{ last . }}
  fsGroup: {{ last . }}
  fsGroupChangePolicy: OnRootMismatch
  seccompProfile: { type: RuntimeDefault }
{{- with (first .).Values.image.pullSecrets }}
imagePullSecrets:
{{- range . }}
  - name: {{ quote . }}
{{- end }}
{{- end }}
{{- end -}}

{{- define "parlor.containerSecurity" -}}
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities: { drop: [ALL] }
{{- end -}}

{{/* --base-path, without a final slash. */}}
{{- define "parlor.basePath" -}}
{{- get .Values.settings "base-path" | toString | trimSuffix "/" -}}
{{- end -}}
