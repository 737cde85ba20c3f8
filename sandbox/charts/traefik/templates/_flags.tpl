{{/* Takes a flag and a value. A nested value becomes one flag for each leaf, and `enabled` switches its parent. */}}
{{- define "flags" }}
  {{- $flag := first . }}
  {{- $value := last . }}
  {{- if kindIs "map" $value }}
    {{- if dig "enabled" true $value }}
      {{- range $key, $inner := $value }}
        {{- include "flags" (list (eq $key "enabled" | ternary $flag (printf "%s.%s" $flag $key)) $inner) }}
      {{- end }}
    {{- end }}
  {{- else if not (kindIs "invalid" $value) }}
- {{ printf "--%s=%s" $flag (join "," $value) | quote }}
  {{- end }}
{{- end }}

{{- define "args" }}
- --ping=true
  {{- include "flags" (list "log" .Values.log) }}
  {{- range $name, $port := .Values.ports }}
    {{- if $port.port }}
- --entryPoints.{{ $name }}.address=:{{ $port.port }}/tcp
      {{- $settings := pick $port "forwardedHeaders" "http" "proxyProtocol" "transport" }}
      {{- include "flags" (list (print "entryPoints." $name) $settings) | replace ".to=websecure" ".to=:443" }}
    {{- end }}
  {{- end }}
  {{- include "flags" (list "providers.kubernetescrd" .Values.providers.kubernetesCRD) }}
  {{- with .Values.providers.kubernetesIngress }}
    {{- include "flags" (list "providers.kubernetesingress" (omit . "publishedService")) }}
    {{- if and .enabled .publishedService.enabled }}
- --providers.kubernetesingress.ingressendpoint.publishedservice={{ $.Release.Namespace }}/{{ $.Release.Name }}
    {{- end }}
  {{- end }}
  {{- range .Values.additionalArguments }}
- {{ quote . }}
  {{- end }}
- --global.checkNewVersion=false
- --global.sendAnonymousUsage=false
{{- end }}
