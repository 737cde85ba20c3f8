# Two teams run Ray on 8 GPUs, through the same queues as their other jobs. See docs/ray.md.
config:
  aws:region: us-west-2
  ml-platform:cluster: {version: "1.36", zones: [us-west-2a, us-west-2b]}
  ml-platform:nodeGroups:
    core: {instanceType: m6i.xlarge, max: 3, system: true}
    cpu: {instanceType: m6i.2xlarge, max: 2}
    a10g: {instanceType: g5.12xlarge, max: 2}
  ml-platform:teams:
    vision:
      quota: {a10g: {gpu: 4}}
      members: [arn:aws:iam::111122223333:role/vision]
    language:
      quota: {a10g: {gpu: 4}}
      maxPriority: normal
  ml-platform:ray:
    enabled: true
