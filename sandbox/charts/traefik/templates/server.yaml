{{- $labels := dict "app.kubernetes.io/name" "traefik" "app.kubernetes.io/instance" (print .Release.Name "-" .Release.Namespace) }}
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ .Release.Name }}
spec:
  replicas: {{ .Values.deployment.replicas }}
  selector:
    matchLabels: {{ toJson $labels }}
  template:
    metadata:
      labels: {{ merge (dict) $labels (.Values.deployment.podLabels | default dict) | toJson }}
      annotations: {{ toJson .Values.deployment.podAnnotations }}
    spec:
      serviceAccountName: {{ .Release.Name }}
      terminationGracePeriodSeconds: {{ .Values.deployment.terminationGracePeriodSeconds }}
      {{- range $field, $value := pick .Values "affinity" "nodeSelector" "priorityClassName" "tolerations" "topologySpreadConstraints" }}
      {{ $field }}: {{ tpl (toJson $value) $ }}
      {{- end }}
      containers:
        - name: traefik
          image: docker.io/traefik:v3.7.1
          args: {{- include "args" . | indent 12 }}
          resources: {{ toJson .Values.resources }}
          ports:
            {{- range $name, $port := .Values.ports }}
            {{- if $port.port }}
            - {name: {{ $name }}, containerPort: {{ $port.port }}}
            {{- end }}
            {{- end }}
          readinessProbe:
            httpGet: {path: /ping, port: {{ .Values.ports.traefik.port }}}
---
apiVersion: v1
kind: Service
metadata:
  name: {{ .Release.Name }}
spec:
  {{- toYaml .Values.service.spec | nindent 2 }}
  selector: {{ toJson $labels }}
  ports:
    {{- range $name, $port := .Values.ports }}
    {{- if and $port.exposedPort (dig "expose" "default" true $port) }}
    - name: {{ $name }}
      port: {{ $port.exposedPort }}
      targetPort: {{ $name }}
      {{- with $port.nodePort }}
      nodePort: {{ . }}
      {{- end }}
    {{- end }}
    {{- end }}
{{- if .Values.ingressClass.enabled }}
---
apiVersion: networking.k8s.io/v1
kind: IngressClass
metadata:
  name: {{ .Values.ingressClass.name | default .Release.Name }}
  annotations:
    ingressclass.kubernetes.io/is-default-class: {{ quote .Values.ingressClass.isDefaultClass }}
spec:
  controller: traefik.io/ingress-controller
{{- end }}
