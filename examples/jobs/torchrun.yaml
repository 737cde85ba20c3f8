# Data-parallel training on two whole p5.48xlarge nodes. docs/multi-node.md says what to change for other nodes.
apiVersion: batch/v1
kind: Job
metadata:
  name: torchrun
  labels:
    kueue.x-k8s.io/queue-name: gpu
spec:
  completionMode: Indexed
  completions: 2
  parallelism: 2
  backoffLimit: 0  # A restarted rank could not rejoin the others, so one failure fails the Job.
  podFailurePolicy:
    rules:
      # Kueue fails a pod whose node is removed before the pod gets there. The training has not begun, so try again.
      - {action: Ignore, onPodConditions: [{type: TerminatedByKueue, status: "True"}]}
  template:
    metadata:
      annotations:
        # Place the pods under one network switch if possible, and otherwise as close together as possible.
        kueue.x-k8s.io/podset-preferred-topology: topology.k8s.aws/network-node-layer-3
    spec:
      subdomain: torchrun  # With the Service below, this gives the first pod the DNS name torchrun-0.torchrun.
      restartPolicy: Never
      serviceAccountName: task
      containers:
        - name: train
          # This image has libfabric and aws-ofi-nccl. Without them, NCCL falls back to TCP.
          image: public.ecr.aws/deep-learning-containers/pytorch-training:2.9.0-gpu-py312-cu130-ubuntu22.04-ec2
          command:
            - torchrun
            - --nnodes=2
            - --nproc-per-node=gpu
            - --node-rank=$(NODE_RANK)
            - --master-addr=torchrun-0.torchrun
            - --master-port=29500
            - /code/train.py
          env:
            - name: NODE_RANK
              valueFrom: {fieldRef: {fieldPath: "metadata.annotations['batch.kubernetes.io/job-completion-index']"}}
            - {name: NCCL_DEBUG, value: INFO}
          resources:
            requests: {cpu: 180}
            limits: {memory: 1600Gi, nvidia.com/gpu: 8, vpc.amazonaws.com/efa: 32, hugepages-2Mi: 5Gi}
          volumeMounts:
            - {name: code, mountPath: /code}
            - {name: shm, mountPath: /dev/shm}
            - {name: scratch, mountPath: /scratch}
          workingDir: /scratch
      volumes:
        - {name: code, configMap: {name: torchrun}}
        - {name: shm, emptyDir: {medium: Memory}}
        - {name: scratch, emptyDir: {}}
---
apiVersion: v1
kind: Service
metadata:
  name: torchrun
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector:
    batch.kubernetes.io/job-name: torchrun
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: torchrun
data:
  train.py: |
    """Fits a line. Each rank draws its own data, and the gradients are averaged over all of them."""

    import os

    import torch
    import torch.distributed as dist

    on_gpu = torch.cuda.is_available()
    device = torch.device("cuda", int(os.environ["LOCAL_RANK"])) if on_gpu else torch.device("cpu")
    if on_gpu:
        torch.cuda.set_device(device)
    dist.init_process_group("nccl" if on_gpu else "gloo")
    torch.manual_seed(dist.get_rank())

    model = torch.nn.parallel.DistributedDataParallel(torch.nn.Linear(16, 1).to(device))
    optimizer = torch.optim.SGD(model.parameters(), lr=0.1)
    for _ in range(100):
        inputs = torch.randn(256, 16, device=device)
        loss = torch.nn.functional.mse_loss(model(inputs), inputs.sum(dim=1, keepdim=True))
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()

    if dist.get_rank() == 0:
        torch.save(model.module.state_dict(), "model.pt")
        print(f"{dist.get_world_size()} ranks, final loss {loss.item():.2g}")
    dist.destroy_process_group()
