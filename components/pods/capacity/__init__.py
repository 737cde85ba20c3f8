"""The capacity controller, which gets each waiting job the room that it needs.

On a node group with a topology, Kueue admits a job only onto nodes that exist and have room. The controller makes that
room: it asks Cluster Autoscaler for nodes, and it evicts borrowed work when no group can grow. Kueue alone admits jobs.
The controller also cordons a node whose GPU has failed, and returns the node's jobs to their queues.

The controller's terms:

- A *job* is one Kueue Workload, whether that stands for a Job, a pod or a group of pods.
- *Room* is the resources that a node has free.
- A *pool* is the part of a node group that is in one zone and has one capacity type.
- A *plain* group is a worker group with no topology. Kueue and the autoscaler need no help there.
- A *hold* is a Workload that runs nothing. Kueue counts it as admitted, and so gives its room to no job.
- To *promote* a job is to raise its priority by 1 for a moment, which makes Kueue consider the job at once.

`decide.decide` is a pure function from the cluster's state to what should be done. `state` reads that state from
watches, and `writes` turns a decision into calls of the Kubernetes API.

The package runs from a ConfigMap in a stock Python image, so it uses the standard library only.
"""
