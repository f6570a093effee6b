{{- if not .Values.keys.secret }}
{{- $name := printf "%s-keys" (include "parlor.name" .) }}
apiVersion: v1
kind: Secret
metadata:
  name: {{ $name }}
  labels:
    {{- include "parlor.labels" . | nindent 4 }}
  annotations:
    # Losing the keys would end every token, and with it every guest, so they outlive the release.
    helm.sh/resource-policy: keep
data: {{ (lookup "v1" "Secret" .Release.Namespace $name).data | default (dict "1.pem" (genPrivateKey "ed25519" | b64enc)) | toJson }}
{{- end }}
