# Users' stack files depend on these keys: each keeps its name and its meaning.
config:
  aws:region: us-west-2
  ml-platform:cluster:
    version: "1.36"
    zones: [us-west-2a, us-west-2b]
    admins: [arn:aws:iam::111122223333:role/platform-admin]
    auditLog: {enabled: true, retentionDays: 365, otherLogs: [authenticator]}
  ml-platform:nodeGroupDefaults: {diskSize: 100Gi}
  ml-platform:nodeGroups:
    core: {instanceType: m6i.2xlarge, min: 2, max: 4, system: true}
    cpu: {instanceType: [r5.2xlarge, r6i.2xlarge], max: 20, spot: true}
    a10g:
      instanceType: g5.12xlarge
      max: 4
      zones: [us-west-2a]
      diskSize: 200Gi
      labels: {example.com/fleet: gpu}
      nodeLabel: {example.com/fleet: gpu}
      taints: ["example.com/dedicated=training:NoSchedule"]
      topologyLevels: [topology.kubernetes.io/zone, kubernetes.io/hostname]
    h100: {instanceType: p5.48xlarge, max: 2, zones: [us-west-2b], efa: true, capacityBlock: cr-0123456789abcdef0}
  ml-platform:teams:
    vision:
      quota: {a10g: {gpu: 12}}
      clusterQueueName: vision
      maxRunTime: 7d
      monthlyBudget: 20000
      keysVersion: 2
      maxPriority: normal
      secretEnv: {HF_TOKEN: hf-token}
      policies: [arn:aws:iam::111122223333:policy/write-results]
    language: {quota: {a10g: {gpu: 4}, h100: {gpu: 16}}, mounts: {archive: {readOnly: true}}}
  ml-platform:filesystems:
    archive: {id: fs-0123456789abcdef0, iamAuthorization: true}
  ml-platform:defaultQueues: {enabled: false, gpus: [1, 2, 4, 8]}
  ml-platform:queues:
    vision-gpu:
      team: vision
      nodeGroup: a10g
      resources: {gpu: 1}
      image: nvidia/cuda:12.8.1-runtime-ubuntu24.04
      maxPods: 20
      nodes: 2
      podSpec: {imagePullSecrets: [{name: regcred}]}
    language-any: {team: language, nodeGroup: [a10g, h100]}
  ml-platform:users:
    researcher-1: {name: First Researcher, email: researcher-1@example.com, teams: [vision, language]}
  ml-platform:signOn: {provider: okta, issuer: https://example.okta.com, clientId: lab, clientSecret: okta}
  ml-platform:ingress:
    domain: ml.example.com
    hostedZoneId: Z0123456789ABCDEFGHIJ
    tls: true
    tlsSecretName: wildcard-tls
    annotations: {example.com/owner: platform}
  ml-platform:clearml:
    enabled: true
    redis:
      external: {host: redis.example.com, tls: true}
    ingress:
      files: {host: files.ml.example.com, tlsSecretName: files-tls, annotations: {example.com/owner: data}}
  ml-platform:mlflow:
    enabled: true
    storage: {type: s3, bucket: example-lab/mlflow}
    database:
      external: {host: db.example.com, port: 5432, tls: true, database: mlflow, username: mlflow, passwordSecret: db}
  ml-platform:monitoring:
    enabled: true
    alerts:
      email: [operator@example.com]
      slackSecret: slack
      heartbeatSecret: heartbeat
      idleGpuMinutes: 60
      manualUrl: https://git.example.com/lab/docs/monitoring.md
    prometheus: {size: 20Gi, keepDays: 60, intervalSeconds: 15}
    grafana: {ingress: {host: grafana.ml.example.com}}
  ml-platform:ray: {enabled: true, chartLocation: oci://registry.example.com/charts/kuberay-operator}
  ml-platform:registryMirrors: {docker.io: 111122223333.dkr.ecr.us-west-2.amazonaws.com/docker-hub}
  ml-platform:createdElsewhere: [PersistentVolumeClaim/lustre]
  ml-platform:podSpec: {}
  ml-platform:secrets:
    hf-token: {secure: ciphertext}
    okta: {secure: ciphertext}
    db: {secure: ciphertext}
    slack: {secure: ciphertext}
    heartbeat: {secure: ciphertext}
