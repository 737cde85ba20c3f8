# A Ray cluster of a head and two workers with 4 GPUs each, for the length of one script. See docs/ray.md.
apiVersion: ray.io/v1
kind: RayJob
metadata:
  name: squares
  labels:
    kueue.x-k8s.io/queue-name: gpu
spec:
  entrypoint: python squares.py
  submissionMode: SidecarMode
  shutdownAfterJobFinishes: true
  rayClusterSpec:
    rayVersion: 2.61.0  # The version in the image.
    authOptions: {mode: token}
    headGroupSpec:
      rayStartParams:
        num-cpus: "0"  # Keeps tasks off the head.
        disable-usage-stats: "true"
      template:
        spec:
          serviceAccountName: task
          containers:
            - name: ray
              image: rayproject/ray:2.61.0-gpu
              workingDir: /code  # The entrypoint starts here.
              resources: {requests: {cpu: 1}, limits: {memory: 8Gi}}
              volumeMounts: [{name: code, mountPath: /code}]
          volumes: [{name: code, configMap: {name: squares}}]
    workerGroupSpecs:
      - groupName: workers
        replicas: &workers 2
        minReplicas: *workers
        maxReplicas: *workers
        rayStartParams: {}  # Kueue needs this key in each group, even if it is empty.
        template:
          spec:
            serviceAccountName: task
            containers:
              - name: ray
                image: rayproject/ray:2.61.0-gpu
                # Leave some CPU and memory for the head, or the head needs a GPU node to itself.
                resources: {requests: {cpu: 2}, limits: {memory: 32Gi, nvidia.com/gpu: 4}}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: squares
data:
  squares.py: |
    """Puts one actor on each worker's GPUs, and shares some work between the actors."""

    import ray


    @ray.remote(num_gpus=4)
    class Worker:
        def square(self, number):
            return number**2, ray.get_runtime_context().get_node_id()


    ray.init()
    workers = [Worker.remote() for _ in range(2)]
    squares, nodes = zip(*ray.get([workers[number % 2].square.remote(number) for number in range(10)]))
    print(f"{len(set(nodes))} workers with {ray.cluster_resources()['GPU']:.0f} GPUs: the sum is {sum(squares)}")
