# Three teams share 16 GPUs. Each borrows what the others leave idle, and gives it back when they need it.
config:
  aws:region: us-west-2
  ml-platform:cluster: {version: "1.36", zones: [us-west-2a, us-west-2b]}
  ml-platform:nodeGroups:
    core: {instanceType: m6i.xlarge, max: 3, system: true}
    cpu: {instanceType: m6i.2xlarge, max: 6}  # No quota mentions it, so it is shared evenly.
    a10g: {instanceType: g5.12xlarge, max: 4}
  ml-platform:teams:
    vision:
      quota: {a10g: {gpu: 12}}
      weight: 2  # Twice the others' claim on idle GPUs.
      members: [arn:aws:iam::111122223333:role/vision]
      datasets: [example-datasets/images]
    language:
      quota: {a10g: {gpu: 4}}
    students:
      quota: {a10g: {gpu: 0}}
      borrowLimit: {a10g: {gpu: 2}}
      priority: low
