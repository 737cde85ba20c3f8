# yaml-language-server: $schema=stack.schema.json
config:
  aws:region: us-west-2
  ml-platform:cluster:
    version: "1.36"
    zones: [us-west-2a, us-west-2b]
    # admins: [arn:aws:iam::111122223333:role/platform-admin]
  ml-platform:nodeGroups:
    core: {instanceType: m6i.xlarge, max: 3, system: true}
    gpu: {instanceType: g5.xlarge, max: 2}
