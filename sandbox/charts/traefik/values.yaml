# Where the real chart has a default that matters, it is the same here.
deployment: {replicas: 1, terminationGracePeriodSeconds: 60}
ingressClass: {enabled: true, isDefaultClass: true}
log: {level: INFO}
ports:
  traefik: {port: 8080}
  web: {port: 8000, exposedPort: 80}
  websecure: {port: 8443, exposedPort: 443, http: {tls: {enabled: true}}}
providers:
  kubernetesCRD: {enabled: true}
  kubernetesIngress: {enabled: true, publishedService: {enabled: true}}
service:
  spec: {type: LoadBalancer}
