# yaml-language-server: $schema=components/catalog/stack.schema.json
# A lab with two teams. Replace the account ID, the roles, the dataset, the people, the domain, the hosted zone, the
# OAuth client and the address for alerts with your own.
config:
  aws:region: us-west-2
  ml-platform:cluster:
    version: "1.36"
    zones: [us-west-2a, us-west-2b]
    admins: [arn:aws:iam::111122223333:role/platform-admin, arn:aws:iam::111122223333:role/ml-platform-deploy-prod]
    readers: [arn:aws:iam::111122223333:role/ml-platform-preview-prod]
  ml-platform:network: {natPerZone: true}
  ml-platform:nodeGroupDefaults: {diskSize: 200Gi}
  ml-platform:nodeGroups:
    core: {instanceType: m6i.2xlarge, min: 2, max: 4, system: true, diskSize: 100Gi}
    cpu: {instanceType: [r6i.2xlarge, r5.2xlarge], max: 20, spot: true, onDemandFallback: true}
    a10g: {instanceType: g5.12xlarge, max: 4}
    h100: {instanceType: p5.48xlarge, max: 2, zones: [us-west-2b], diskSize: 500Gi}
  # Both teams can use `cpu`, because no team has a quota on it, and `a10g`, because both have a quota on it.
  # Only `language` has a quota on `h100`, so `vision` cannot use that group. See docs/scheduling.md.
  ml-platform:teams:
    vision:
      quota: {a10g: {gpu: 12}}
      members: [arn:aws:iam::111122223333:role/vision]
      datasets: [example-datasets/images]
    language:
      quota: {a10g: {gpu: 4}, h100: {gpu: 16}}
      members: [arn:aws:iam::111122223333:role/language]
  ml-platform:users:
    researcher-1: {name: First Researcher, email: researcher-1@example.com, teams: [vision]}
    researcher-2: {email: researcher-2@example.com, teams: [vision, language]}
  ml-platform:queues:
    vision-cpu: {team: vision, nodeGroup: cpu}
    vision-gpu: {team: vision, nodeGroup: a10g}
    language-cpu: {team: language, nodeGroup: cpu}
    language-gpu: {team: language, nodeGroup: a10g}
    language-8xh100: {team: language, nodeGroup: h100, resources: {gpu: 8}}
  ml-platform:ingress:
    domain: ml.example.com
    hostedZoneId: Z0123456789ABCDEFGHIJ
  ml-platform:signOn: {provider: google, clientId: 123456789012-example.apps.googleusercontent.com}
  # A placeholder. Delete it, and run: pulumi config set --secret --path secrets.sign-on
  ml-platform:secrets:
    sign-on: {secure: your-ciphertext}
  ml-platform:monitoring:
    alerts: {email: operator@example.com}
  ml-platform:mlflow:
    replicas: 2
    database: {type: rds, multiAz: true}
