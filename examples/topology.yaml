# How Kueue places pods on each GPU group.
config:
  aws:region: us-west-2
  ml-platform:cluster: {version: "1.36", zones: [us-west-2a, us-west-2b]}
  ml-platform:nodeGroups:
    core: {instanceType: m6i.xlarge, max: 3, system: true}
    # The levels follow from the type: zone, AWS's network layers, node. Always on, so no job waits for the autoscaler.
    h100: {instanceType: p5.48xlarge, min: 2, max: 2}
    a10g:
      instanceType: g5.12xlarge
      max: 4
      labels: {example.com/fleet: a10g}
      nodeLabel: {example.com/fleet: a10g}
      taints: ["example.com/dedicated=training:NoSchedule"]
      topologyLevels: [topology.kubernetes.io/zone, kubernetes.io/hostname]
    # One-GPU tasks need no topology.
    t4: {instanceType: g4dn.xlarge, max: 8, zones: [us-west-2a, us-west-2b], topologyLevels: []}
