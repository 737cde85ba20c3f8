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
    vision: {quota: {a10g: {gpu: 12}}, clusterQueueName: vision, secretEnv: {HF_TOKEN: hf-token}}
    language: {quota: {a10g: {gpu: 4}, h100: {gpu: 16}}, mounts: {archive: {readOnly: true}}}
  ml-platform:filesystems:
    archive: {id: fs-0123456789abcdef0, iamAuthorization: true}
  ml-platform:queues:
    vision-gpu:
      team: vision
      nodeGroup: a10g
      resources: {gpu: 1}
      image: nvidia/cuda:12.8.1-runtime-ubuntu24.04
      maxPods: 20
      podSpec: {imagePullSecrets: [{name: regcred}]}
  ml-platform:ingress:
    domain: ml.example.com
    hostedZoneId: Z0123456789ABCDEFGHIJ
    tls: true
    tlsSecretName: wildcard-tls
    annotations: {example.com/owner: platform}
  ml-platform:clearml:
    enabled: true
    ingress:
      files: {host: files.ml.example.com, tlsSecretName: files-tls, annotations: {example.com/owner: data}}
  ml-platform:mlflow:
    enabled: true
    storage: {type: s3}
  ml-platform:podSpec: {}
  ml-platform:secrets:
    hf-token: {secure: ciphertext}
