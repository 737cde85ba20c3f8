outputs:
  addresses:
    clearmlApi: http://api.clearml.localhost:8080
    clearmlApp: http://app.clearml.localhost:8080
    clearmlFiles: http://files.clearml.localhost:8080
    grafana: http://localhost:8080/grafana/
    mlflow: http://localhost:8080/mlflow/
  backupBucket: ml-platform-external-stores-backups-ae2129960a3eac832
  clearmlConf: '[secret]'
  clusterName: ml-platform-external-stores
  kubeconfigCommand: aws eks update-kubeconfig --name ml-platform-external-stores --region us-west-2
  loadBalancer: mlp-46d6c9084c844cb0a.elb.us-west-2.amazonaws.com
  logins:
    clearml:
      password: '[secret]'
      username: '[secret]'
    mlflow:
      password: '[secret]'
      username: '[secret]'
    monitoring:
      password: '[secret]'
      username: '[secret]'
  teams:
    default:
      bucket: ml-platform-external-stores-t-7c6dd0-06195c582a96c5972
      namespace: team-default
      role: arn:aws:iam::111122223333:role/mlp-team-default-b5658ca
  users: {}
resources:
  ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver:
    dependencies:
    - ml-platform:aws:Addons$ml-platform:aws:Role$aws:iam/role:Role::addons-ebs
    - ml-platform:aws:Addons$ml-platform:aws:Role$aws:iam/rolePolicyAttachment:RolePolicyAttachment::addons-ebs-AmazonEBSCSIDriverPolicy
    - ml-platform:aws:Cluster$aws:eks/cluster:Cluster::cluster
    - ml-platform:aws:NodeGroup$aws:eks/nodeGroup:NodeGroup::core.us-west-2a
    - ml-platform:aws:NodeGroup$aws:eks/nodeGroup:NodeGroup::core.us-west-2b
    inputs:
      addonName: aws-ebs-csi-driver
      clusterName: ml-platform-external-stores
      configurationValues: '{"controller": {"nodeSelector": {"ml-platform.io/node-group": "core"}}}'
      podIdentityAssociations:
      - roleArn: arn:aws:iam::111122223333:role/mlp-addons-ebs-255cdca
        serviceAccount: ebs-csi-controller-sa
      resolveConflictsOnCreate: OVERWRITE
      resolveConflictsOnUpdate: OVERWRITE
    parent: ml-platform:aws:Addons::addons
  ml-platform:aws:Addons$aws:eks/addon:Addon::coredns:
    dependencies:
    - ml-platform:aws:Cluster$aws:eks/cluster:Cluster::cluster
    - ml-platform:aws:NodeGroup$aws:eks/nodeGroup:NodeGroup::core.us-west-2a
    - ml-platform:aws:NodeGroup$aws:eks/nodeGroup:NodeGroup::core.us-west-2b
    inputs:
      addonName: coredns
      clusterName: ml-platform-external-stores
      configurationValues: '{"nodeSelector": {"ml-platform.io/node-group": "core"}}'
      resolveConflictsOnCreate: OVERWRITE
      resolveConflictsOnUpdate: OVERWRITE
    parent: ml-platform:aws:Addons::addons
  ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent:
    dependencies:
    - ml-platform:aws:Cluster$aws:eks/cluster:Cluster::cluster
    - ml-platform:aws:NodeGroup$aws:eks/nodeGroup:NodeGroup::core.us-west-2a
    - ml-platform:aws:NodeGroup$aws:eks/nodeGroup:NodeGroup::core.us-west-2b
    inputs:
      addonName: eks-node-monitoring-agent
      clusterName: ml-platform-external-stores
      configurationValues: '{"dcgmAgent": {"tolerations": [{"operator": "Exists"}]}, "nodeAgent": {"resources": {"requests": {"cpu": "0", "memory": "0"}}}}'
      resolveConflictsOnCreate: OVERWRITE
      resolveConflictsOnUpdate: OVERWRITE
    parent: ml-platform:aws:Addons::addons
  ml-platform:aws:Addons$ml-platform:aws:Role$aws:iam/role:Role::addons-ebs:
    inputs:
      assumeRolePolicy: '{"Version": "2012-10-17", "Statement": [{"Effect": "Allow", "Principal": {"Service": "pods.eks.amazonaws.com"}, "Action": ["sts:AssumeRole", "sts:TagSession"]}]}'
      namePrefix: mlp-addons-ebs-
    parent: ml-platform:aws:Addons$ml-platform:aws:Role::addons-ebs
  ? ml-platform:aws:Addons$ml-platform:aws:Role$aws:iam/rolePolicyAttachment:RolePolicyAttachment::addons-ebs-AmazonEBSCSIDriverPolicy
  : dependencies:
    - ml-platform:aws:Addons$ml-platform:aws:Role$aws:iam/role:Role::addons-ebs
    inputs:
      policyArn: arn:aws:iam::aws:policy/service-role/AmazonEBSCSIDriverPolicy
      role: mlp-addons-ebs-255cdca
    parent: ml-platform:aws:Addons$ml-platform:aws:Role::addons-ebs
  ml-platform:aws:Addons$ml-platform:aws:Role::addons-ebs: {}
  ml-platform:aws:Addons::addons: {}
  ml-platform:aws:Bucket$aws:s3/bucket:Bucket::backups:
    aliases:
    - ml-platform:aws:Bucket$aws:s3/bucketV2:BucketV2::backups
    - ml-platform:aws:Bucket$aws:s3/bucketV2:BucketV2::backups
    inputs:
      bucketPrefix: ml-platform-external-stores-backups-
      forceDestroy: false
    options:
      ignoreChanges:
      - bucketPrefix
    parent: ml-platform:aws:Bucket::backups
    protect: true
  ml-platform:aws:Bucket$aws:s3/bucket:Bucket::mlflow:
    aliases:
    - ml-platform:aws:Bucket$aws:s3/bucketV2:BucketV2::mlflow
    - ml-platform:aws:Bucket$aws:s3/bucketV2:BucketV2::mlflow
    inputs:
      bucketPrefix: ml-platform-external-stores-mlflow-
      forceDestroy: false
    options:
      ignoreChanges:
      - bucketPrefix
    parent: ml-platform:aws:Bucket::mlflow
    protect: true
  ml-platform:aws:Bucket$aws:s3/bucket:Bucket::team-default:
    aliases:
    - ml-platform:aws:Bucket$aws:s3/bucketV2:BucketV2::team-default
    - ml-platform:aws:Bucket$aws:s3/bucketV2:BucketV2::team-default
    inputs:
      bucketPrefix: ml-platform-external-stores-t-7c6dd0-
      forceDestroy: false
    options:
      ignoreChanges:
      - bucketPrefix
    parent: ml-platform:aws:Bucket::team-default
    protect: true
  ml-platform:aws:Bucket$aws:s3/bucketLifecycleConfiguration:BucketLifecycleConfiguration::backups:
    aliases:
    - ml-platform:aws:Bucket$aws:s3/bucketLifecycleConfigurationV2:BucketLifecycleConfigurationV2::backups
    dependencies:
    - ml-platform:aws:Bucket$aws:s3/bucket:Bucket::backups
    inputs:
      bucket: ml-platform-external-stores-backups-ae2129960a3eac832
      rules:
      - abortIncompleteMultipartUpload:
          daysAfterInitiation: 7
        filter:
          prefix: ''
        id: expire-old-versions
        noncurrentVersionExpiration:
          noncurrentDays: 30
        status: Enabled
    parent: ml-platform:aws:Bucket::backups
  ml-platform:aws:Bucket$aws:s3/bucketLifecycleConfiguration:BucketLifecycleConfiguration::mlflow:
    aliases:
    - ml-platform:aws:Bucket$aws:s3/bucketLifecycleConfigurationV2:BucketLifecycleConfigurationV2::mlflow
    dependencies:
    - ml-platform:aws:Bucket$aws:s3/bucket:Bucket::mlflow
    inputs:
      bucket: ml-platform-external-stores-mlflow-a218c1d837a667e4a
      rules:
      - abortIncompleteMultipartUpload:
          daysAfterInitiation: 7
        filter:
          prefix: ''
        id: expire-old-versions
        noncurrentVersionExpiration:
          noncurrentDays: 30
        status: Enabled
    parent: ml-platform:aws:Bucket::mlflow
  ml-platform:aws:Bucket$aws:s3/bucketLifecycleConfiguration:BucketLifecycleConfiguration::team-default:
    aliases:
    - ml-platform:aws:Bucket$aws:s3/bucketLifecycleConfigurationV2:BucketLifecycleConfigurationV2::team-default
    dependencies:
    - ml-platform:aws:Bucket$aws:s3/bucket:Bucket::team-default
    inputs:
      bucket: ml-platform-external-stores-t-7c6dd0-06195c582a96c5972
      rules:
      - abortIncompleteMultipartUpload:
          daysAfterInitiation: 7
        filter:
          prefix: ''
        id: expire-old-versions
        noncurrentVersionExpiration:
          noncurrentDays: 30
        status: Enabled
    parent: ml-platform:aws:Bucket::team-default
  ml-platform:aws:Bucket$aws:s3/bucketPolicy:BucketPolicy::backups:
    dependencies:
    - ml-platform:aws:Bucket$aws:s3/bucket:Bucket::backups
    - ml-platform:aws:Bucket$aws:s3/bucketPublicAccessBlock:BucketPublicAccessBlock::backups
    inputs:
      bucket: ml-platform-external-stores-backups-ae2129960a3eac832
      policy: '{"Version": "2012-10-17", "Statement": [{"Effect": "Deny", "Action": ["s3:*"], "Resource": ["arn:aws:s3:::ml-platform-external-stores-backups-ae2129960a3eac832", "arn:aws:s3:::ml-platform-external-stores-backups-ae2129960a3eac832/*"], "Condition": {"Bool": {"aws:SecureTransport": "false"}}, "Principal": "*"}]}'
    parent: ml-platform:aws:Bucket::backups
  ml-platform:aws:Bucket$aws:s3/bucketPolicy:BucketPolicy::mlflow:
    dependencies:
    - ml-platform:aws:Bucket$aws:s3/bucket:Bucket::mlflow
    - ml-platform:aws:Bucket$aws:s3/bucketPublicAccessBlock:BucketPublicAccessBlock::mlflow
    inputs:
      bucket: ml-platform-external-stores-mlflow-a218c1d837a667e4a
      policy: '{"Version": "2012-10-17", "Statement": [{"Effect": "Deny", "Action": ["s3:*"], "Resource": ["arn:aws:s3:::ml-platform-external-stores-mlflow-a218c1d837a667e4a", "arn:aws:s3:::ml-platform-external-stores-mlflow-a218c1d837a667e4a/*"], "Condition": {"Bool": {"aws:SecureTransport": "false"}}, "Principal": "*"}]}'
    parent: ml-platform:aws:Bucket::mlflow
  ml-platform:aws:Bucket$aws:s3/bucketPolicy:BucketPolicy::team-default:
    dependencies:
    - ml-platform:aws:Bucket$aws:s3/bucket:Bucket::team-default
    - ml-platform:aws:Bucket$aws:s3/bucketPublicAccessBlock:BucketPublicAccessBlock::team-default
    - ml-platform:aws:Role$aws:iam/role:Role::log-keeper
    inputs:
      bucket: ml-platform-external-stores-t-7c6dd0-06195c582a96c5972
      policy: '{"Version": "2012-10-17", "Statement": [{"Effect": "Deny", "Action": ["s3:*"], "Resource": ["arn:aws:s3:::ml-platform-external-stores-t-7c6dd0-06195c582a96c5972", "arn:aws:s3:::ml-platform-external-stores-t-7c6dd0-06195c582a96c5972/*"], "Condition": {"Bool": {"aws:SecureTransport": "false"}}, "Principal": "*"}, {"Effect": "Allow", "Action": ["s3:PutObject"], "Resource": ["arn:aws:s3:::ml-platform-external-stores-t-7c6dd0-06195c582a96c5972/job-logs/*"], "Principal": {"AWS": "arn:aws:iam::111122223333:role/mlp-log-keeper-f5380cb"}}]}'
    parent: ml-platform:aws:Bucket::team-default
  ml-platform:aws:Bucket$aws:s3/bucketPublicAccessBlock:BucketPublicAccessBlock::backups:
    dependencies:
    - ml-platform:aws:Bucket$aws:s3/bucket:Bucket::backups
    inputs:
      blockPublicAcls: true
      blockPublicPolicy: true
      bucket: ml-platform-external-stores-backups-ae2129960a3eac832
      ignorePublicAcls: true
      restrictPublicBuckets: true
    parent: ml-platform:aws:Bucket::backups
  ml-platform:aws:Bucket$aws:s3/bucketPublicAccessBlock:BucketPublicAccessBlock::mlflow:
    dependencies:
    - ml-platform:aws:Bucket$aws:s3/bucket:Bucket::mlflow
    inputs:
      blockPublicAcls: true
      blockPublicPolicy: true
      bucket: ml-platform-external-stores-mlflow-a218c1d837a667e4a
      ignorePublicAcls: true
      restrictPublicBuckets: true
    parent: ml-platform:aws:Bucket::mlflow
  ml-platform:aws:Bucket$aws:s3/bucketPublicAccessBlock:BucketPublicAccessBlock::team-default:
    dependencies:
    - ml-platform:aws:Bucket$aws:s3/bucket:Bucket::team-default
    inputs:
      blockPublicAcls: true
      blockPublicPolicy: true
      bucket: ml-platform-external-stores-t-7c6dd0-06195c582a96c5972
      ignorePublicAcls: true
      restrictPublicBuckets: true
    parent: ml-platform:aws:Bucket::team-default
  ml-platform:aws:Bucket$aws:s3/bucketVersioning:BucketVersioning::backups:
    aliases:
    - ml-platform:aws:Bucket$aws:s3/bucketVersioningV2:BucketVersioningV2::backups
    dependencies:
    - ml-platform:aws:Bucket$aws:s3/bucket:Bucket::backups
    inputs:
      bucket: ml-platform-external-stores-backups-ae2129960a3eac832
      versioningConfiguration:
        status: Enabled
    parent: ml-platform:aws:Bucket::backups
  ml-platform:aws:Bucket$aws:s3/bucketVersioning:BucketVersioning::mlflow:
    aliases:
    - ml-platform:aws:Bucket$aws:s3/bucketVersioningV2:BucketVersioningV2::mlflow
    dependencies:
    - ml-platform:aws:Bucket$aws:s3/bucket:Bucket::mlflow
    inputs:
      bucket: ml-platform-external-stores-mlflow-a218c1d837a667e4a
      versioningConfiguration:
        status: Enabled
    parent: ml-platform:aws:Bucket::mlflow
  ml-platform:aws:Bucket$aws:s3/bucketVersioning:BucketVersioning::team-default:
    aliases:
    - ml-platform:aws:Bucket$aws:s3/bucketVersioningV2:BucketVersioningV2::team-default
    dependencies:
    - ml-platform:aws:Bucket$aws:s3/bucket:Bucket::team-default
    inputs:
      bucket: ml-platform-external-stores-t-7c6dd0-06195c582a96c5972
      versioningConfiguration:
        status: Enabled
    parent: ml-platform:aws:Bucket::team-default
  ml-platform:aws:Bucket::backups: {}
  ml-platform:aws:Bucket::mlflow: {}
  ml-platform:aws:Bucket::team-default: {}
  ml-platform:aws:Cluster$aws:cloudwatch/logGroup:LogGroup::audit-log:
    inputs:
      name: /aws/eks/ml-platform-external-stores/cluster
      retentionInDays: 90
      tags:
        ml-platform.io/stack: ml-platform/external-stores
    parent: ml-platform:aws:Cluster::cluster
  ml-platform:aws:Cluster$aws:eks/accessEntry:AccessEntry::111122223333:role/deployer:
    dependencies:
    - ml-platform:aws:Cluster$aws:eks/cluster:Cluster::cluster
    inputs:
      clusterName: ml-platform-external-stores
      kubernetesGroups: []
      principalArn: arn:aws:iam::111122223333:role/deployer
    parent: ml-platform:aws:Cluster::cluster
  ml-platform:aws:Cluster$aws:eks/accessPolicyAssociation:AccessPolicyAssociation::111122223333:role/deployer:
    dependencies:
    - ml-platform:aws:Cluster$aws:eks/accessEntry:AccessEntry::111122223333:role/deployer
    - ml-platform:aws:Cluster$aws:eks/cluster:Cluster::cluster
    inputs:
      accessScope:
        type: cluster
      clusterName: ml-platform-external-stores
      policyArn: arn:aws:eks::aws:cluster-access-policy/AmazonEKSClusterAdminPolicy
      principalArn: arn:aws:iam::111122223333:role/deployer
    parent: ml-platform:aws:Cluster::cluster
  ml-platform:aws:Cluster$aws:eks/addon:Addon::eks-pod-identity-agent:
    dependencies:
    - ml-platform:aws:Cluster$aws:eks/cluster:Cluster::cluster
    inputs:
      addonName: eks-pod-identity-agent
      clusterName: ml-platform-external-stores
      resolveConflictsOnCreate: OVERWRITE
      resolveConflictsOnUpdate: OVERWRITE
    parent: ml-platform:aws:Cluster::cluster
  ml-platform:aws:Cluster$aws:eks/addon:Addon::kube-proxy:
    dependencies:
    - ml-platform:aws:Cluster$aws:eks/cluster:Cluster::cluster
    inputs:
      addonName: kube-proxy
      clusterName: ml-platform-external-stores
      resolveConflictsOnCreate: OVERWRITE
      resolveConflictsOnUpdate: OVERWRITE
    parent: ml-platform:aws:Cluster::cluster
  ml-platform:aws:Cluster$aws:eks/addon:Addon::vpc-cni:
    dependencies:
    - ml-platform:aws:Cluster$aws:eks/cluster:Cluster::cluster
    inputs:
      addonName: vpc-cni
      clusterName: ml-platform-external-stores
      configurationValues: '{"enableNetworkPolicy": "true"}'
      resolveConflictsOnCreate: OVERWRITE
      resolveConflictsOnUpdate: OVERWRITE
    parent: ml-platform:aws:Cluster::cluster
  ml-platform:aws:Cluster$aws:eks/cluster:Cluster::cluster:
    dependencies:
    - ml-platform:aws:Cluster$aws:cloudwatch/logGroup:LogGroup::audit-log
    - ml-platform:aws:Cluster$ml-platform:aws:Role$aws:iam/role:Role::cluster
    - ml-platform:aws:Cluster$ml-platform:aws:Role$aws:iam/rolePolicyAttachment:RolePolicyAttachment::cluster-AmazonEKSClusterPolicy
    - ml-platform:aws:Network$aws:ec2/subnet:Subnet::network-private-us-west-2a
    - ml-platform:aws:Network$aws:ec2/subnet:Subnet::network-private-us-west-2b
    inputs:
      accessConfig:
        authenticationMode: API
        bootstrapClusterCreatorAdminPermissions: false
      bootstrapSelfManagedAddons: false
      enabledClusterLogTypes:
      - audit
      name: ml-platform-external-stores
      roleArn: arn:aws:iam::111122223333:role/mlp-cluster-421924d
      version: '1.36'
      vpcConfig:
        endpointPrivateAccess: true
        endpointPublicAccess: true
        subnetIds:
        - subnet-db63b44c6305fc51c
        - subnet-62706376e90680c21
    options:
      ignoreChanges:
      - bootstrapSelfManagedAddons
      - accessConfig.bootstrapClusterCreatorAdminPermissions
    parent: ml-platform:aws:Cluster::cluster
    protect: true
  ml-platform:aws:Cluster$ml-platform:aws:Role$aws:iam/role:Role::cluster:
    inputs:
      assumeRolePolicy: '{"Version": "2012-10-17", "Statement": [{"Effect": "Allow", "Principal": {"Service": "eks.amazonaws.com"}, "Action": ["sts:AssumeRole", "sts:TagSession"]}]}'
      namePrefix: mlp-cluster-
    parent: ml-platform:aws:Cluster$ml-platform:aws:Role::cluster
  ml-platform:aws:Cluster$ml-platform:aws:Role$aws:iam/role:Role::cluster-nodes:
    inputs:
      assumeRolePolicy: '{"Version": "2012-10-17", "Statement": [{"Effect": "Allow", "Principal": {"Service": "ec2.amazonaws.com"}, "Action": ["sts:AssumeRole"]}]}'
      namePrefix: mlp-cluster-nodes-
    parent: ml-platform:aws:Cluster$ml-platform:aws:Role::cluster-nodes
  ml-platform:aws:Cluster$ml-platform:aws:Role$aws:iam/rolePolicyAttachment:RolePolicyAttachment::cluster-AmazonEKSClusterPolicy:
    dependencies:
    - ml-platform:aws:Cluster$ml-platform:aws:Role$aws:iam/role:Role::cluster
    inputs:
      policyArn: arn:aws:iam::aws:policy/AmazonEKSClusterPolicy
      role: mlp-cluster-421924d
    parent: ml-platform:aws:Cluster$ml-platform:aws:Role::cluster
  ? ml-platform:aws:Cluster$ml-platform:aws:Role$aws:iam/rolePolicyAttachment:RolePolicyAttachment::cluster-nodes-AmazonEC2ContainerRegistryReadOnly
  : dependencies:
    - ml-platform:aws:Cluster$ml-platform:aws:Role$aws:iam/role:Role::cluster-nodes
    inputs:
      policyArn: arn:aws:iam::aws:policy/AmazonEC2ContainerRegistryReadOnly
      role: mlp-cluster-nodes-5d45b83
    parent: ml-platform:aws:Cluster$ml-platform:aws:Role::cluster-nodes
  ? ml-platform:aws:Cluster$ml-platform:aws:Role$aws:iam/rolePolicyAttachment:RolePolicyAttachment::cluster-nodes-AmazonEKSWorkerNodePolicy
  : dependencies:
    - ml-platform:aws:Cluster$ml-platform:aws:Role$aws:iam/role:Role::cluster-nodes
    inputs:
      policyArn: arn:aws:iam::aws:policy/AmazonEKSWorkerNodePolicy
      role: mlp-cluster-nodes-5d45b83
    parent: ml-platform:aws:Cluster$ml-platform:aws:Role::cluster-nodes
  ? ml-platform:aws:Cluster$ml-platform:aws:Role$aws:iam/rolePolicyAttachment:RolePolicyAttachment::cluster-nodes-AmazonEKS_CNI_Policy
  : dependencies:
    - ml-platform:aws:Cluster$ml-platform:aws:Role$aws:iam/role:Role::cluster-nodes
    inputs:
      policyArn: arn:aws:iam::aws:policy/AmazonEKS_CNI_Policy
      role: mlp-cluster-nodes-5d45b83
    parent: ml-platform:aws:Cluster$ml-platform:aws:Role::cluster-nodes
  ? ml-platform:aws:Cluster$ml-platform:aws:Role$aws:iam/rolePolicyAttachment:RolePolicyAttachment::cluster-nodes-AmazonSSMManagedInstanceCore
  : dependencies:
    - ml-platform:aws:Cluster$ml-platform:aws:Role$aws:iam/role:Role::cluster-nodes
    inputs:
      policyArn: arn:aws:iam::aws:policy/AmazonSSMManagedInstanceCore
      role: mlp-cluster-nodes-5d45b83
    parent: ml-platform:aws:Cluster$ml-platform:aws:Role::cluster-nodes
  ml-platform:aws:Cluster$ml-platform:aws:Role::cluster: {}
  ml-platform:aws:Cluster$ml-platform:aws:Role::cluster-nodes: {}
  ml-platform:aws:Cluster::cluster: {}
  ml-platform:aws:LoadBalancer$aws:autoscaling/attachment:Attachment::front-door-http-core.us-west-2a:
    dependencies:
    - ml-platform:aws:LoadBalancer$aws:lb/targetGroup:TargetGroup::front-door-http
    - ml-platform:aws:NodeGroup$aws:eks/nodeGroup:NodeGroup::core.us-west-2a
    inputs:
      autoscalingGroupName: eks-core-a-0bb898-26ae139a87b94ce86
      lbTargetGroupArn: arn:aws:lb:us-west-2:111122223333:targetgroup/mlp-4106322
    parent: ml-platform:aws:LoadBalancer::front-door
  ml-platform:aws:LoadBalancer$aws:autoscaling/attachment:Attachment::front-door-http-core.us-west-2b:
    dependencies:
    - ml-platform:aws:LoadBalancer$aws:lb/targetGroup:TargetGroup::front-door-http
    - ml-platform:aws:NodeGroup$aws:eks/nodeGroup:NodeGroup::core.us-west-2b
    inputs:
      autoscalingGroupName: eks-core-b-45ed4b-8bacf76c5d3fe1fc1
      lbTargetGroupArn: arn:aws:lb:us-west-2:111122223333:targetgroup/mlp-4106322
    parent: ml-platform:aws:LoadBalancer::front-door
  ml-platform:aws:LoadBalancer$aws:ec2/securityGroup:SecurityGroup::front-door:
    dependencies:
    - ml-platform:aws:Network$aws:ec2/vpc:Vpc::network
    inputs:
      description: Front door
      vpcId: vpc-e0d1deac7b82cd469
    parent: ml-platform:aws:LoadBalancer::front-door
  ml-platform:aws:LoadBalancer$aws:lb/listener:Listener::front-door-http:
    aliases:
    - ml-platform:aws:LoadBalancer$aws:elasticloadbalancingv2/listener:Listener::front-door-http
    dependencies:
    - ml-platform:aws:LoadBalancer$aws:lb/loadBalancer:LoadBalancer::front-door
    - ml-platform:aws:LoadBalancer$aws:lb/targetGroup:TargetGroup::front-door-http
    inputs:
      defaultActions:
      - targetGroupArn: arn:aws:lb:us-west-2:111122223333:targetgroup/mlp-4106322
        type: forward
      loadBalancerArn: arn:aws:lb:us-west-2:111122223333:loadbalancer/mlp-46d6c90
      port: 80
      protocol: TCP
    options:
      deleteBeforeReplace: true
    parent: ml-platform:aws:LoadBalancer::front-door
  ml-platform:aws:LoadBalancer$aws:lb/loadBalancer:LoadBalancer::front-door:
    aliases:
    - ml-platform:aws:LoadBalancer$aws:elasticloadbalancingv2/loadBalancer:LoadBalancer::front-door
    dependencies:
    - ml-platform:aws:LoadBalancer$aws:ec2/securityGroup:SecurityGroup::front-door
    - ml-platform:aws:Network$aws:ec2/subnet:Subnet::network-private-us-west-2a
    - ml-platform:aws:Network$aws:ec2/subnet:Subnet::network-private-us-west-2b
    inputs:
      enableCrossZoneLoadBalancing: true
      internal: true
      loadBalancerType: network
      namePrefix: mlp-
      securityGroups:
      - securitygroup-70d80054a2cfdb0fb
      subnets:
      - subnet-db63b44c6305fc51c
      - subnet-62706376e90680c21
    parent: ml-platform:aws:LoadBalancer::front-door
  ml-platform:aws:LoadBalancer$aws:lb/targetGroup:TargetGroup::front-door-http:
    aliases:
    - ml-platform:aws:LoadBalancer$aws:elasticloadbalancingv2/targetGroup:TargetGroup::front-door-http
    dependencies:
    - ml-platform:aws:Network$aws:ec2/vpc:Vpc::network
    inputs:
      deregistrationDelay: 120
      healthCheck:
        healthyThreshold: 2
        interval: 10
        protocol: TCP
        unhealthyThreshold: 2
      namePrefix: mlp-
      port: 30080
      preserveClientIp: 'false'
      protocol: TCP
      targetType: instance
      vpcId: vpc-e0d1deac7b82cd469
    parent: ml-platform:aws:LoadBalancer::front-door
  ml-platform:aws:LoadBalancer$aws:vpc/securityGroupEgressRule:SecurityGroupEgressRule::front-door-http-to-nodes:
    dependencies:
    - ml-platform:aws:Cluster$aws:eks/cluster:Cluster::cluster
    - ml-platform:aws:LoadBalancer$aws:ec2/securityGroup:SecurityGroup::front-door
    inputs:
      fromPort: 30080
      ipProtocol: tcp
      referencedSecurityGroupId: sg-c0363d4758ab125d8
      securityGroupId: securitygroup-70d80054a2cfdb0fb
      toPort: 30080
    parent: ml-platform:aws:LoadBalancer::front-door
  ml-platform:aws:LoadBalancer$aws:vpc/securityGroupIngressRule:SecurityGroupIngressRule::front-door-http-from-10.0.0.0/16:
    dependencies:
    - ml-platform:aws:LoadBalancer$aws:ec2/securityGroup:SecurityGroup::front-door
    inputs:
      cidrIpv4: 10.0.0.0/16
      fromPort: 80
      ipProtocol: tcp
      securityGroupId: securitygroup-70d80054a2cfdb0fb
      toPort: 80
    parent: ml-platform:aws:LoadBalancer::front-door
  ml-platform:aws:LoadBalancer$aws:vpc/securityGroupIngressRule:SecurityGroupIngressRule::front-door-http-from-10.0.0.0/8:
    dependencies:
    - ml-platform:aws:LoadBalancer$aws:ec2/securityGroup:SecurityGroup::front-door
    inputs:
      cidrIpv4: 10.0.0.0/8
      fromPort: 80
      ipProtocol: tcp
      securityGroupId: securitygroup-70d80054a2cfdb0fb
      toPort: 80
    parent: ml-platform:aws:LoadBalancer::front-door
  ml-platform:aws:LoadBalancer$aws:vpc/securityGroupIngressRule:SecurityGroupIngressRule::front-door-http-from-172.16.0.0/12:
    dependencies:
    - ml-platform:aws:LoadBalancer$aws:ec2/securityGroup:SecurityGroup::front-door
    inputs:
      cidrIpv4: 172.16.0.0/12
      fromPort: 80
      ipProtocol: tcp
      securityGroupId: securitygroup-70d80054a2cfdb0fb
      toPort: 80
    parent: ml-platform:aws:LoadBalancer::front-door
  ml-platform:aws:LoadBalancer$aws:vpc/securityGroupIngressRule:SecurityGroupIngressRule::front-door-http-from-192.168.0.0/16:
    dependencies:
    - ml-platform:aws:LoadBalancer$aws:ec2/securityGroup:SecurityGroup::front-door
    inputs:
      cidrIpv4: 192.168.0.0/16
      fromPort: 80
      ipProtocol: tcp
      securityGroupId: securitygroup-70d80054a2cfdb0fb
      toPort: 80
    parent: ml-platform:aws:LoadBalancer::front-door
  ml-platform:aws:LoadBalancer$aws:vpc/securityGroupIngressRule:SecurityGroupIngressRule::front-door-http-to-nodes:
    dependencies:
    - ml-platform:aws:Cluster$aws:eks/cluster:Cluster::cluster
    - ml-platform:aws:LoadBalancer$aws:ec2/securityGroup:SecurityGroup::front-door
    inputs:
      fromPort: 30080
      ipProtocol: tcp
      referencedSecurityGroupId: securitygroup-70d80054a2cfdb0fb
      securityGroupId: sg-c0363d4758ab125d8
      toPort: 30080
    parent: ml-platform:aws:LoadBalancer::front-door
  ml-platform:aws:LoadBalancer::front-door: {}
  ml-platform:aws:Network$aws:ec2/eip:Eip::network-public-us-west-2a:
    dependencies:
    - ml-platform:aws:Network$aws:ec2/internetGateway:InternetGateway::network
    inputs:
      domain: vpc
      tags:
        Name: ml-platform-external-stores network-public-us-west-2a
    parent: ml-platform:aws:Network::network
  ml-platform:aws:Network$aws:ec2/internetGateway:InternetGateway::network:
    dependencies:
    - ml-platform:aws:Network$aws:ec2/vpc:Vpc::network
    inputs:
      tags:
        Name: ml-platform-external-stores
      vpcId: vpc-e0d1deac7b82cd469
    parent: ml-platform:aws:Network::network
  ml-platform:aws:Network$aws:ec2/natGateway:NatGateway::network-public-us-west-2a:
    dependencies:
    - ml-platform:aws:Network$aws:ec2/eip:Eip::network-public-us-west-2a
    - ml-platform:aws:Network$aws:ec2/route:Route::network-public
    - ml-platform:aws:Network$aws:ec2/routeTableAssociation:RouteTableAssociation::network-public-us-west-2a
    - ml-platform:aws:Network$aws:ec2/subnet:Subnet::network-public-us-west-2a
    inputs:
      allocationId: eipalloc-d2318b99ec49ce226
      subnetId: subnet-af977bd064df15aaa
      tags:
        Name: ml-platform-external-stores network-public-us-west-2a
    parent: ml-platform:aws:Network::network
  ml-platform:aws:Network$aws:ec2/route:Route::network-private-us-west-2a:
    dependencies:
    - ml-platform:aws:Network$aws:ec2/natGateway:NatGateway::network-public-us-west-2a
    - ml-platform:aws:Network$aws:ec2/routeTable:RouteTable::network-private-us-west-2a
    inputs:
      destinationCidrBlock: 0.0.0.0/0
      natGatewayId: natgateway-c221ebaba5915b9aa
      routeTableId: routetable-76b504e1d93ef5554
    parent: ml-platform:aws:Network::network
  ml-platform:aws:Network$aws:ec2/route:Route::network-private-us-west-2b:
    dependencies:
    - ml-platform:aws:Network$aws:ec2/natGateway:NatGateway::network-public-us-west-2a
    - ml-platform:aws:Network$aws:ec2/routeTable:RouteTable::network-private-us-west-2b
    inputs:
      destinationCidrBlock: 0.0.0.0/0
      natGatewayId: natgateway-c221ebaba5915b9aa
      routeTableId: routetable-fe4bb6e6dbbc84d0a
    parent: ml-platform:aws:Network::network
  ml-platform:aws:Network$aws:ec2/route:Route::network-public:
    dependencies:
    - ml-platform:aws:Network$aws:ec2/internetGateway:InternetGateway::network
    - ml-platform:aws:Network$aws:ec2/routeTable:RouteTable::network-public
    inputs:
      destinationCidrBlock: 0.0.0.0/0
      gatewayId: internetgateway-c3c00867598b82967
      routeTableId: routetable-f18d0111badede601
    parent: ml-platform:aws:Network::network
  ml-platform:aws:Network$aws:ec2/routeTable:RouteTable::network-private-us-west-2a:
    dependencies:
    - ml-platform:aws:Network$aws:ec2/vpc:Vpc::network
    inputs:
      tags:
        Name: ml-platform-external-stores network-private-us-west-2a
      vpcId: vpc-e0d1deac7b82cd469
    parent: ml-platform:aws:Network::network
  ml-platform:aws:Network$aws:ec2/routeTable:RouteTable::network-private-us-west-2b:
    dependencies:
    - ml-platform:aws:Network$aws:ec2/vpc:Vpc::network
    inputs:
      tags:
        Name: ml-platform-external-stores network-private-us-west-2b
      vpcId: vpc-e0d1deac7b82cd469
    parent: ml-platform:aws:Network::network
  ml-platform:aws:Network$aws:ec2/routeTable:RouteTable::network-public:
    dependencies:
    - ml-platform:aws:Network$aws:ec2/vpc:Vpc::network
    inputs:
      tags:
        Name: ml-platform-external-stores network-public
      vpcId: vpc-e0d1deac7b82cd469
    parent: ml-platform:aws:Network::network
  ml-platform:aws:Network$aws:ec2/routeTableAssociation:RouteTableAssociation::network-private-us-west-2a:
    dependencies:
    - ml-platform:aws:Network$aws:ec2/routeTable:RouteTable::network-private-us-west-2a
    - ml-platform:aws:Network$aws:ec2/subnet:Subnet::network-private-us-west-2a
    inputs:
      routeTableId: routetable-76b504e1d93ef5554
      subnetId: subnet-db63b44c6305fc51c
    parent: ml-platform:aws:Network::network
  ml-platform:aws:Network$aws:ec2/routeTableAssociation:RouteTableAssociation::network-private-us-west-2b:
    dependencies:
    - ml-platform:aws:Network$aws:ec2/routeTable:RouteTable::network-private-us-west-2b
    - ml-platform:aws:Network$aws:ec2/subnet:Subnet::network-private-us-west-2b
    inputs:
      routeTableId: routetable-fe4bb6e6dbbc84d0a
      subnetId: subnet-62706376e90680c21
    parent: ml-platform:aws:Network::network
  ml-platform:aws:Network$aws:ec2/routeTableAssociation:RouteTableAssociation::network-public-us-west-2a:
    dependencies:
    - ml-platform:aws:Network$aws:ec2/routeTable:RouteTable::network-public
    - ml-platform:aws:Network$aws:ec2/subnet:Subnet::network-public-us-west-2a
    inputs:
      routeTableId: routetable-f18d0111badede601
      subnetId: subnet-af977bd064df15aaa
    parent: ml-platform:aws:Network::network
  ml-platform:aws:Network$aws:ec2/routeTableAssociation:RouteTableAssociation::network-public-us-west-2b:
    dependencies:
    - ml-platform:aws:Network$aws:ec2/routeTable:RouteTable::network-public
    - ml-platform:aws:Network$aws:ec2/subnet:Subnet::network-public-us-west-2b
    inputs:
      routeTableId: routetable-f18d0111badede601
      subnetId: subnet-44323d664c637ebae
    parent: ml-platform:aws:Network::network
  ml-platform:aws:Network$aws:ec2/subnet:Subnet::network-private-us-west-2a:
    dependencies:
    - ml-platform:aws:Network$aws:ec2/vpc:Vpc::network
    inputs:
      availabilityZone: us-west-2a
      cidrBlock: 10.0.0.0/19
      tags:
        Name: ml-platform-external-stores network-private-us-west-2a
      vpcId: vpc-e0d1deac7b82cd469
    parent: ml-platform:aws:Network::network
  ml-platform:aws:Network$aws:ec2/subnet:Subnet::network-private-us-west-2b:
    dependencies:
    - ml-platform:aws:Network$aws:ec2/vpc:Vpc::network
    inputs:
      availabilityZone: us-west-2b
      cidrBlock: 10.0.32.0/19
      tags:
        Name: ml-platform-external-stores network-private-us-west-2b
      vpcId: vpc-e0d1deac7b82cd469
    parent: ml-platform:aws:Network::network
  ml-platform:aws:Network$aws:ec2/subnet:Subnet::network-public-us-west-2a:
    dependencies:
    - ml-platform:aws:Network$aws:ec2/vpc:Vpc::network
    inputs:
      availabilityZone: us-west-2a
      cidrBlock: 10.0.224.0/22
      tags:
        Name: ml-platform-external-stores network-public-us-west-2a
      vpcId: vpc-e0d1deac7b82cd469
    parent: ml-platform:aws:Network::network
  ml-platform:aws:Network$aws:ec2/subnet:Subnet::network-public-us-west-2b:
    dependencies:
    - ml-platform:aws:Network$aws:ec2/vpc:Vpc::network
    inputs:
      availabilityZone: us-west-2b
      cidrBlock: 10.0.228.0/22
      tags:
        Name: ml-platform-external-stores network-public-us-west-2b
      vpcId: vpc-e0d1deac7b82cd469
    parent: ml-platform:aws:Network::network
  ml-platform:aws:Network$aws:ec2/vpc:Vpc::network:
    inputs:
      cidrBlock: 10.0.0.0/16
      enableDnsHostnames: true
      tags:
        Name: ml-platform-external-stores
    parent: ml-platform:aws:Network::network
  ml-platform:aws:Network$aws:ec2/vpcEndpoint:VpcEndpoint::network-s3:
    dependencies:
    - ml-platform:aws:Network$aws:ec2/routeTable:RouteTable::network-private-us-west-2a
    - ml-platform:aws:Network$aws:ec2/routeTable:RouteTable::network-private-us-west-2b
    - ml-platform:aws:Network$aws:ec2/vpc:Vpc::network
    inputs:
      routeTableIds:
      - routetable-76b504e1d93ef5554
      - routetable-fe4bb6e6dbbc84d0a
      serviceName: com.amazonaws.us-west-2.s3
      tags:
        Name: ml-platform-external-stores s3
      vpcEndpointType: Gateway
      vpcId: vpc-e0d1deac7b82cd469
    parent: ml-platform:aws:Network::network
  ml-platform:aws:Network::network: {}
  ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::core.us-west-2a/label/eks.amazonaws.com/capacityType:
    dependencies:
    - ml-platform:aws:NodeGroup$aws:eks/nodeGroup:NodeGroup::core.us-west-2a
    inputs:
      autoscalingGroupName: eks-core-a-0bb898-26ae139a87b94ce86
      tag:
        key: k8s.io/cluster-autoscaler/node-template/label/eks.amazonaws.com/capacityType
        propagateAtLaunch: false
        value: ON_DEMAND
    parent: ml-platform:aws:NodeGroup::core
  ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::core.us-west-2a/label/ml-platform.io/node-group:
    dependencies:
    - ml-platform:aws:NodeGroup$aws:eks/nodeGroup:NodeGroup::core.us-west-2a
    inputs:
      autoscalingGroupName: eks-core-a-0bb898-26ae139a87b94ce86
      tag:
        key: k8s.io/cluster-autoscaler/node-template/label/ml-platform.io/node-group
        propagateAtLaunch: false
        value: core
    parent: ml-platform:aws:NodeGroup::core
  ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::core.us-west-2a/ml-platform.io/pool:
    dependencies:
    - ml-platform:aws:NodeGroup$aws:eks/nodeGroup:NodeGroup::core.us-west-2a
    inputs:
      autoscalingGroupName: eks-core-a-0bb898-26ae139a87b94ce86
      tag:
        key: ml-platform.io/pool
        propagateAtLaunch: false
        value: core.us-west-2a
    parent: ml-platform:aws:NodeGroup::core
  ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::core.us-west-2a/resources/cpu:
    dependencies:
    - ml-platform:aws:NodeGroup$aws:eks/nodeGroup:NodeGroup::core.us-west-2a
    inputs:
      autoscalingGroupName: eks-core-a-0bb898-26ae139a87b94ce86
      tag:
        key: k8s.io/cluster-autoscaler/node-template/resources/cpu
        propagateAtLaunch: false
        value: 3920m
    parent: ml-platform:aws:NodeGroup::core
  ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::core.us-west-2a/resources/ephemeral-storage:
    dependencies:
    - ml-platform:aws:NodeGroup$aws:eks/nodeGroup:NodeGroup::core.us-west-2a
    inputs:
      autoscalingGroupName: eks-core-a-0bb898-26ae139a87b94ce86
      tag:
        key: k8s.io/cluster-autoscaler/node-template/resources/ephemeral-storage
        propagateAtLaunch: false
        value: 87Gi
    parent: ml-platform:aws:NodeGroup::core
  ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::core.us-west-2a/resources/memory:
    dependencies:
    - ml-platform:aws:NodeGroup$aws:eks/nodeGroup:NodeGroup::core.us-west-2a
    inputs:
      autoscalingGroupName: eks-core-a-0bb898-26ae139a87b94ce86
      tag:
        key: k8s.io/cluster-autoscaler/node-template/resources/memory
        propagateAtLaunch: false
        value: 14162Mi
    parent: ml-platform:aws:NodeGroup::core
  ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::core.us-west-2a/resources/pods:
    dependencies:
    - ml-platform:aws:NodeGroup$aws:eks/nodeGroup:NodeGroup::core.us-west-2a
    inputs:
      autoscalingGroupName: eks-core-a-0bb898-26ae139a87b94ce86
      tag:
        key: k8s.io/cluster-autoscaler/node-template/resources/pods
        propagateAtLaunch: false
        value: '58'
    parent: ml-platform:aws:NodeGroup::core
  ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::core.us-west-2b/label/eks.amazonaws.com/capacityType:
    dependencies:
    - ml-platform:aws:NodeGroup$aws:eks/nodeGroup:NodeGroup::core.us-west-2b
    inputs:
      autoscalingGroupName: eks-core-b-45ed4b-8bacf76c5d3fe1fc1
      tag:
        key: k8s.io/cluster-autoscaler/node-template/label/eks.amazonaws.com/capacityType
        propagateAtLaunch: false
        value: ON_DEMAND
    parent: ml-platform:aws:NodeGroup::core
  ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::core.us-west-2b/label/ml-platform.io/node-group:
    dependencies:
    - ml-platform:aws:NodeGroup$aws:eks/nodeGroup:NodeGroup::core.us-west-2b
    inputs:
      autoscalingGroupName: eks-core-b-45ed4b-8bacf76c5d3fe1fc1
      tag:
        key: k8s.io/cluster-autoscaler/node-template/label/ml-platform.io/node-group
        propagateAtLaunch: false
        value: core
    parent: ml-platform:aws:NodeGroup::core
  ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::core.us-west-2b/ml-platform.io/pool:
    dependencies:
    - ml-platform:aws:NodeGroup$aws:eks/nodeGroup:NodeGroup::core.us-west-2b
    inputs:
      autoscalingGroupName: eks-core-b-45ed4b-8bacf76c5d3fe1fc1
      tag:
        key: ml-platform.io/pool
        propagateAtLaunch: false
        value: core.us-west-2b
    parent: ml-platform:aws:NodeGroup::core
  ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::core.us-west-2b/resources/cpu:
    dependencies:
    - ml-platform:aws:NodeGroup$aws:eks/nodeGroup:NodeGroup::core.us-west-2b
    inputs:
      autoscalingGroupName: eks-core-b-45ed4b-8bacf76c5d3fe1fc1
      tag:
        key: k8s.io/cluster-autoscaler/node-template/resources/cpu
        propagateAtLaunch: false
        value: 3920m
    parent: ml-platform:aws:NodeGroup::core
  ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::core.us-west-2b/resources/ephemeral-storage:
    dependencies:
    - ml-platform:aws:NodeGroup$aws:eks/nodeGroup:NodeGroup::core.us-west-2b
    inputs:
      autoscalingGroupName: eks-core-b-45ed4b-8bacf76c5d3fe1fc1
      tag:
        key: k8s.io/cluster-autoscaler/node-template/resources/ephemeral-storage
        propagateAtLaunch: false
        value: 87Gi
    parent: ml-platform:aws:NodeGroup::core
  ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::core.us-west-2b/resources/memory:
    dependencies:
    - ml-platform:aws:NodeGroup$aws:eks/nodeGroup:NodeGroup::core.us-west-2b
    inputs:
      autoscalingGroupName: eks-core-b-45ed4b-8bacf76c5d3fe1fc1
      tag:
        key: k8s.io/cluster-autoscaler/node-template/resources/memory
        propagateAtLaunch: false
        value: 14162Mi
    parent: ml-platform:aws:NodeGroup::core
  ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::core.us-west-2b/resources/pods:
    dependencies:
    - ml-platform:aws:NodeGroup$aws:eks/nodeGroup:NodeGroup::core.us-west-2b
    inputs:
      autoscalingGroupName: eks-core-b-45ed4b-8bacf76c5d3fe1fc1
      tag:
        key: k8s.io/cluster-autoscaler/node-template/resources/pods
        propagateAtLaunch: false
        value: '58'
    parent: ml-platform:aws:NodeGroup::core
  ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::gpu.us-west-2a/autoscaling-options/scaledowngpuutilizationthreshold:
    dependencies:
    - ml-platform:aws:NodeGroup$aws:eks/nodeGroup:NodeGroup::gpu.us-west-2a
    inputs:
      autoscalingGroupName: eks-gpu-a-73cc12-e6b858faf9af3898f
      tag:
        key: k8s.io/cluster-autoscaler/node-template/autoscaling-options/scaledowngpuutilizationthreshold
        propagateAtLaunch: false
        value: '0'
    parent: ml-platform:aws:NodeGroup::gpu
  ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::gpu.us-west-2a/label/eks.amazonaws.com/capacityType:
    dependencies:
    - ml-platform:aws:NodeGroup$aws:eks/nodeGroup:NodeGroup::gpu.us-west-2a
    inputs:
      autoscalingGroupName: eks-gpu-a-73cc12-e6b858faf9af3898f
      tag:
        key: k8s.io/cluster-autoscaler/node-template/label/eks.amazonaws.com/capacityType
        propagateAtLaunch: false
        value: ON_DEMAND
    parent: ml-platform:aws:NodeGroup::gpu
  ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::gpu.us-west-2a/label/k8s.amazonaws.com/accelerator:
    dependencies:
    - ml-platform:aws:NodeGroup$aws:eks/nodeGroup:NodeGroup::gpu.us-west-2a
    inputs:
      autoscalingGroupName: eks-gpu-a-73cc12-e6b858faf9af3898f
      tag:
        key: k8s.io/cluster-autoscaler/node-template/label/k8s.amazonaws.com/accelerator
        propagateAtLaunch: false
        value: nvidia-a10g
    parent: ml-platform:aws:NodeGroup::gpu
  ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::gpu.us-west-2a/label/ml-platform.io/node-group:
    dependencies:
    - ml-platform:aws:NodeGroup$aws:eks/nodeGroup:NodeGroup::gpu.us-west-2a
    inputs:
      autoscalingGroupName: eks-gpu-a-73cc12-e6b858faf9af3898f
      tag:
        key: k8s.io/cluster-autoscaler/node-template/label/ml-platform.io/node-group
        propagateAtLaunch: false
        value: gpu
    parent: ml-platform:aws:NodeGroup::gpu
  ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::gpu.us-west-2a/label/nvidia.com/gpu.present:
    dependencies:
    - ml-platform:aws:NodeGroup$aws:eks/nodeGroup:NodeGroup::gpu.us-west-2a
    inputs:
      autoscalingGroupName: eks-gpu-a-73cc12-e6b858faf9af3898f
      tag:
        key: k8s.io/cluster-autoscaler/node-template/label/nvidia.com/gpu.present
        propagateAtLaunch: false
        value: 'true'
    parent: ml-platform:aws:NodeGroup::gpu
  ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::gpu.us-west-2a/ml-platform.io/pool:
    dependencies:
    - ml-platform:aws:NodeGroup$aws:eks/nodeGroup:NodeGroup::gpu.us-west-2a
    inputs:
      autoscalingGroupName: eks-gpu-a-73cc12-e6b858faf9af3898f
      tag:
        key: ml-platform.io/pool
        propagateAtLaunch: false
        value: gpu.us-west-2a
    parent: ml-platform:aws:NodeGroup::gpu
  ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::gpu.us-west-2a/resources/cpu:
    dependencies:
    - ml-platform:aws:NodeGroup$aws:eks/nodeGroup:NodeGroup::gpu.us-west-2a
    inputs:
      autoscalingGroupName: eks-gpu-a-73cc12-e6b858faf9af3898f
      tag:
        key: k8s.io/cluster-autoscaler/node-template/resources/cpu
        propagateAtLaunch: false
        value: 3920m
    parent: ml-platform:aws:NodeGroup::gpu
  ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::gpu.us-west-2a/resources/ephemeral-storage:
    dependencies:
    - ml-platform:aws:NodeGroup$aws:eks/nodeGroup:NodeGroup::gpu.us-west-2a
    inputs:
      autoscalingGroupName: eks-gpu-a-73cc12-e6b858faf9af3898f
      tag:
        key: k8s.io/cluster-autoscaler/node-template/resources/ephemeral-storage
        propagateAtLaunch: false
        value: 203Gi
    parent: ml-platform:aws:NodeGroup::gpu
  ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::gpu.us-west-2a/resources/memory:
    dependencies:
    - ml-platform:aws:NodeGroup$aws:eks/nodeGroup:NodeGroup::gpu.us-west-2a
    inputs:
      autoscalingGroupName: eks-gpu-a-73cc12-e6b858faf9af3898f
      tag:
        key: k8s.io/cluster-autoscaler/node-template/resources/memory
        propagateAtLaunch: false
        value: 14162Mi
    parent: ml-platform:aws:NodeGroup::gpu
  ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::gpu.us-west-2a/resources/nvidia.com/gpu:
    dependencies:
    - ml-platform:aws:NodeGroup$aws:eks/nodeGroup:NodeGroup::gpu.us-west-2a
    inputs:
      autoscalingGroupName: eks-gpu-a-73cc12-e6b858faf9af3898f
      tag:
        key: k8s.io/cluster-autoscaler/node-template/resources/nvidia.com/gpu
        propagateAtLaunch: false
        value: '1'
    parent: ml-platform:aws:NodeGroup::gpu
  ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::gpu.us-west-2a/resources/pods:
    dependencies:
    - ml-platform:aws:NodeGroup$aws:eks/nodeGroup:NodeGroup::gpu.us-west-2a
    inputs:
      autoscalingGroupName: eks-gpu-a-73cc12-e6b858faf9af3898f
      tag:
        key: k8s.io/cluster-autoscaler/node-template/resources/pods
        propagateAtLaunch: false
        value: '58'
    parent: ml-platform:aws:NodeGroup::gpu
  ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::gpu.us-west-2a/taint/nvidia.com/gpu:
    dependencies:
    - ml-platform:aws:NodeGroup$aws:eks/nodeGroup:NodeGroup::gpu.us-west-2a
    inputs:
      autoscalingGroupName: eks-gpu-a-73cc12-e6b858faf9af3898f
      tag:
        key: k8s.io/cluster-autoscaler/node-template/taint/nvidia.com/gpu
        propagateAtLaunch: false
        value: true:NoSchedule
    parent: ml-platform:aws:NodeGroup::gpu
  ml-platform:aws:NodeGroup$aws:ec2/launchTemplate:LaunchTemplate::core:
    inputs:
      blockDeviceMappings:
      - deviceName: /dev/xvda
        ebs:
          deleteOnTermination: 'true'
          encrypted: 'true'
          volumeSize: 100
          volumeType: gp3
      metadataOptions:
        httpEndpoint: enabled
        httpPutResponseHopLimit: 1
        httpTokens: required
      namePrefix: mlp-core-
      tagSpecifications:
      - resourceType: instance
        tags:
          Name: ml-platform-external-stores-core
      - resourceType: volume
        tags:
          Name: ml-platform-external-stores-core
    parent: ml-platform:aws:NodeGroup::core
  ml-platform:aws:NodeGroup$aws:ec2/launchTemplate:LaunchTemplate::gpu:
    inputs:
      blockDeviceMappings:
      - deviceName: /dev/xvda
        ebs:
          deleteOnTermination: 'true'
          encrypted: 'true'
          volumeSize: 100
          volumeType: gp3
      metadataOptions:
        httpEndpoint: enabled
        httpPutResponseHopLimit: 1
        httpTokens: required
      namePrefix: mlp-gpu-
      tagSpecifications:
      - resourceType: instance
        tags:
          Name: ml-platform-external-stores-gpu
      - resourceType: volume
        tags:
          Name: ml-platform-external-stores-gpu
      userData: TUlNRS1WZXJzaW9uOiAxLjAKQ29udGVudC1UeXBlOiBtdWx0aXBhcnQvbWl4ZWQ7IGJvdW5kYXJ5PSJtbC1wbGF0Zm9ybSIKCi0tbWwtcGxhdGZvcm0KQ29udGVudC1UeXBlOiBhcHBsaWNhdGlvbi9ub2RlLmVrcy5hd3MKCmFwaVZlcnNpb246IG5vZGUuZWtzLmF3cy92MWFscGhhMQpraW5kOiBOb2RlQ29uZmlnCnNwZWM6CiAgaW5zdGFuY2U6CiAgICBsb2NhbFN0b3JhZ2U6CiAgICAgIHN0cmF0ZWd5OiBSQUlEMAoKLS1tbC1wbGF0Zm9ybS0tCg==
    parent: ml-platform:aws:NodeGroup::gpu
  ml-platform:aws:NodeGroup$aws:eks/nodeGroup:NodeGroup::core.us-west-2a:
    dependencies:
    - ml-platform:aws:Cluster$aws:eks/addon:Addon::eks-pod-identity-agent
    - ml-platform:aws:Cluster$aws:eks/addon:Addon::kube-proxy
    - ml-platform:aws:Cluster$aws:eks/addon:Addon::vpc-cni
    - ml-platform:aws:Cluster$aws:eks/cluster:Cluster::cluster
    - ml-platform:aws:Cluster$ml-platform:aws:Role$aws:iam/role:Role::cluster-nodes
    - ml-platform:aws:Cluster$ml-platform:aws:Role$aws:iam/rolePolicyAttachment:RolePolicyAttachment::cluster-nodes-AmazonEC2ContainerRegistryReadOnly
    - ml-platform:aws:Cluster$ml-platform:aws:Role$aws:iam/rolePolicyAttachment:RolePolicyAttachment::cluster-nodes-AmazonEKSWorkerNodePolicy
    - ml-platform:aws:Cluster$ml-platform:aws:Role$aws:iam/rolePolicyAttachment:RolePolicyAttachment::cluster-nodes-AmazonEKS_CNI_Policy
    - ml-platform:aws:Cluster$ml-platform:aws:Role$aws:iam/rolePolicyAttachment:RolePolicyAttachment::cluster-nodes-AmazonSSMManagedInstanceCore
    - ml-platform:aws:Network$aws:ec2/route:Route::network-private-us-west-2a
    - ml-platform:aws:Network$aws:ec2/route:Route::network-private-us-west-2b
    - ml-platform:aws:Network$aws:ec2/routeTableAssociation:RouteTableAssociation::network-private-us-west-2a
    - ml-platform:aws:Network$aws:ec2/routeTableAssociation:RouteTableAssociation::network-private-us-west-2b
    - ml-platform:aws:Network$aws:ec2/subnet:Subnet::network-private-us-west-2a
    - ml-platform:aws:NodeGroup$aws:ec2/launchTemplate:LaunchTemplate::core
    inputs:
      amiType: AL2023_x86_64_STANDARD
      capacityType: ON_DEMAND
      clusterName: ml-platform-external-stores
      instanceTypes:
      - m6i.xlarge
      labels:
        ml-platform.io/node-group: core
      launchTemplate:
        id: lt-f8522845aefb3b786
        version: '1'
      nodeGroupNamePrefix: core-a-0bb898-
      nodeRoleArn: arn:aws:iam::111122223333:role/mlp-cluster-nodes-5d45b83
      scalingConfig:
        desiredSize: 1
        maxSize: 2
        minSize: 1
      subnetIds:
      - subnet-db63b44c6305fc51c
      taints: []
      updateConfig:
        maxUnavailable: 1
      version: '1.36'
    options:
      customTimeouts:
        update: 120m
      ignoreChanges:
      - scalingConfig.desiredSize
    parent: ml-platform:aws:NodeGroup::core
  ml-platform:aws:NodeGroup$aws:eks/nodeGroup:NodeGroup::core.us-west-2b:
    dependencies:
    - ml-platform:aws:Cluster$aws:eks/addon:Addon::eks-pod-identity-agent
    - ml-platform:aws:Cluster$aws:eks/addon:Addon::kube-proxy
    - ml-platform:aws:Cluster$aws:eks/addon:Addon::vpc-cni
    - ml-platform:aws:Cluster$aws:eks/cluster:Cluster::cluster
    - ml-platform:aws:Cluster$ml-platform:aws:Role$aws:iam/role:Role::cluster-nodes
    - ml-platform:aws:Cluster$ml-platform:aws:Role$aws:iam/rolePolicyAttachment:RolePolicyAttachment::cluster-nodes-AmazonEC2ContainerRegistryReadOnly
    - ml-platform:aws:Cluster$ml-platform:aws:Role$aws:iam/rolePolicyAttachment:RolePolicyAttachment::cluster-nodes-AmazonEKSWorkerNodePolicy
    - ml-platform:aws:Cluster$ml-platform:aws:Role$aws:iam/rolePolicyAttachment:RolePolicyAttachment::cluster-nodes-AmazonEKS_CNI_Policy
    - ml-platform:aws:Cluster$ml-platform:aws:Role$aws:iam/rolePolicyAttachment:RolePolicyAttachment::cluster-nodes-AmazonSSMManagedInstanceCore
    - ml-platform:aws:Network$aws:ec2/route:Route::network-private-us-west-2a
    - ml-platform:aws:Network$aws:ec2/route:Route::network-private-us-west-2b
    - ml-platform:aws:Network$aws:ec2/routeTableAssociation:RouteTableAssociation::network-private-us-west-2a
    - ml-platform:aws:Network$aws:ec2/routeTableAssociation:RouteTableAssociation::network-private-us-west-2b
    - ml-platform:aws:Network$aws:ec2/subnet:Subnet::network-private-us-west-2b
    - ml-platform:aws:NodeGroup$aws:ec2/launchTemplate:LaunchTemplate::core
    inputs:
      amiType: AL2023_x86_64_STANDARD
      capacityType: ON_DEMAND
      clusterName: ml-platform-external-stores
      instanceTypes:
      - m6i.xlarge
      labels:
        ml-platform.io/node-group: core
      launchTemplate:
        id: lt-f8522845aefb3b786
        version: '1'
      nodeGroupNamePrefix: core-b-45ed4b-
      nodeRoleArn: arn:aws:iam::111122223333:role/mlp-cluster-nodes-5d45b83
      scalingConfig:
        desiredSize: 0
        maxSize: 1
        minSize: 0
      subnetIds:
      - subnet-62706376e90680c21
      taints: []
      updateConfig:
        maxUnavailable: 1
      version: '1.36'
    options:
      customTimeouts:
        update: 90m
      ignoreChanges:
      - scalingConfig.desiredSize
    parent: ml-platform:aws:NodeGroup::core
  ml-platform:aws:NodeGroup$aws:eks/nodeGroup:NodeGroup::gpu.us-west-2a:
    dependencies:
    - ml-platform:aws:Cluster$aws:eks/addon:Addon::eks-pod-identity-agent
    - ml-platform:aws:Cluster$aws:eks/addon:Addon::kube-proxy
    - ml-platform:aws:Cluster$aws:eks/addon:Addon::vpc-cni
    - ml-platform:aws:Cluster$aws:eks/cluster:Cluster::cluster
    - ml-platform:aws:Cluster$ml-platform:aws:Role$aws:iam/role:Role::cluster-nodes
    - ml-platform:aws:Cluster$ml-platform:aws:Role$aws:iam/rolePolicyAttachment:RolePolicyAttachment::cluster-nodes-AmazonEC2ContainerRegistryReadOnly
    - ml-platform:aws:Cluster$ml-platform:aws:Role$aws:iam/rolePolicyAttachment:RolePolicyAttachment::cluster-nodes-AmazonEKSWorkerNodePolicy
    - ml-platform:aws:Cluster$ml-platform:aws:Role$aws:iam/rolePolicyAttachment:RolePolicyAttachment::cluster-nodes-AmazonEKS_CNI_Policy
    - ml-platform:aws:Cluster$ml-platform:aws:Role$aws:iam/rolePolicyAttachment:RolePolicyAttachment::cluster-nodes-AmazonSSMManagedInstanceCore
    - ml-platform:aws:Network$aws:ec2/route:Route::network-private-us-west-2a
    - ml-platform:aws:Network$aws:ec2/route:Route::network-private-us-west-2b
    - ml-platform:aws:Network$aws:ec2/routeTableAssociation:RouteTableAssociation::network-private-us-west-2a
    - ml-platform:aws:Network$aws:ec2/routeTableAssociation:RouteTableAssociation::network-private-us-west-2b
    - ml-platform:aws:Network$aws:ec2/subnet:Subnet::network-private-us-west-2a
    - ml-platform:aws:NodeGroup$aws:ec2/launchTemplate:LaunchTemplate::gpu
    inputs:
      amiType: AL2023_x86_64_NVIDIA
      capacityType: ON_DEMAND
      clusterName: ml-platform-external-stores
      instanceTypes:
      - g5.xlarge
      labels:
        k8s.amazonaws.com/accelerator: nvidia-a10g
        ml-platform.io/node-group: gpu
        nvidia.com/gpu.present: 'true'
      launchTemplate:
        id: lt-b50e03c2dc40b7f23
        version: '1'
      nodeGroupNamePrefix: gpu-a-73cc12-
      nodeRepairConfig:
        enabled: true
        nodeRepairConfigOverrides:
        - minRepairWaitTimeMins: 10
          nodeMonitoringCondition: AcceleratedHardwareReady
          nodeUnhealthyReason: NvidiaXID13Error
          repairAction: NoAction
        - minRepairWaitTimeMins: 10
          nodeMonitoringCondition: AcceleratedHardwareReady
          nodeUnhealthyReason: NvidiaXID31Error
          repairAction: NoAction
        - minRepairWaitTimeMins: 10
          nodeMonitoringCondition: KernelReady
          nodeUnhealthyReason: ForkFailedOutOfPIDs
          repairAction: NoAction
        - minRepairWaitTimeMins: 10
          nodeMonitoringCondition: ContainerRuntimeReady
          nodeUnhealthyReason: PodStuckTerminating
          repairAction: NoAction
        - minRepairWaitTimeMins: 10
          nodeMonitoringCondition: AcceleratedHardwareReady
          nodeUnhealthyReason: DCGMError
          repairAction: NoAction
        - minRepairWaitTimeMins: 10
          nodeMonitoringCondition: NetworkingReady
          nodeUnhealthyReason: IPAMDNotReady
          repairAction: NoAction
        - minRepairWaitTimeMins: 10
          nodeMonitoringCondition: AcceleratedHardwareReady
          nodeUnhealthyReason: DCGMHealthCode120
          repairAction: Replace
      nodeRoleArn: arn:aws:iam::111122223333:role/mlp-cluster-nodes-5d45b83
      scalingConfig:
        desiredSize: 0
        maxSize: 2
        minSize: 0
      subnetIds:
      - subnet-db63b44c6305fc51c
      taints:
      - effect: NO_SCHEDULE
        key: nvidia.com/gpu
        value: 'true'
      updateConfig:
        maxUnavailable: 1
        updateStrategy: MINIMAL
      version: '1.36'
    options:
      customTimeouts:
        update: 120m
      ignoreChanges:
      - scalingConfig.desiredSize
    parent: ml-platform:aws:NodeGroup::gpu
  ml-platform:aws:NodeGroup::core: {}
  ml-platform:aws:NodeGroup::gpu: {}
  ml-platform:aws:Role$aws:eks/podIdentityAssociation:PodIdentityAssociation::kube-system/cluster-autoscaler:
    dependencies:
    - ml-platform:aws:Cluster$aws:eks/cluster:Cluster::cluster
    - ml-platform:aws:Role$aws:iam/role:Role::autoscaler
    inputs:
      clusterName: ml-platform-external-stores
      namespace: kube-system
      roleArn: arn:aws:iam::111122223333:role/mlp-autoscaler-a937327
      serviceAccount: cluster-autoscaler
    parent: ml-platform:aws:Role::autoscaler
  ml-platform:aws:Role$aws:eks/podIdentityAssociation:PodIdentityAssociation::kube-system/log-keeper:
    dependencies:
    - ml-platform:aws:Cluster$aws:eks/cluster:Cluster::cluster
    - ml-platform:aws:Role$aws:iam/role:Role::log-keeper
    inputs:
      clusterName: ml-platform-external-stores
      namespace: kube-system
      roleArn: arn:aws:iam::111122223333:role/mlp-log-keeper-f5380cb
      serviceAccount: log-keeper
    parent: ml-platform:aws:Role::log-keeper
  ml-platform:aws:Role$aws:eks/podIdentityAssociation:PodIdentityAssociation::ml-platform/backups:
    dependencies:
    - ml-platform:aws:Cluster$aws:eks/cluster:Cluster::cluster
    - ml-platform:aws:Role$aws:iam/role:Role::backups
    inputs:
      clusterName: ml-platform-external-stores
      namespace: ml-platform
      roleArn: arn:aws:iam::111122223333:role/mlp-backups-420b556
      serviceAccount: backups
    parent: ml-platform:aws:Role::backups
  ml-platform:aws:Role$aws:eks/podIdentityAssociation:PodIdentityAssociation::ml-platform/mlflow:
    dependencies:
    - ml-platform:aws:Cluster$aws:eks/cluster:Cluster::cluster
    - ml-platform:aws:Role$aws:iam/role:Role::mlflow
    inputs:
      clusterName: ml-platform-external-stores
      namespace: ml-platform
      roleArn: arn:aws:iam::111122223333:role/mlp-mlflow-930d4bb
      serviceAccount: mlflow
    parent: ml-platform:aws:Role::mlflow
  ml-platform:aws:Role$aws:eks/podIdentityAssociation:PodIdentityAssociation::team-default/default:
    dependencies:
    - ml-platform:aws:Cluster$aws:eks/cluster:Cluster::cluster
    - ml-platform:aws:Role$aws:iam/role:Role::team-default
    inputs:
      clusterName: ml-platform-external-stores
      namespace: team-default
      roleArn: arn:aws:iam::111122223333:role/mlp-team-default-b5658ca
      serviceAccount: default
    parent: ml-platform:aws:Role::team-default
  ml-platform:aws:Role$aws:eks/podIdentityAssociation:PodIdentityAssociation::team-default/task:
    dependencies:
    - ml-platform:aws:Cluster$aws:eks/cluster:Cluster::cluster
    - ml-platform:aws:Role$aws:iam/role:Role::team-default
    inputs:
      clusterName: ml-platform-external-stores
      namespace: team-default
      roleArn: arn:aws:iam::111122223333:role/mlp-team-default-b5658ca
      serviceAccount: task
    parent: ml-platform:aws:Role::team-default
  ml-platform:aws:Role$aws:iam/role:Role::autoscaler:
    inputs:
      assumeRolePolicy: '{"Version": "2012-10-17", "Statement": [{"Effect": "Allow", "Principal": {"Service": "pods.eks.amazonaws.com"}, "Action": ["sts:AssumeRole", "sts:TagSession"]}]}'
      namePrefix: mlp-autoscaler-
    parent: ml-platform:aws:Role::autoscaler
  ml-platform:aws:Role$aws:iam/role:Role::backups:
    inputs:
      assumeRolePolicy: '{"Version": "2012-10-17", "Statement": [{"Effect": "Allow", "Principal": {"Service": "pods.eks.amazonaws.com"}, "Action": ["sts:AssumeRole", "sts:TagSession"]}]}'
      namePrefix: mlp-backups-
    parent: ml-platform:aws:Role::backups
  ml-platform:aws:Role$aws:iam/role:Role::log-keeper:
    inputs:
      assumeRolePolicy: '{"Version": "2012-10-17", "Statement": [{"Effect": "Allow", "Principal": {"Service": "pods.eks.amazonaws.com"}, "Action": ["sts:AssumeRole", "sts:TagSession"]}]}'
      namePrefix: mlp-log-keeper-
    parent: ml-platform:aws:Role::log-keeper
  ml-platform:aws:Role$aws:iam/role:Role::mlflow:
    inputs:
      assumeRolePolicy: '{"Version": "2012-10-17", "Statement": [{"Effect": "Allow", "Principal": {"Service": "pods.eks.amazonaws.com"}, "Action": ["sts:AssumeRole", "sts:TagSession"]}]}'
      namePrefix: mlp-mlflow-
    parent: ml-platform:aws:Role::mlflow
  ml-platform:aws:Role$aws:iam/role:Role::team-default:
    inputs:
      assumeRolePolicy: '{"Version": "2012-10-17", "Statement": [{"Effect": "Allow", "Principal": {"Service": "pods.eks.amazonaws.com"}, "Action": ["sts:AssumeRole", "sts:TagSession"]}]}'
      namePrefix: mlp-team-default-
    parent: ml-platform:aws:Role::team-default
  ml-platform:aws:Role$aws:iam/rolePolicy:RolePolicy::autoscaler:
    dependencies:
    - ml-platform:aws:Role$aws:iam/role:Role::autoscaler
    inputs:
      name: rights
      policy: '{"Version": "2012-10-17", "Statement": [{"Effect": "Allow", "Action": ["autoscaling:DescribeAutoScalingGroups", "autoscaling:DescribeAutoScalingInstances", "autoscaling:DescribeLaunchConfigurations", "autoscaling:DescribeScalingActivities", "ec2:DescribeImages", "ec2:DescribeInstanceTypes", "ec2:DescribeLaunchTemplateVersions", "ec2:GetInstanceTypesFromInstanceRequirements"], "Resource": ["*"]}, {"Effect": "Allow", "Action": ["eks:DescribeNodegroup"], "Resource": ["arn:aws:eks:us-west-2:*:nodegroup/ml-platform-external-stores/*/*"]}, {"Effect": "Allow", "Action": ["autoscaling:SetDesiredCapacity", "autoscaling:TerminateInstanceInAutoScalingGroup"], "Resource": ["arn:aws:autoscaling:us-west-2:*:autoScalingGroup:*:autoScalingGroupName/eks-*"], "Condition": {"StringEquals": {"aws:ResourceTag/k8s.io/cluster-autoscaler/ml-platform-external-stores": "owned"}}}]}'
      role: mlp-autoscaler-a937327
    parent: ml-platform:aws:Role::autoscaler
  ml-platform:aws:Role$aws:iam/rolePolicy:RolePolicy::backups:
    dependencies:
    - ml-platform:aws:Bucket$aws:s3/bucket:Bucket::backups
    - ml-platform:aws:Role$aws:iam/role:Role::backups
    inputs:
      name: rights
      policy: '{"Version": "2012-10-17", "Statement": [{"Effect": "Allow", "Action": ["s3:ListBucket", "s3:GetBucketLocation"], "Resource": ["arn:aws:s3:::ml-platform-external-stores-backups-ae2129960a3eac832"]}, {"Effect": "Allow", "Action": ["s3:GetObject", "s3:PutObject", "s3:DeleteObject", "s3:AbortMultipartUpload"], "Resource": ["arn:aws:s3:::ml-platform-external-stores-backups-ae2129960a3eac832/*"]}]}'
      role: mlp-backups-420b556
    parent: ml-platform:aws:Role::backups
  ml-platform:aws:Role$aws:iam/rolePolicy:RolePolicy::mlflow:
    dependencies:
    - ml-platform:aws:Bucket$aws:s3/bucket:Bucket::mlflow
    - ml-platform:aws:Role$aws:iam/role:Role::mlflow
    inputs:
      name: rights
      policy: '{"Version": "2012-10-17", "Statement": [{"Effect": "Allow", "Action": ["s3:ListBucket", "s3:GetBucketLocation"], "Resource": ["arn:aws:s3:::ml-platform-external-stores-mlflow-a218c1d837a667e4a"]}, {"Effect": "Allow", "Action": ["s3:GetObject", "s3:PutObject", "s3:DeleteObject", "s3:AbortMultipartUpload"], "Resource": ["arn:aws:s3:::ml-platform-external-stores-mlflow-a218c1d837a667e4a/*"]}]}'
      role: mlp-mlflow-930d4bb
    parent: ml-platform:aws:Role::mlflow
  ml-platform:aws:Role$aws:iam/rolePolicy:RolePolicy::team-default:
    dependencies:
    - ml-platform:aws:Bucket$aws:s3/bucket:Bucket::team-default
    - ml-platform:aws:Role$aws:iam/role:Role::team-default
    inputs:
      name: rights
      policy: '{"Version": "2012-10-17", "Statement": [{"Effect": "Allow", "Action": ["s3:ListBucket", "s3:GetBucketLocation"], "Resource": ["arn:aws:s3:::ml-platform-external-stores-t-7c6dd0-06195c582a96c5972"]}, {"Effect": "Allow", "Action": ["s3:GetObject", "s3:PutObject", "s3:DeleteObject", "s3:AbortMultipartUpload"], "Resource": ["arn:aws:s3:::ml-platform-external-stores-t-7c6dd0-06195c582a96c5972/*"]}]}'
      role: mlp-team-default-b5658ca
    parent: ml-platform:aws:Role::team-default
  ml-platform:aws:Role::autoscaler: {}
  ml-platform:aws:Role::backups: {}
  ml-platform:aws:Role::log-keeper: {}
  ml-platform:aws:Role::mlflow: {}
  ml-platform:aws:Role::team-default: {}
  ml-platform:index:Guard::To delete data, set protectData to false and run pulumi up first:
    protect: true
  ml-platform:index:Platform::platform: {}
  ml-platform:k8s:Agents$kubernetes:apps/v1:Deployment::ml-platform/agent-default-gpu:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:Agents$kubernetes:core/v1:ConfigMap::ml-platform/agent-default-gpu
    - ml-platform:k8s:Agents$kubernetes:core/v1:ConfigMap::ml-platform/agents-code
    - ml-platform:k8s:Agents$kubernetes:core/v1:ServiceAccount::ml-platform/agent-default-gpu
    - ml-platform:k8s:Agents$kubernetes:rbac.authorization.k8s.io/v1:RoleBinding::team-default/agent-default-gpu
    - ml-platform:k8s:Clearml$kubernetes:core/v1:Secret::ml-platform/clearml-keys
    - ml-platform:k8s:Clearml$kubernetes:core/v1:Service::ml-platform/clearml-api
    - ml-platform:k8s:Clearml$kubernetes:core/v1:Service::ml-platform/clearml-files
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__agents__user_key
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__agents__user_secret
    - ml-platform:k8s:Foundation$kubernetes:core/v1:Namespace::ml-platform
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: agent-default-gpu
        namespace: ml-platform
      spec:
        replicas: 1
        selector:
          matchLabels:
            app.kubernetes.io/name: agent-default-gpu
        strategy:
          type: Recreate
        template:
          metadata:
            annotations:
              ml-platform.io/checksum: 916fc4
            labels:
              app.kubernetes.io/name: agent-default-gpu
              app.kubernetes.io/part-of: ml-platform
          spec:
            automountServiceAccountToken: true
            containers:
            - command:
              - python
              - -m
              - launcher.run_agent
              - --queue=default-gpu
              - --namespace=team-default
              - --template=/etc/agent/template.yaml
              - --max-pods=12
              - --max-requeues=5
              - --nodes=1
              - --max-nodes=2
              - --topology-level=kubernetes.io/hostname
              env:
              - name: CLEARML_API_HOST
                value: http://clearml-api.ml-platform.svc:8008
              - name: CLEARML_WEB_HOST
                value: http://app.clearml.localhost:8080
              - name: CLEARML_FILES_HOST
                value: http://files.clearml.localhost:8080
              - name: CLEARML_API_ACCESS_KEY
                valueFrom:
                  secretKeyRef:
                    key: credentials__agents__user_key
                    name: clearml-keys
              - name: CLEARML_API_SECRET_KEY
                valueFrom:
                  secretKeyRef:
                    key: credentials__agents__user_secret
                    name: clearml-keys
              - name: CLEARML_WORKER_ID
                value: k8s-glue-default-gpu
              - name: CLEARML_DOCKER_IMAGE
                value: docker.io/library/python:3.12.11-bookworm
              - name: K8S_GLUE_POD_AGENT_INSTALL_ARGS
                value: ==3.0.3
              - name: K8S_GLUE_IGNORE_KUBECTL_ERROR
                value: '(Warning: [^\n]*\n?)+\Z'
              - name: CLEARML_AGENT__AGENT__DISABLE_AGENT_UPDATE_CHECK
                value: 'true'
              - name: PYTHONUNBUFFERED
                value: '1'
              - name: HOME
                value: /tmp
              - name: PYTHONPATH
                value: /app:/opt/agent
              - name: PATH
                value: /opt/agent/bin:/usr/local/bin:/usr/bin:/bin
              image: docker.io/library/python:3.13.7-slim
              name: main
              resources:
                limits:
                  memory: 512Mi
                requests:
                  cpu: 25m
                  memory: 128Mi
              securityContext:
                allowPrivilegeEscalation: false
                capabilities:
                  drop:
                  - ALL
                readOnlyRootFilesystem: true
              volumeMounts:
              - mountPath: /tmp
                name: tmp
              - mountPath: /app
                name: code
              - mountPath: /etc/agent
                name: template
              - mountPath: /opt/agent
                name: tools
            enableServiceLinks: false
            initContainers:
            - command:
              - python
              - /app/launcher/install_agent.py
              - --into=/opt/agent
              - --kubernetes=1.36
              - --requirements=/app/launcher/agent-requirements.txt
              image: docker.io/library/python:3.13.7-slim
              name: install
              resources:
                limits:
                  memory: 512Mi
                requests:
                  cpu: 25m
                  memory: 128Mi
              securityContext:
                allowPrivilegeEscalation: false
                capabilities:
                  drop:
                  - ALL
                readOnlyRootFilesystem: true
              volumeMounts:
              - mountPath: /tmp
                name: tmp
              - mountPath: /app
                name: code
              - mountPath: /etc/agent
                name: template
              - mountPath: /opt/agent
                name: tools
            nodeSelector:
              ml-platform.io/node-group: core
            securityContext:
              fsGroup: 65534
              fsGroupChangePolicy: OnRootMismatch
              runAsGroup: 65534
              runAsNonRoot: true
              runAsUser: 65534
              seccompProfile:
                type: RuntimeDefault
            serviceAccountName: agent-default-gpu
            volumes:
            - emptyDir: {}
              name: tmp
            - configMap:
                items:
                - key: gangs.py
                  path: launcher/gangs.py
                - key: queue_names.py
                  path: launcher/queue_names.py
                - key: run_agent.py
                  path: launcher/run_agent.py
                - key: run_task.py
                  path: launcher/run_task.py
                - key: task_keeper.py
                  path: launcher/task_keeper.py
                - key: task_pods.py
                  path: launcher/task_pods.py
                - key: task_records.py
                  path: launcher/task_records.py
                - key: task_runs.py
                  path: launcher/task_runs.py
                - key: task_states.py
                  path: launcher/task_states.py
                - key: install_agent.py
                  path: launcher/install_agent.py
                - key: agent-requirements.txt
                  path: launcher/agent-requirements.txt
                name: agents-code
              name: code
            - configMap:
                name: agent-default-gpu
              name: template
            - emptyDir: {}
              name: tools
    parent: ml-platform:k8s:Agents::agents
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Agents$kubernetes:apps/v1:Deployment::ml-platform/agent-services:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:Agents$kubernetes:core/v1:ConfigMap::ml-platform/agent-services
    - ml-platform:k8s:Agents$kubernetes:core/v1:ConfigMap::ml-platform/agents-code
    - ml-platform:k8s:Agents$kubernetes:core/v1:ServiceAccount::ml-platform/agent-services
    - ml-platform:k8s:Agents$kubernetes:rbac.authorization.k8s.io/v1:RoleBinding::ml-services/agent-services
    - ml-platform:k8s:Clearml$kubernetes:core/v1:Secret::ml-platform/clearml-keys
    - ml-platform:k8s:Clearml$kubernetes:core/v1:Service::ml-platform/clearml-api
    - ml-platform:k8s:Clearml$kubernetes:core/v1:Service::ml-platform/clearml-files
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__agents__user_key
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__agents__user_secret
    - ml-platform:k8s:Foundation$kubernetes:core/v1:Namespace::ml-platform
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: agent-services
        namespace: ml-platform
      spec:
        replicas: 1
        selector:
          matchLabels:
            app.kubernetes.io/name: agent-services
        strategy:
          type: Recreate
        template:
          metadata:
            annotations:
              ml-platform.io/checksum: 19b806
            labels:
              app.kubernetes.io/name: agent-services
              app.kubernetes.io/part-of: ml-platform
          spec:
            automountServiceAccountToken: true
            containers:
            - command:
              - python
              - -m
              - launcher.run_agent
              - --queue=services
              - --namespace=ml-services
              - --template=/etc/agent/template.yaml
              - --max-pods=10
              - --max-requeues=5
              - --nodes=1
              - --max-nodes=42
              env:
              - name: CLEARML_API_HOST
                value: http://clearml-api.ml-platform.svc:8008
              - name: CLEARML_WEB_HOST
                value: http://app.clearml.localhost:8080
              - name: CLEARML_FILES_HOST
                value: http://files.clearml.localhost:8080
              - name: CLEARML_API_ACCESS_KEY
                valueFrom:
                  secretKeyRef:
                    key: credentials__agents__user_key
                    name: clearml-keys
              - name: CLEARML_API_SECRET_KEY
                valueFrom:
                  secretKeyRef:
                    key: credentials__agents__user_secret
                    name: clearml-keys
              - name: CLEARML_WORKER_ID
                value: k8s-glue-services
              - name: CLEARML_DOCKER_IMAGE
                value: docker.io/library/python:3.12.11-bookworm
              - name: K8S_GLUE_POD_AGENT_INSTALL_ARGS
                value: ==3.0.3
              - name: K8S_GLUE_IGNORE_KUBECTL_ERROR
                value: '(Warning: [^\n]*\n?)+\Z'
              - name: CLEARML_AGENT__AGENT__DISABLE_AGENT_UPDATE_CHECK
                value: 'true'
              - name: PYTHONUNBUFFERED
                value: '1'
              - name: HOME
                value: /tmp
              - name: PYTHONPATH
                value: /app:/opt/agent
              - name: PATH
                value: /opt/agent/bin:/usr/local/bin:/usr/bin:/bin
              image: docker.io/library/python:3.13.7-slim
              name: main
              resources:
                limits:
                  memory: 512Mi
                requests:
                  cpu: 25m
                  memory: 128Mi
              securityContext:
                allowPrivilegeEscalation: false
                capabilities:
                  drop:
                  - ALL
                readOnlyRootFilesystem: true
              volumeMounts:
              - mountPath: /tmp
                name: tmp
              - mountPath: /app
                name: code
              - mountPath: /etc/agent
                name: template
              - mountPath: /opt/agent
                name: tools
            enableServiceLinks: false
            initContainers:
            - command:
              - python
              - /app/launcher/install_agent.py
              - --into=/opt/agent
              - --kubernetes=1.36
              - --requirements=/app/launcher/agent-requirements.txt
              image: docker.io/library/python:3.13.7-slim
              name: install
              resources:
                limits:
                  memory: 512Mi
                requests:
                  cpu: 25m
                  memory: 128Mi
              securityContext:
                allowPrivilegeEscalation: false
                capabilities:
                  drop:
                  - ALL
                readOnlyRootFilesystem: true
              volumeMounts:
              - mountPath: /tmp
                name: tmp
              - mountPath: /app
                name: code
              - mountPath: /etc/agent
                name: template
              - mountPath: /opt/agent
                name: tools
            nodeSelector:
              ml-platform.io/node-group: core
            securityContext:
              fsGroup: 65534
              fsGroupChangePolicy: OnRootMismatch
              runAsGroup: 65534
              runAsNonRoot: true
              runAsUser: 65534
              seccompProfile:
                type: RuntimeDefault
            serviceAccountName: agent-services
            volumes:
            - emptyDir: {}
              name: tmp
            - configMap:
                items:
                - key: gangs.py
                  path: launcher/gangs.py
                - key: queue_names.py
                  path: launcher/queue_names.py
                - key: run_agent.py
                  path: launcher/run_agent.py
                - key: run_task.py
                  path: launcher/run_task.py
                - key: task_keeper.py
                  path: launcher/task_keeper.py
                - key: task_pods.py
                  path: launcher/task_pods.py
                - key: task_records.py
                  path: launcher/task_records.py
                - key: task_runs.py
                  path: launcher/task_runs.py
                - key: task_states.py
                  path: launcher/task_states.py
                - key: install_agent.py
                  path: launcher/install_agent.py
                - key: agent-requirements.txt
                  path: launcher/agent-requirements.txt
                name: agents-code
              name: code
            - configMap:
                name: agent-services
              name: template
            - emptyDir: {}
              name: tools
    parent: ml-platform:k8s:Agents::agents
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Agents$kubernetes:core/v1:ConfigMap::ml-platform/agent-default-gpu:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:Clearml$kubernetes:core/v1:Service::ml-platform/clearml-files
    - ml-platform:k8s:Foundation$kubernetes:core/v1:Namespace::ml-platform
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: v1
      data:
        template.yaml: "apiVersion: v1\nkind: Pod\nmetadata:\n  annotations:\n    cluster-autoscaler.kubernetes.io/safe-to-evict: 'false'\n  labels:\n    kueue.x-k8s.io/queue-name: gpu\n  namespace: team-default\nspec:\n  automountServiceAccountToken: false\n  containers:\n  - env:\n    - name: CLEARML_API_HOST\n      value: http://clearml-api.ml-platform.svc:8008\n    - name: CLEARML_WEB_HOST\n      value: http://app.clearml.localhost:8080\n    - name: CLEARML_FILES_HOST\n      value: http://files.clearml.localhost:8080\n    - name: CLEARML_API_ACCESS_KEY\n      valueFrom:\n        secretKeyRef:\n          key: key\n          name: clearml-keys\n    - name: CLEARML_API_SECRET_KEY\n      valueFrom:\n        secretKeyRef:\n          key: secret\n          name: clearml-keys\n    - name: PIP_BREAK_SYSTEM_PACKAGES\n      value: '1'\n    - name: TEAM_BUCKET\n      valueFrom:\n        configMapKeyRef:\n          key: bucket\n          name: team\n    - name: MLFLOW_TRACKING_URI\n      value:
          http://mlflow.ml-platform.svc:5000\n    - name: MLFLOW_TRACKING_USERNAME\n      valueFrom:\n        secretKeyRef:\n          key: MLFLOW_TRACKING_USERNAME\n          name: mlflow-login\n    - name: MLFLOW_TRACKING_PASSWORD\n      valueFrom:\n        secretKeyRef:\n          key: MLFLOW_TRACKING_PASSWORD\n          name: mlflow-login\n    image: docker.io/library/python:3.12.11-bookworm\n    name: task\n    resources:\n      limits:\n        memory: 13722Mi\n        nvidia.com/gpu: '1'\n      requests:\n        cpu: 3630m\n        memory: 13722Mi\n        nvidia.com/gpu: '1'\n    volumeMounts:\n    - mountPath: /dev/shm\n      name: shm\n    - mountPath: /scratch\n      name: local-disks\n  enableServiceLinks: false\n  hostAliases:\n  - hostnames:\n    - files.clearml.localhost\n    ip: 172.20.237.205\n  nodeSelector:\n    ml-platform.io/node-group: gpu\n  restartPolicy: Never\n  serviceAccountName: task\n  tolerations:\n  - effect: NoSchedule\n    key: nvidia.com/gpu\n    operator:
          Exists\n  volumes:\n  - emptyDir:\n      medium: Memory\n    name: shm\n  - emptyDir: {}\n    name: local-disks\n"
      kind: ConfigMap
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: agent-default-gpu
        namespace: ml-platform
    parent: ml-platform:k8s:Agents::agents
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Agents$kubernetes:core/v1:ConfigMap::ml-platform/agent-services:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:Clearml$kubernetes:core/v1:Service::ml-platform/clearml-files
    - ml-platform:k8s:Foundation$kubernetes:core/v1:Namespace::ml-platform
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: v1
      data:
        template.yaml: "apiVersion: v1\nkind: Pod\nmetadata:\n  annotations:\n    cluster-autoscaler.kubernetes.io/safe-to-evict: 'false'\n  labels: {}\n  namespace: ml-services\nspec:\n  automountServiceAccountToken: false\n  containers:\n  - env:\n    - name: CLEARML_API_HOST\n      value: http://clearml-api.ml-platform.svc:8008\n    - name: CLEARML_WEB_HOST\n      value: http://app.clearml.localhost:8080\n    - name: CLEARML_FILES_HOST\n      value: http://files.clearml.localhost:8080\n    - name: CLEARML_API_ACCESS_KEY\n      valueFrom:\n        secretKeyRef:\n          key: key\n          name: clearml-keys\n    - name: CLEARML_API_SECRET_KEY\n      valueFrom:\n        secretKeyRef:\n          key: secret\n          name: clearml-keys\n    - name: PIP_BREAK_SYSTEM_PACKAGES\n      value: '1'\n    - name: MLFLOW_TRACKING_URI\n      value: http://mlflow.ml-platform.svc:5000\n    - name: MLFLOW_TRACKING_USERNAME\n      valueFrom:\n        secretKeyRef:\n          key: MLFLOW_TRACKING_USERNAME\n
          \         name: mlflow-login\n    - name: MLFLOW_TRACKING_PASSWORD\n      valueFrom:\n        secretKeyRef:\n          key: MLFLOW_TRACKING_PASSWORD\n          name: mlflow-login\n    image: docker.io/library/python:3.12.11-bookworm\n    name: task\n    resources:\n      limits:\n        memory: 512Mi\n      requests:\n        cpu: 250m\n        memory: 512Mi\n    volumeMounts:\n    - mountPath: /dev/shm\n      name: shm\n  enableServiceLinks: false\n  hostAliases:\n  - hostnames:\n    - files.clearml.localhost\n    ip: 172.20.237.205\n  nodeSelector:\n    ml-platform.io/node-group: core\n  restartPolicy: Never\n  serviceAccountName: task\n  tolerations: []\n  volumes:\n  - emptyDir:\n      medium: Memory\n    name: shm\n"
      kind: ConfigMap
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: agent-services
        namespace: ml-platform
    parent: ml-platform:k8s:Agents::agents
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Agents$kubernetes:core/v1:ConfigMap::ml-platform/agents-code:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:Foundation$kubernetes:core/v1:Namespace::ml-platform
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: v1
      data:
        agent-requirements.txt: sha256:87effbbee770ec15ed5516507503c7abfcf1c27f541d514f5b1f88be775617bb
        gangs.py: sha256:34e226009a345af01b9d996a537f6cdede11063269a3dd7fda0d5268f722431b
        install_agent.py: sha256:b2320412b2defc2ea7b27a8c8cfb869790158fa6cb1c395aaff7bd9a9dded026
        queue_names.py: sha256:d850cf2a2e32e4ba0ec43ac8e434d0639418afd0afb292bf053aa35e375e5771
        run_agent.py: sha256:8ce4a904cd8a01fae47c52e5e38b9958d492fce587498154e65d9a76ed397e02
        run_task.py: sha256:9558f80564e04309529db535a70d1471b60e2cb7221f27b5bd095e85c54e96bf
        task_keeper.py: sha256:9b438c43dcfc605961d28c98c95a1f3c80aaca521238923de20c9633b1700080
        task_pods.py: sha256:4b68b07f8f14360bcacb9961b35125f90bc988f2adc42b6a372025b49777fe64
        task_records.py: sha256:e63c030e03ebb7ae0fce3c42e4ca1ec2c31e1afb70c5b852bb1a30ffee21946c
        task_runs.py: sha256:78278771554fc056180360e95cb34251d070047ec7bd407b3b5c730cc1260191
        task_states.py: sha256:84ce247384a3f6aa2ef6b14579a5153a9c9247b36f874ccaa03f433bef0fb11d
      kind: ConfigMap
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: agents-code
        namespace: ml-platform
    parent: ml-platform:k8s:Agents::agents
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Agents$kubernetes:core/v1:Secret::ml-services/clearml-keys:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__pipelines__user_key
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__pipelines__user_secret
    - ml-platform:k8s:Foundation$kubernetes:core/v1:Namespace::ml-platform
    - ml-platform:k8s:Services$kubernetes:core/v1:Namespace::ml-services
    - ml-platform:k8s:Services$kubernetes:core/v1:ServiceAccount::ml-services/task
    - ml-platform:k8s:Services$kubernetes:networking.k8s.io/v1:NetworkPolicy::ml-services/keep-other-teams-out
    - ml-platform:k8s:TaskSecrets$kubernetes:core/v1:Secret::ml-services/mlflow-login
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: v1
      kind: Secret
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: clearml-keys
        namespace: ml-services
      stringData:
        key: '[secret]'
        secret: '[secret]'
    options:
      additionalSecretOutputs:
      - data
      - stringData
    parent: ml-platform:k8s:Agents::agents
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Agents$kubernetes:core/v1:Secret::team-default/clearml-keys:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:aws:Role$aws:eks/podIdentityAssociation:PodIdentityAssociation::team-default/default
    - ml-platform:aws:Role$aws:eks/podIdentityAssociation:PodIdentityAssociation::team-default/task
    - ml-platform:aws:Role$aws:iam/rolePolicy:RolePolicy::team-default
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__team_default__user_key
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__team_default__user_secret
    - ml-platform:k8s:Foundation$kubernetes:core/v1:Namespace::ml-platform
    - ml-platform:k8s:TaskSecrets$kubernetes:core/v1:Secret::team-default/mlflow-login
    - ml-platform:k8s:Team$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-fit-default
    - ml-platform:k8s:Team$kubernetes:core/v1:ConfigMap::team-default/team
    - ml-platform:k8s:Team$kubernetes:core/v1:LimitRange::team-default/default-requests
    - ml-platform:k8s:Team$kubernetes:core/v1:Namespace::team-default
    - ml-platform:k8s:Team$kubernetes:core/v1:ServiceAccount::team-default/task
    - ml-platform:k8s:Team$kubernetes:kueue.x-k8s.io/v1beta2:LocalQueue::team-default/default
    - ml-platform:k8s:Team$kubernetes:kueue.x-k8s.io/v1beta2:LocalQueue::team-default/gpu
    - ml-platform:k8s:Team$kubernetes:networking.k8s.io/v1:NetworkPolicy::team-default/keep-other-teams-out
    - ml-platform:k8s:Team$kubernetes:rbac.authorization.k8s.io/v1:RoleBinding::team-default/ml-platform-capacity-controller-jobs
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: v1
      kind: Secret
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: clearml-keys
        namespace: team-default
      stringData:
        key: '[secret]'
        secret: '[secret]'
    options:
      additionalSecretOutputs:
      - data
      - stringData
    parent: ml-platform:k8s:Agents::agents
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Agents$kubernetes:core/v1:ServiceAccount::ml-platform/agent-default-gpu:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:Foundation$kubernetes:core/v1:Namespace::ml-platform
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: v1
      kind: ServiceAccount
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: agent-default-gpu
        namespace: ml-platform
    parent: ml-platform:k8s:Agents::agents
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Agents$kubernetes:core/v1:ServiceAccount::ml-platform/agent-services:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:Foundation$kubernetes:core/v1:Namespace::ml-platform
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: v1
      kind: ServiceAccount
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: agent-services
        namespace: ml-platform
    parent: ml-platform:k8s:Agents::agents
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Agents$kubernetes:rbac.authorization.k8s.io/v1:Role::ml-services/agent-services:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:Agents$kubernetes:core/v1:Secret::ml-services/clearml-keys
    - ml-platform:k8s:Foundation$kubernetes:core/v1:Namespace::ml-platform
    - ml-platform:k8s:Services$kubernetes:core/v1:Namespace::ml-services
    - ml-platform:k8s:Services$kubernetes:core/v1:ServiceAccount::ml-services/task
    - ml-platform:k8s:Services$kubernetes:networking.k8s.io/v1:NetworkPolicy::ml-services/keep-other-teams-out
    - ml-platform:k8s:TaskSecrets$kubernetes:core/v1:Secret::ml-services/mlflow-login
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: Role
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: agent-services
        namespace: ml-services
      rules:
      - apiGroups:
        - ''
        resources:
        - pods
        verbs:
        - get
        - list
        - create
        - delete
      - apiGroups:
        - ''
        resources:
        - pods/log
        verbs:
        - get
      - apiGroups:
        - ''
        resources:
        - events
        verbs:
        - list
      - apiGroups:
        - kueue.x-k8s.io
        resources:
        - workloads
        verbs:
        - list
        - delete
    parent: ml-platform:k8s:Agents::agents
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Agents$kubernetes:rbac.authorization.k8s.io/v1:Role::team-default/agent-default-gpu:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:aws:Role$aws:eks/podIdentityAssociation:PodIdentityAssociation::team-default/default
    - ml-platform:aws:Role$aws:eks/podIdentityAssociation:PodIdentityAssociation::team-default/task
    - ml-platform:aws:Role$aws:iam/rolePolicy:RolePolicy::team-default
    - ml-platform:k8s:Agents$kubernetes:core/v1:Secret::team-default/clearml-keys
    - ml-platform:k8s:Foundation$kubernetes:core/v1:Namespace::ml-platform
    - ml-platform:k8s:TaskSecrets$kubernetes:core/v1:Secret::team-default/mlflow-login
    - ml-platform:k8s:Team$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-fit-default
    - ml-platform:k8s:Team$kubernetes:core/v1:ConfigMap::team-default/team
    - ml-platform:k8s:Team$kubernetes:core/v1:LimitRange::team-default/default-requests
    - ml-platform:k8s:Team$kubernetes:core/v1:Namespace::team-default
    - ml-platform:k8s:Team$kubernetes:core/v1:ServiceAccount::team-default/task
    - ml-platform:k8s:Team$kubernetes:kueue.x-k8s.io/v1beta2:LocalQueue::team-default/default
    - ml-platform:k8s:Team$kubernetes:kueue.x-k8s.io/v1beta2:LocalQueue::team-default/gpu
    - ml-platform:k8s:Team$kubernetes:networking.k8s.io/v1:NetworkPolicy::team-default/keep-other-teams-out
    - ml-platform:k8s:Team$kubernetes:rbac.authorization.k8s.io/v1:RoleBinding::team-default/ml-platform-capacity-controller-jobs
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: Role
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: agent-default-gpu
        namespace: team-default
      rules:
      - apiGroups:
        - ''
        resources:
        - pods
        verbs:
        - get
        - list
        - create
        - delete
      - apiGroups:
        - ''
        resources:
        - pods/log
        verbs:
        - get
      - apiGroups:
        - ''
        resources:
        - events
        verbs:
        - list
      - apiGroups:
        - kueue.x-k8s.io
        resources:
        - workloads
        verbs:
        - list
        - delete
    parent: ml-platform:k8s:Agents::agents
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Agents$kubernetes:rbac.authorization.k8s.io/v1:RoleBinding::ml-services/agent-services:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:Agents$kubernetes:core/v1:Secret::ml-services/clearml-keys
    - ml-platform:k8s:Agents$kubernetes:rbac.authorization.k8s.io/v1:Role::ml-services/agent-services
    - ml-platform:k8s:Foundation$kubernetes:core/v1:Namespace::ml-platform
    - ml-platform:k8s:Services$kubernetes:core/v1:Namespace::ml-services
    - ml-platform:k8s:Services$kubernetes:core/v1:ServiceAccount::ml-services/task
    - ml-platform:k8s:Services$kubernetes:networking.k8s.io/v1:NetworkPolicy::ml-services/keep-other-teams-out
    - ml-platform:k8s:TaskSecrets$kubernetes:core/v1:Secret::ml-services/mlflow-login
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: RoleBinding
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: agent-services
        namespace: ml-services
      roleRef:
        apiGroup: rbac.authorization.k8s.io
        kind: Role
        name: agent-services
      subjects:
      - kind: ServiceAccount
        name: agent-services
        namespace: ml-platform
    parent: ml-platform:k8s:Agents::agents
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Agents$kubernetes:rbac.authorization.k8s.io/v1:RoleBinding::team-default/agent-default-gpu:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:aws:Role$aws:eks/podIdentityAssociation:PodIdentityAssociation::team-default/default
    - ml-platform:aws:Role$aws:eks/podIdentityAssociation:PodIdentityAssociation::team-default/task
    - ml-platform:aws:Role$aws:iam/rolePolicy:RolePolicy::team-default
    - ml-platform:k8s:Agents$kubernetes:core/v1:Secret::team-default/clearml-keys
    - ml-platform:k8s:Agents$kubernetes:rbac.authorization.k8s.io/v1:Role::team-default/agent-default-gpu
    - ml-platform:k8s:Foundation$kubernetes:core/v1:Namespace::ml-platform
    - ml-platform:k8s:TaskSecrets$kubernetes:core/v1:Secret::team-default/mlflow-login
    - ml-platform:k8s:Team$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-fit-default
    - ml-platform:k8s:Team$kubernetes:core/v1:ConfigMap::team-default/team
    - ml-platform:k8s:Team$kubernetes:core/v1:LimitRange::team-default/default-requests
    - ml-platform:k8s:Team$kubernetes:core/v1:Namespace::team-default
    - ml-platform:k8s:Team$kubernetes:core/v1:ServiceAccount::team-default/task
    - ml-platform:k8s:Team$kubernetes:kueue.x-k8s.io/v1beta2:LocalQueue::team-default/default
    - ml-platform:k8s:Team$kubernetes:kueue.x-k8s.io/v1beta2:LocalQueue::team-default/gpu
    - ml-platform:k8s:Team$kubernetes:networking.k8s.io/v1:NetworkPolicy::team-default/keep-other-teams-out
    - ml-platform:k8s:Team$kubernetes:rbac.authorization.k8s.io/v1:RoleBinding::team-default/ml-platform-capacity-controller-jobs
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: RoleBinding
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: agent-default-gpu
        namespace: team-default
      roleRef:
        apiGroup: rbac.authorization.k8s.io
        kind: Role
        name: agent-default-gpu
      subjects:
      - kind: ServiceAccount
        name: agent-default-gpu
        namespace: ml-platform
    parent: ml-platform:k8s:Agents::agents
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Agents::agents: {}
  ? ml-platform:k8s:Autoscaler$kubernetes:apiextensions.k8s.io/v1:CustomResourceDefinition::provisioningrequests.autoscaling.x-k8s.io
  : dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: apiextensions.k8s.io/v1
      kind: CustomResourceDefinition
      metadata:
        annotations:
          pulumi.com/waitFor: condition=Established
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: provisioningrequests.autoscaling.x-k8s.io
      spec:
        group: autoscaling.x-k8s.io
        names:
          kind: ProvisioningRequest
          plural: provisioningrequests
          shortNames:
          - provreq
        scope: Namespaced
        versions:
        - name: v1
          schema:
            openAPIV3Schema:
              properties:
                spec:
                  type: object
                  x-kubernetes-preserve-unknown-fields: true
                status:
                  properties:
                    conditions:
                      items:
                        properties:
                          type:
                            type: string
                        required:
                        - type
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                      type: array
                      x-kubernetes-list-map-keys:
                      - type
                      x-kubernetes-list-type: map
                  type: object
                  x-kubernetes-preserve-unknown-fields: true
              type: object
          served: true
          storage: true
          subresources:
            status: {}
    parent: ml-platform:k8s:Autoscaler::autoscaler
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Autoscaler$kubernetes:apps/v1:DaemonSet::kube-system/nvidia-device-plugin:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: apps/v1
      kind: DaemonSet
      metadata:
        annotations:
          pulumi.com/skipAwait: 'true'
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: nvidia-device-plugin
        namespace: kube-system
      spec:
        selector:
          matchLabels:
            app.kubernetes.io/name: nvidia-device-plugin
        template:
          metadata:
            labels:
              app.kubernetes.io/name: nvidia-device-plugin
              app.kubernetes.io/part-of: ml-platform
          spec:
            automountServiceAccountToken: false
            containers:
            - image: nvcr.io/nvidia/k8s-device-plugin:v0.20.0
              name: main
              resources:
                limits:
                  memory: 512Mi
                requests:
                  cpu: 10m
                  memory: 64Mi
              securityContext:
                allowPrivilegeEscalation: false
                capabilities:
                  drop:
                  - ALL
                runAsNonRoot: false
                runAsUser: 0
              volumeMounts:
              - mountPath: /var/lib/kubelet/device-plugins
                name: device-plugins
            nodeSelector:
              nvidia.com/gpu.present: 'true'
            priorityClassName: system-node-critical
            tolerations:
            - operator: Exists
            volumes:
            - hostPath:
                path: /var/lib/kubelet/device-plugins
              name: device-plugins
    parent: ml-platform:k8s:Autoscaler::autoscaler
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Autoscaler$kubernetes:apps/v1:Deployment::kube-system/cluster-autoscaler:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::core.us-west-2a/label/eks.amazonaws.com/capacityType
    - ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::core.us-west-2a/label/ml-platform.io/node-group
    - ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::core.us-west-2a/ml-platform.io/pool
    - ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::core.us-west-2a/resources/cpu
    - ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::core.us-west-2a/resources/ephemeral-storage
    - ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::core.us-west-2a/resources/memory
    - ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::core.us-west-2a/resources/pods
    - ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::core.us-west-2b/label/eks.amazonaws.com/capacityType
    - ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::core.us-west-2b/label/ml-platform.io/node-group
    - ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::core.us-west-2b/ml-platform.io/pool
    - ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::core.us-west-2b/resources/cpu
    - ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::core.us-west-2b/resources/ephemeral-storage
    - ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::core.us-west-2b/resources/memory
    - ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::core.us-west-2b/resources/pods
    - ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::gpu.us-west-2a/autoscaling-options/scaledowngpuutilizationthreshold
    - ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::gpu.us-west-2a/label/eks.amazonaws.com/capacityType
    - ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::gpu.us-west-2a/label/k8s.amazonaws.com/accelerator
    - ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::gpu.us-west-2a/label/ml-platform.io/node-group
    - ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::gpu.us-west-2a/label/nvidia.com/gpu.present
    - ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::gpu.us-west-2a/ml-platform.io/pool
    - ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::gpu.us-west-2a/resources/cpu
    - ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::gpu.us-west-2a/resources/ephemeral-storage
    - ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::gpu.us-west-2a/resources/memory
    - ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::gpu.us-west-2a/resources/nvidia.com/gpu
    - ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::gpu.us-west-2a/resources/pods
    - ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::gpu.us-west-2a/taint/nvidia.com/gpu
    - ml-platform:aws:Role$aws:eks/podIdentityAssociation:PodIdentityAssociation::kube-system/cluster-autoscaler
    - ml-platform:aws:Role$aws:iam/rolePolicy:RolePolicy::autoscaler
    - ml-platform:k8s:Autoscaler$kubernetes:apiextensions.k8s.io/v1:CustomResourceDefinition::provisioningrequests.autoscaling.x-k8s.io
    - ml-platform:k8s:Autoscaler$kubernetes:core/v1:ConfigMap::kube-system/cluster-autoscaler-priority-expander
    - ml-platform:k8s:Autoscaler$kubernetes:core/v1:ServiceAccount::kube-system/cluster-autoscaler
    - ml-platform:k8s:Autoscaler$kubernetes:rbac.authorization.k8s.io/v1:ClusterRoleBinding::ml-platform-cluster-autoscaler
    - ml-platform:k8s:Autoscaler$kubernetes:rbac.authorization.k8s.io/v1:RoleBinding::kube-system/ml-platform-cluster-autoscaler
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: cluster-autoscaler
        namespace: kube-system
      spec:
        replicas: 1
        selector:
          matchLabels:
            app.kubernetes.io/name: cluster-autoscaler
        strategy:
          type: Recreate
        template:
          metadata:
            annotations:
              ml-platform.io/checksum: 32ac60
            labels:
              app.kubernetes.io/name: cluster-autoscaler
              app.kubernetes.io/part-of: ml-platform
          spec:
            automountServiceAccountToken: true
            containers:
            - command:
              - ./cluster-autoscaler
              - --cloud-provider=aws
              - --node-group-auto-discovery=asg:tag=k8s.io/cluster-autoscaler/enabled,k8s.io/cluster-autoscaler/ml-platform-external-stores
              - --enable-provisioning-requests=true
              - --kube-api-content-type=application/json
              - --expander=priority,least-waste
              - --balance-similar-node-groups=false
              - --skip-nodes-with-local-storage=false
              - --scan-interval=1s
              - --provisioning-request-initial-backoff-time=2s
              - --provisioning-request-max-backoff-time=15s
              - --kube-client-qps=50
              - --kube-client-burst=100
              - --emit-per-nodegroup-metrics=true
              env:
              - name: AWS_REGION
                value: us-west-2
              image: registry.k8s.io/autoscaling/cluster-autoscaler:v1.36.1
              livenessProbe:
                failureThreshold: 6
                httpGet:
                  path: /health-check
                  port: main
                periodSeconds: 20
                timeoutSeconds: 5
              name: main
              ports:
              - containerPort: 8085
                name: main
              readinessProbe:
                httpGet:
                  path: /health-check
                  port: main
                periodSeconds: 10
                timeoutSeconds: 5
              resources:
                limits:
                  memory: 1Gi
                requests:
                  cpu: 100m
                  memory: 300Mi
              securityContext:
                allowPrivilegeEscalation: false
                capabilities:
                  drop:
                  - ALL
                readOnlyRootFilesystem: true
              startupProbe:
                failureThreshold: 300
                httpGet:
                  path: /health-check
                  port: main
                periodSeconds: 2
                timeoutSeconds: 5
              volumeMounts:
              - mountPath: /tmp
                name: tmp
            enableServiceLinks: false
            nodeSelector:
              ml-platform.io/node-group: core
            priorityClassName: system-cluster-critical
            securityContext:
              fsGroup: 65534
              fsGroupChangePolicy: OnRootMismatch
              runAsGroup: 65534
              runAsNonRoot: true
              runAsUser: 65534
              seccompProfile:
                type: RuntimeDefault
            serviceAccountName: cluster-autoscaler
            volumes:
            - emptyDir: {}
              name: tmp
    parent: ml-platform:k8s:Autoscaler::autoscaler
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Autoscaler$kubernetes:core/v1:ConfigMap::kube-system/cluster-autoscaler-priority-expander:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: v1
      data:
        priorities: '10:

          - .*

          20:

          - ^eks-(core-a-0bb898-)

          - ^eks-(core-b-45ed4b-)

          - ^eks-(gpu-a-73cc12-)

          '
      kind: ConfigMap
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: cluster-autoscaler-priority-expander
        namespace: kube-system
    parent: ml-platform:k8s:Autoscaler::autoscaler
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Autoscaler$kubernetes:core/v1:ServiceAccount::kube-system/cluster-autoscaler:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: v1
      kind: ServiceAccount
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: cluster-autoscaler
        namespace: kube-system
    parent: ml-platform:k8s:Autoscaler::autoscaler
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Autoscaler$kubernetes:rbac.authorization.k8s.io/v1:ClusterRole::ml-platform-cluster-autoscaler:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRole
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: ml-platform-cluster-autoscaler
      rules:
      - apiGroups:
        - ''
        resources:
        - namespaces
        - nodes
        - persistentvolumeclaims
        - persistentvolumes
        - pods
        - podtemplates
        verbs:
        - get
        - list
        - watch
      - apiGroups:
        - ''
        resources:
        - replicationcontrollers
        - services
        verbs:
        - get
        - list
        - watch
      - apiGroups:
        - ''
        resources:
        - nodes
        - pods/status
        verbs:
        - update
      - apiGroups:
        - ''
        resources:
        - pods/eviction
        verbs:
        - create
      - apiGroups:
        - ''
        resources:
        - events
        verbs:
        - create
        - patch
      - apiGroups:
        - apps
        resources:
        - daemonsets
        - replicasets
        - statefulsets
        verbs:
        - get
        - list
        - watch
      - apiGroups:
        - batch
        resources:
        - jobs
        verbs:
        - get
        - list
        - watch
      - apiGroups:
        - policy
        resources:
        - poddisruptionbudgets
        verbs:
        - get
        - list
        - watch
      - apiGroups:
        - resource.k8s.io
        resources:
        - deviceclasses
        - resourceclaims
        - resourceslices
        verbs:
        - get
        - list
        - watch
      - apiGroups:
        - storage.k8s.io
        resources:
        - csidrivers
        - csinodes
        - csistoragecapacities
        - storageclasses
        - volumeattachments
        verbs:
        - get
        - list
        - watch
      - apiGroups:
        - autoscaling.x-k8s.io
        resources:
        - provisioningrequests
        verbs:
        - get
        - list
        - watch
        - delete
      - apiGroups:
        - autoscaling.x-k8s.io
        resources:
        - provisioningrequests/status
        verbs:
        - update
        - patch
    parent: ml-platform:k8s:Autoscaler::autoscaler
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Autoscaler$kubernetes:rbac.authorization.k8s.io/v1:ClusterRoleBinding::ml-platform-cluster-autoscaler:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:Autoscaler$kubernetes:rbac.authorization.k8s.io/v1:ClusterRole::ml-platform-cluster-autoscaler
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRoleBinding
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: ml-platform-cluster-autoscaler
      roleRef:
        apiGroup: rbac.authorization.k8s.io
        kind: ClusterRole
        name: ml-platform-cluster-autoscaler
      subjects:
      - kind: ServiceAccount
        name: cluster-autoscaler
        namespace: kube-system
    parent: ml-platform:k8s:Autoscaler::autoscaler
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Autoscaler$kubernetes:rbac.authorization.k8s.io/v1:Role::kube-system/ml-platform-cluster-autoscaler:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: Role
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: ml-platform-cluster-autoscaler
        namespace: kube-system
      rules:
      - apiGroups:
        - ''
        resources:
        - configmaps
        verbs:
        - create
        - list
        - watch
      - apiGroups:
        - ''
        resourceNames:
        - cluster-autoscaler-status
        resources:
        - configmaps
        verbs:
        - get
        - update
        - delete
      - apiGroups:
        - coordination.k8s.io
        resources:
        - leases
        verbs:
        - create
      - apiGroups:
        - coordination.k8s.io
        resourceNames:
        - cluster-autoscaler
        resources:
        - leases
        verbs:
        - get
        - update
    parent: ml-platform:k8s:Autoscaler::autoscaler
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Autoscaler$kubernetes:rbac.authorization.k8s.io/v1:RoleBinding::kube-system/ml-platform-cluster-autoscaler:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:Autoscaler$kubernetes:rbac.authorization.k8s.io/v1:Role::kube-system/ml-platform-cluster-autoscaler
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: RoleBinding
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: ml-platform-cluster-autoscaler
        namespace: kube-system
      roleRef:
        apiGroup: rbac.authorization.k8s.io
        kind: Role
        name: ml-platform-cluster-autoscaler
      subjects:
      - kind: ServiceAccount
        name: cluster-autoscaler
        namespace: kube-system
    parent: ml-platform:k8s:Autoscaler::autoscaler
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Autoscaler::autoscaler: {}
  ml-platform:k8s:Backups$kubernetes:batch/v1:CronJob::ml-platform/backup-files:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:aws:Role$aws:eks/podIdentityAssociation:PodIdentityAssociation::ml-platform/backups
    - ml-platform:aws:Role$aws:iam/rolePolicy:RolePolicy::backups
    - ml-platform:k8s:Backups$kubernetes:core/v1:ConfigMap::ml-platform/backups
    - ml-platform:k8s:Backups$kubernetes:core/v1:ServiceAccount::ml-platform/backups
    - ml-platform:k8s:Clearml$kubernetes:apps/v1:Deployment::ml-platform/clearml-api
    - ml-platform:k8s:Clearml$kubernetes:apps/v1:Deployment::ml-platform/clearml-async-delete
    - ml-platform:k8s:Clearml$kubernetes:apps/v1:Deployment::ml-platform/clearml-files
    - ml-platform:k8s:Clearml$kubernetes:apps/v1:Deployment::ml-platform/clearml-web
    - ml-platform:k8s:Clearml$kubernetes:core/v1:ConfigMap::ml-platform/clearml-gate
    - ml-platform:k8s:Clearml$kubernetes:core/v1:ConfigMap::ml-platform/clearml-web
    - ml-platform:k8s:Clearml$kubernetes:core/v1:Secret::ml-platform/clearml-gate
    - ml-platform:k8s:Clearml$kubernetes:core/v1:Secret::ml-platform/clearml-keys
    - ml-platform:k8s:Clearml$kubernetes:core/v1:Secret::ml-platform/clearml-logins
    - ml-platform:k8s:Clearml$kubernetes:core/v1:Service::ml-platform/clearml-api
    - ml-platform:k8s:Clearml$kubernetes:core/v1:Service::ml-platform/clearml-files
    - ml-platform:k8s:Clearml$kubernetes:core/v1:Service::ml-platform/clearml-web
    - ml-platform:k8s:Clearml$kubernetes:networking.k8s.io/v1:Ingress::ml-platform/clearml-api
    - ml-platform:k8s:Clearml$kubernetes:networking.k8s.io/v1:Ingress::ml-platform/clearml-app
    - ml-platform:k8s:Clearml$kubernetes:networking.k8s.io/v1:Ingress::ml-platform/clearml-files
    - ml-platform:k8s:Clearml$ml-platform:k8s:Store$kubernetes:core/v1:Secret::ml-platform/clearml-elasticsearch
    - ml-platform:k8s:Clearml$ml-platform:k8s:Store$kubernetes:core/v1:Secret::ml-platform/clearml-mongodb
    - ml-platform:k8s:Clearml$ml-platform:k8s:Store$kubernetes:core/v1:Secret::ml-platform/clearml-redis
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::admin
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::auth__token_secret
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__agents__user_key
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__agents__user_secret
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__apiserver__user_key
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__apiserver__user_secret
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__fileserver__user_key
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__fileserver__user_secret
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__operator__user_key
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__operator__user_secret
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__pipelines__user_key
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__pipelines__user_secret
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__team_default__user_key
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__team_default__user_secret
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__tests__user_key
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__tests__user_secret
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__webserver__user_key
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__webserver__user_secret
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::http__session_secret__apiserver
    - ml-platform:k8s:Foundation$kubernetes:core/v1:Namespace::ml-platform
    - ml-platform:k8s:Mlflow$kubernetes:apps/v1:Deployment::ml-platform/mlflow
    - ml-platform:k8s:Mlflow$kubernetes:core/v1:ConfigMap::ml-platform/mlflow
    - ml-platform:k8s:Mlflow$kubernetes:core/v1:Secret::ml-platform/mlflow
    - ml-platform:k8s:Mlflow$kubernetes:core/v1:Secret::ml-platform/mlflow-users
    - ml-platform:k8s:Mlflow$kubernetes:core/v1:Service::ml-platform/mlflow
    - ml-platform:k8s:Mlflow$kubernetes:core/v1:ServiceAccount::ml-platform/mlflow
    - ml-platform:k8s:Mlflow$kubernetes:traefik.io/v1alpha1:IngressRoute::ml-platform/mlflow
    - ml-platform:k8s:Mlflow$kubernetes:traefik.io/v1alpha1:Middleware::ml-platform/mlflow-add-slash
    - ml-platform:k8s:Mlflow$kubernetes:traefik.io/v1alpha1:Middleware::ml-platform/mlflow-strip
    - ml-platform:k8s:Mlflow$ml-platform:k8s:Store$kubernetes:apps/v1:Deployment::ml-platform/mlflow-postgres
    - ml-platform:k8s:Mlflow$ml-platform:k8s:Store$kubernetes:core/v1:Secret::ml-platform/mlflow-postgres
    - ml-platform:k8s:Mlflow$ml-platform:k8s:Store$kubernetes:core/v1:Service::ml-platform/mlflow-postgres
    - ml-platform:k8s:Mlflow$ml-platform:k8s:Store$kubernetes:networking.k8s.io/v1:NetworkPolicy::ml-platform/mlflow-postgres
    - ml-platform:k8s:Mlflow$random:index/randomPassword:RandomPassword::admin
    - ml-platform:k8s:Mlflow$random:index/randomPassword:RandomPassword::session-key
    - ml-platform:k8s:Monitoring$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicy::ml-platform-job-owner
    - ml-platform:k8s:Monitoring$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-job-owner
    - ml-platform:k8s:Monitoring$kubernetes:apps/v1:DaemonSet::kube-system/gpu-exporter
    - ml-platform:k8s:Monitoring$kubernetes:apps/v1:Deployment::ml-platform/alertmanager
    - ml-platform:k8s:Monitoring$kubernetes:apps/v1:Deployment::ml-platform/grafana
    - ml-platform:k8s:Monitoring$kubernetes:apps/v1:Deployment::ml-platform/kube-state-metrics
    - ml-platform:k8s:Monitoring$kubernetes:apps/v1:Deployment::ml-platform/prometheus
    - ml-platform:k8s:Monitoring$kubernetes:apps/v1:Deployment::ml-platform/usage-history
    - ml-platform:k8s:Monitoring$kubernetes:core/v1:ConfigMap::kube-system/gpu-exporter
    - ml-platform:k8s:Monitoring$kubernetes:core/v1:ConfigMap::ml-platform/alertmanager
    - ml-platform:k8s:Monitoring$kubernetes:core/v1:ConfigMap::ml-platform/grafana
    - ml-platform:k8s:Monitoring$kubernetes:core/v1:ConfigMap::ml-platform/grafana-dashboards
    - ml-platform:k8s:Monitoring$kubernetes:core/v1:ConfigMap::ml-platform/prometheus
    - ml-platform:k8s:Monitoring$kubernetes:core/v1:ConfigMap::ml-platform/usage-history
    - ml-platform:k8s:Monitoring$kubernetes:core/v1:Secret::ml-platform/grafana
    - ml-platform:k8s:Monitoring$kubernetes:core/v1:Service::ml-platform/alertmanager
    - ml-platform:k8s:Monitoring$kubernetes:core/v1:Service::ml-platform/grafana
    - ml-platform:k8s:Monitoring$kubernetes:core/v1:Service::ml-platform/kube-state-metrics
    - ml-platform:k8s:Monitoring$kubernetes:core/v1:Service::ml-platform/prometheus
    - ml-platform:k8s:Monitoring$kubernetes:core/v1:Service::ml-platform/usage-history
    - ml-platform:k8s:Monitoring$kubernetes:core/v1:ServiceAccount::ml-platform/alertmanager
    - ml-platform:k8s:Monitoring$kubernetes:core/v1:ServiceAccount::ml-platform/kube-state-metrics
    - ml-platform:k8s:Monitoring$kubernetes:core/v1:ServiceAccount::ml-platform/prometheus
    - ml-platform:k8s:Monitoring$kubernetes:networking.k8s.io/v1:NetworkPolicy::ml-platform/alertmanager
    - ml-platform:k8s:Monitoring$kubernetes:networking.k8s.io/v1:NetworkPolicy::ml-platform/kube-state-metrics
    - ml-platform:k8s:Monitoring$kubernetes:networking.k8s.io/v1:NetworkPolicy::ml-platform/prometheus
    - ml-platform:k8s:Monitoring$kubernetes:networking.k8s.io/v1:NetworkPolicy::ml-platform/usage-history
    - ml-platform:k8s:Monitoring$kubernetes:rbac.authorization.k8s.io/v1:ClusterRole::ml-platform-kube-state-metrics
    - ml-platform:k8s:Monitoring$kubernetes:rbac.authorization.k8s.io/v1:ClusterRole::ml-platform-prometheus
    - ml-platform:k8s:Monitoring$kubernetes:rbac.authorization.k8s.io/v1:ClusterRoleBinding::ml-platform-kube-state-metrics
    - ml-platform:k8s:Monitoring$kubernetes:rbac.authorization.k8s.io/v1:ClusterRoleBinding::ml-platform-prometheus
    - ml-platform:k8s:Monitoring$kubernetes:traefik.io/v1alpha1:IngressRoute::ml-platform/grafana
    - ml-platform:k8s:Monitoring$kubernetes:traefik.io/v1alpha1:Middleware::ml-platform/grafana-add-slash
    - ml-platform:k8s:Monitoring$kubernetes:traefik.io/v1alpha1:Middleware::ml-platform/grafana-strip
    - ml-platform:k8s:Monitoring$random:index/randomPassword:RandomPassword::admin
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: batch/v1
      kind: CronJob
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: backup-files
        namespace: ml-platform
      spec:
        concurrencyPolicy: Forbid
        jobTemplate:
          metadata:
            labels:
              app.kubernetes.io/name: backup-files
              app.kubernetes.io/part-of: ml-platform
          spec:
            activeDeadlineSeconds: 72000
            backoffLimit: 2
            template:
              metadata:
                annotations:
                  cluster-autoscaler.kubernetes.io/safe-to-evict: 'false'
                labels:
                  app.kubernetes.io/name: backup-files
                  app.kubernetes.io/part-of: ml-platform
              spec:
                affinity:
                  podAffinity:
                    requiredDuringSchedulingIgnoredDuringExecution:
                    - labelSelector:
                        matchLabels:
                          app.kubernetes.io/name: clearml-files
                      topologyKey: kubernetes.io/hostname
                automountServiceAccountToken: false
                containers:
                - command:
                  - bash
                  - /etc/backups/backup.sh
                  - backup
                  - files
                  env:
                  - name: RESTIC
                    value: /opt/restic/restic
                  - name: LOCATION
                    valueFrom:
                      configMapKeyRef:
                        key: backup
                        name: backups
                  - name: RESTIC_REPOSITORY
                    value: $(LOCATION)/files
                  - name: SSL_CERT_FILE
                    value: /opt/restic/ca-certificates.crt
                  - name: GOMAXPROCS
                    value: '2'
                  - name: HOME
                    value: /tmp
                  - name: AWS_DEFAULT_REGION
                    value: us-west-2
                  - name: FOLDER
                    value: /mnt/fileserver
                  - name: CLUSTER
                    value: ml-platform-external-stores
                  - name: KEEP_DAYS
                    value: '14'
                  image: docker.io/library/python:3.13.7-slim
                  name: main
                  resources:
                    limits:
                      memory: 2Gi
                    requests:
                      cpu: '0'
                      memory: '0'
                  securityContext:
                    allowPrivilegeEscalation: false
                    capabilities:
                      drop:
                      - ALL
                    readOnlyRootFilesystem: true
                  volumeMounts:
                  - mountPath: /tmp
                    name: tmp
                  - mountPath: /etc/backups
                    name: script
                  - mountPath: /opt/restic
                    name: restic
                  - mountPath: /mnt/fileserver
                    name: data
                enableServiceLinks: false
                initContainers:
                - command:
                  - cp
                  - /usr/bin/restic
                  - /etc/ssl/certs/ca-certificates.crt
                  - /opt/restic
                  image: docker.io/restic/restic:0.18.1
                  name: restic
                  resources:
                    limits:
                      memory: 2Gi
                    requests:
                      cpu: '0'
                      memory: '0'
                  securityContext:
                    allowPrivilegeEscalation: false
                    capabilities:
                      drop:
                      - ALL
                    readOnlyRootFilesystem: true
                  volumeMounts:
                  - mountPath: /opt/restic
                    name: restic
                nodeSelector:
                  ml-platform.io/node-group: core
                restartPolicy: Never
                securityContext:
                  fsGroup: 65534
                  fsGroupChangePolicy: OnRootMismatch
                  runAsGroup: 65534
                  runAsNonRoot: true
                  runAsUser: 65534
                  seccompProfile:
                    type: RuntimeDefault
                serviceAccountName: backups
                volumes:
                - emptyDir: {}
                  name: tmp
                - configMap:
                    name: backups
                  name: script
                - emptyDir: {}
                  name: restic
                - name: data
                  persistentVolumeClaim:
                    claimName: clearml-files
        schedule: 0 3 * * *
        timeZone: Etc/UTC
    parent: ml-platform:k8s:Backups::backups
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Backups$kubernetes:batch/v1:CronJob::ml-platform/backup-postgres:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:aws:Role$aws:eks/podIdentityAssociation:PodIdentityAssociation::ml-platform/backups
    - ml-platform:aws:Role$aws:iam/rolePolicy:RolePolicy::backups
    - ml-platform:k8s:Backups$kubernetes:core/v1:ConfigMap::ml-platform/backups
    - ml-platform:k8s:Backups$kubernetes:core/v1:ServiceAccount::ml-platform/backups
    - ml-platform:k8s:Backups$kubernetes:networking.k8s.io/v1:NetworkPolicy::ml-platform/backup-postgres
    - ml-platform:k8s:Clearml$kubernetes:apps/v1:Deployment::ml-platform/clearml-api
    - ml-platform:k8s:Clearml$kubernetes:apps/v1:Deployment::ml-platform/clearml-async-delete
    - ml-platform:k8s:Clearml$kubernetes:apps/v1:Deployment::ml-platform/clearml-files
    - ml-platform:k8s:Clearml$kubernetes:apps/v1:Deployment::ml-platform/clearml-web
    - ml-platform:k8s:Clearml$kubernetes:core/v1:ConfigMap::ml-platform/clearml-gate
    - ml-platform:k8s:Clearml$kubernetes:core/v1:ConfigMap::ml-platform/clearml-web
    - ml-platform:k8s:Clearml$kubernetes:core/v1:Secret::ml-platform/clearml-gate
    - ml-platform:k8s:Clearml$kubernetes:core/v1:Secret::ml-platform/clearml-keys
    - ml-platform:k8s:Clearml$kubernetes:core/v1:Secret::ml-platform/clearml-logins
    - ml-platform:k8s:Clearml$kubernetes:core/v1:Service::ml-platform/clearml-api
    - ml-platform:k8s:Clearml$kubernetes:core/v1:Service::ml-platform/clearml-files
    - ml-platform:k8s:Clearml$kubernetes:core/v1:Service::ml-platform/clearml-web
    - ml-platform:k8s:Clearml$kubernetes:networking.k8s.io/v1:Ingress::ml-platform/clearml-api
    - ml-platform:k8s:Clearml$kubernetes:networking.k8s.io/v1:Ingress::ml-platform/clearml-app
    - ml-platform:k8s:Clearml$kubernetes:networking.k8s.io/v1:Ingress::ml-platform/clearml-files
    - ml-platform:k8s:Clearml$ml-platform:k8s:Store$kubernetes:core/v1:Secret::ml-platform/clearml-elasticsearch
    - ml-platform:k8s:Clearml$ml-platform:k8s:Store$kubernetes:core/v1:Secret::ml-platform/clearml-mongodb
    - ml-platform:k8s:Clearml$ml-platform:k8s:Store$kubernetes:core/v1:Secret::ml-platform/clearml-redis
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::admin
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::auth__token_secret
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__agents__user_key
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__agents__user_secret
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__apiserver__user_key
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__apiserver__user_secret
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__fileserver__user_key
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__fileserver__user_secret
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__operator__user_key
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__operator__user_secret
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__pipelines__user_key
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__pipelines__user_secret
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__team_default__user_key
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__team_default__user_secret
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__tests__user_key
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__tests__user_secret
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__webserver__user_key
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__webserver__user_secret
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::http__session_secret__apiserver
    - ml-platform:k8s:Foundation$kubernetes:core/v1:Namespace::ml-platform
    - ml-platform:k8s:Mlflow$kubernetes:apps/v1:Deployment::ml-platform/mlflow
    - ml-platform:k8s:Mlflow$kubernetes:core/v1:ConfigMap::ml-platform/mlflow
    - ml-platform:k8s:Mlflow$kubernetes:core/v1:Secret::ml-platform/mlflow
    - ml-platform:k8s:Mlflow$kubernetes:core/v1:Secret::ml-platform/mlflow-users
    - ml-platform:k8s:Mlflow$kubernetes:core/v1:Service::ml-platform/mlflow
    - ml-platform:k8s:Mlflow$kubernetes:core/v1:ServiceAccount::ml-platform/mlflow
    - ml-platform:k8s:Mlflow$kubernetes:traefik.io/v1alpha1:IngressRoute::ml-platform/mlflow
    - ml-platform:k8s:Mlflow$kubernetes:traefik.io/v1alpha1:Middleware::ml-platform/mlflow-add-slash
    - ml-platform:k8s:Mlflow$kubernetes:traefik.io/v1alpha1:Middleware::ml-platform/mlflow-strip
    - ml-platform:k8s:Mlflow$ml-platform:k8s:Store$kubernetes:apps/v1:Deployment::ml-platform/mlflow-postgres
    - ml-platform:k8s:Mlflow$ml-platform:k8s:Store$kubernetes:core/v1:Secret::ml-platform/mlflow-postgres
    - ml-platform:k8s:Mlflow$ml-platform:k8s:Store$kubernetes:core/v1:Service::ml-platform/mlflow-postgres
    - ml-platform:k8s:Mlflow$ml-platform:k8s:Store$kubernetes:networking.k8s.io/v1:NetworkPolicy::ml-platform/mlflow-postgres
    - ml-platform:k8s:Mlflow$random:index/randomPassword:RandomPassword::admin
    - ml-platform:k8s:Mlflow$random:index/randomPassword:RandomPassword::session-key
    - ml-platform:k8s:Monitoring$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicy::ml-platform-job-owner
    - ml-platform:k8s:Monitoring$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-job-owner
    - ml-platform:k8s:Monitoring$kubernetes:apps/v1:DaemonSet::kube-system/gpu-exporter
    - ml-platform:k8s:Monitoring$kubernetes:apps/v1:Deployment::ml-platform/alertmanager
    - ml-platform:k8s:Monitoring$kubernetes:apps/v1:Deployment::ml-platform/grafana
    - ml-platform:k8s:Monitoring$kubernetes:apps/v1:Deployment::ml-platform/kube-state-metrics
    - ml-platform:k8s:Monitoring$kubernetes:apps/v1:Deployment::ml-platform/prometheus
    - ml-platform:k8s:Monitoring$kubernetes:apps/v1:Deployment::ml-platform/usage-history
    - ml-platform:k8s:Monitoring$kubernetes:core/v1:ConfigMap::kube-system/gpu-exporter
    - ml-platform:k8s:Monitoring$kubernetes:core/v1:ConfigMap::ml-platform/alertmanager
    - ml-platform:k8s:Monitoring$kubernetes:core/v1:ConfigMap::ml-platform/grafana
    - ml-platform:k8s:Monitoring$kubernetes:core/v1:ConfigMap::ml-platform/grafana-dashboards
    - ml-platform:k8s:Monitoring$kubernetes:core/v1:ConfigMap::ml-platform/prometheus
    - ml-platform:k8s:Monitoring$kubernetes:core/v1:ConfigMap::ml-platform/usage-history
    - ml-platform:k8s:Monitoring$kubernetes:core/v1:Secret::ml-platform/grafana
    - ml-platform:k8s:Monitoring$kubernetes:core/v1:Service::ml-platform/alertmanager
    - ml-platform:k8s:Monitoring$kubernetes:core/v1:Service::ml-platform/grafana
    - ml-platform:k8s:Monitoring$kubernetes:core/v1:Service::ml-platform/kube-state-metrics
    - ml-platform:k8s:Monitoring$kubernetes:core/v1:Service::ml-platform/prometheus
    - ml-platform:k8s:Monitoring$kubernetes:core/v1:Service::ml-platform/usage-history
    - ml-platform:k8s:Monitoring$kubernetes:core/v1:ServiceAccount::ml-platform/alertmanager
    - ml-platform:k8s:Monitoring$kubernetes:core/v1:ServiceAccount::ml-platform/kube-state-metrics
    - ml-platform:k8s:Monitoring$kubernetes:core/v1:ServiceAccount::ml-platform/prometheus
    - ml-platform:k8s:Monitoring$kubernetes:networking.k8s.io/v1:NetworkPolicy::ml-platform/alertmanager
    - ml-platform:k8s:Monitoring$kubernetes:networking.k8s.io/v1:NetworkPolicy::ml-platform/kube-state-metrics
    - ml-platform:k8s:Monitoring$kubernetes:networking.k8s.io/v1:NetworkPolicy::ml-platform/prometheus
    - ml-platform:k8s:Monitoring$kubernetes:networking.k8s.io/v1:NetworkPolicy::ml-platform/usage-history
    - ml-platform:k8s:Monitoring$kubernetes:rbac.authorization.k8s.io/v1:ClusterRole::ml-platform-kube-state-metrics
    - ml-platform:k8s:Monitoring$kubernetes:rbac.authorization.k8s.io/v1:ClusterRole::ml-platform-prometheus
    - ml-platform:k8s:Monitoring$kubernetes:rbac.authorization.k8s.io/v1:ClusterRoleBinding::ml-platform-kube-state-metrics
    - ml-platform:k8s:Monitoring$kubernetes:rbac.authorization.k8s.io/v1:ClusterRoleBinding::ml-platform-prometheus
    - ml-platform:k8s:Monitoring$kubernetes:traefik.io/v1alpha1:IngressRoute::ml-platform/grafana
    - ml-platform:k8s:Monitoring$kubernetes:traefik.io/v1alpha1:Middleware::ml-platform/grafana-add-slash
    - ml-platform:k8s:Monitoring$kubernetes:traefik.io/v1alpha1:Middleware::ml-platform/grafana-strip
    - ml-platform:k8s:Monitoring$random:index/randomPassword:RandomPassword::admin
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: batch/v1
      kind: CronJob
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: backup-postgres
        namespace: ml-platform
      spec:
        concurrencyPolicy: Forbid
        jobTemplate:
          metadata:
            labels:
              app.kubernetes.io/name: backup-postgres
              app.kubernetes.io/part-of: ml-platform
          spec:
            activeDeadlineSeconds: 72000
            backoffLimit: 2
            template:
              metadata:
                annotations:
                  cluster-autoscaler.kubernetes.io/safe-to-evict: 'false'
                labels:
                  app.kubernetes.io/name: backup-postgres
                  app.kubernetes.io/part-of: ml-platform
              spec:
                automountServiceAccountToken: false
                containers:
                - command:
                  - bash
                  - /etc/backups/backup.sh
                  - backup
                  - postgres
                  env:
                  - name: RESTIC
                    value: /opt/restic/restic
                  - name: LOCATION
                    valueFrom:
                      configMapKeyRef:
                        key: backup
                        name: backups
                  - name: RESTIC_REPOSITORY
                    value: $(LOCATION)/postgres
                  - name: SSL_CERT_FILE
                    value: /opt/restic/ca-certificates.crt
                  - name: GOMAXPROCS
                    value: '2'
                  - name: HOME
                    value: /tmp
                  - name: AWS_DEFAULT_REGION
                    value: us-west-2
                  - name: STORE_HOST
                    value: mlflow-postgres.ml-platform.svc
                  - name: STORE_PORT
                    value: '5432'
                  - name: STORE_USER
                    value: mlflow
                  - name: PASSWORD
                    valueFrom:
                      secretKeyRef:
                        key: password
                        name: mlflow-postgres
                  - name: CLUSTER
                    value: ml-platform-external-stores
                  - name: KEEP_DAYS
                    value: '14'
                  image: docker.io/library/postgres:17.6
                  name: main
                  resources:
                    limits:
                      memory: 2Gi
                    requests:
                      cpu: '0'
                      memory: '0'
                  securityContext:
                    allowPrivilegeEscalation: false
                    capabilities:
                      drop:
                      - ALL
                    readOnlyRootFilesystem: true
                  volumeMounts:
                  - mountPath: /tmp
                    name: tmp
                  - mountPath: /etc/backups
                    name: script
                  - mountPath: /opt/restic
                    name: restic
                enableServiceLinks: false
                initContainers:
                - command:
                  - cp
                  - /usr/bin/restic
                  - /etc/ssl/certs/ca-certificates.crt
                  - /opt/restic
                  image: docker.io/restic/restic:0.18.1
                  name: restic
                  resources:
                    limits:
                      memory: 2Gi
                    requests:
                      cpu: '0'
                      memory: '0'
                  securityContext:
                    allowPrivilegeEscalation: false
                    capabilities:
                      drop:
                      - ALL
                    readOnlyRootFilesystem: true
                  volumeMounts:
                  - mountPath: /opt/restic
                    name: restic
                nodeSelector:
                  ml-platform.io/node-group: core
                restartPolicy: Never
                securityContext:
                  fsGroup: 65534
                  fsGroupChangePolicy: OnRootMismatch
                  runAsGroup: 65534
                  runAsNonRoot: true
                  runAsUser: 65534
                  seccompProfile:
                    type: RuntimeDefault
                serviceAccountName: backups
                volumes:
                - emptyDir: {}
                  name: tmp
                - configMap:
                    name: backups
                  name: script
                - emptyDir: {}
                  name: restic
        schedule: 0 3 * * *
        timeZone: Etc/UTC
    parent: ml-platform:k8s:Backups::backups
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Backups$kubernetes:batch/v1:CronJob::ml-platform/backup-usage:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:aws:Role$aws:eks/podIdentityAssociation:PodIdentityAssociation::ml-platform/backups
    - ml-platform:aws:Role$aws:iam/rolePolicy:RolePolicy::backups
    - ml-platform:k8s:Backups$kubernetes:core/v1:ConfigMap::ml-platform/backups
    - ml-platform:k8s:Backups$kubernetes:core/v1:ServiceAccount::ml-platform/backups
    - ml-platform:k8s:Clearml$kubernetes:apps/v1:Deployment::ml-platform/clearml-api
    - ml-platform:k8s:Clearml$kubernetes:apps/v1:Deployment::ml-platform/clearml-async-delete
    - ml-platform:k8s:Clearml$kubernetes:apps/v1:Deployment::ml-platform/clearml-files
    - ml-platform:k8s:Clearml$kubernetes:apps/v1:Deployment::ml-platform/clearml-web
    - ml-platform:k8s:Clearml$kubernetes:core/v1:ConfigMap::ml-platform/clearml-gate
    - ml-platform:k8s:Clearml$kubernetes:core/v1:ConfigMap::ml-platform/clearml-web
    - ml-platform:k8s:Clearml$kubernetes:core/v1:Secret::ml-platform/clearml-gate
    - ml-platform:k8s:Clearml$kubernetes:core/v1:Secret::ml-platform/clearml-keys
    - ml-platform:k8s:Clearml$kubernetes:core/v1:Secret::ml-platform/clearml-logins
    - ml-platform:k8s:Clearml$kubernetes:core/v1:Service::ml-platform/clearml-api
    - ml-platform:k8s:Clearml$kubernetes:core/v1:Service::ml-platform/clearml-files
    - ml-platform:k8s:Clearml$kubernetes:core/v1:Service::ml-platform/clearml-web
    - ml-platform:k8s:Clearml$kubernetes:networking.k8s.io/v1:Ingress::ml-platform/clearml-api
    - ml-platform:k8s:Clearml$kubernetes:networking.k8s.io/v1:Ingress::ml-platform/clearml-app
    - ml-platform:k8s:Clearml$kubernetes:networking.k8s.io/v1:Ingress::ml-platform/clearml-files
    - ml-platform:k8s:Clearml$ml-platform:k8s:Store$kubernetes:core/v1:Secret::ml-platform/clearml-elasticsearch
    - ml-platform:k8s:Clearml$ml-platform:k8s:Store$kubernetes:core/v1:Secret::ml-platform/clearml-mongodb
    - ml-platform:k8s:Clearml$ml-platform:k8s:Store$kubernetes:core/v1:Secret::ml-platform/clearml-redis
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::admin
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::auth__token_secret
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__agents__user_key
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__agents__user_secret
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__apiserver__user_key
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__apiserver__user_secret
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__fileserver__user_key
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__fileserver__user_secret
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__operator__user_key
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__operator__user_secret
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__pipelines__user_key
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__pipelines__user_secret
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__team_default__user_key
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__team_default__user_secret
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__tests__user_key
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__tests__user_secret
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__webserver__user_key
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__webserver__user_secret
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::http__session_secret__apiserver
    - ml-platform:k8s:Foundation$kubernetes:core/v1:Namespace::ml-platform
    - ml-platform:k8s:Mlflow$kubernetes:apps/v1:Deployment::ml-platform/mlflow
    - ml-platform:k8s:Mlflow$kubernetes:core/v1:ConfigMap::ml-platform/mlflow
    - ml-platform:k8s:Mlflow$kubernetes:core/v1:Secret::ml-platform/mlflow
    - ml-platform:k8s:Mlflow$kubernetes:core/v1:Secret::ml-platform/mlflow-users
    - ml-platform:k8s:Mlflow$kubernetes:core/v1:Service::ml-platform/mlflow
    - ml-platform:k8s:Mlflow$kubernetes:core/v1:ServiceAccount::ml-platform/mlflow
    - ml-platform:k8s:Mlflow$kubernetes:traefik.io/v1alpha1:IngressRoute::ml-platform/mlflow
    - ml-platform:k8s:Mlflow$kubernetes:traefik.io/v1alpha1:Middleware::ml-platform/mlflow-add-slash
    - ml-platform:k8s:Mlflow$kubernetes:traefik.io/v1alpha1:Middleware::ml-platform/mlflow-strip
    - ml-platform:k8s:Mlflow$ml-platform:k8s:Store$kubernetes:apps/v1:Deployment::ml-platform/mlflow-postgres
    - ml-platform:k8s:Mlflow$ml-platform:k8s:Store$kubernetes:core/v1:Secret::ml-platform/mlflow-postgres
    - ml-platform:k8s:Mlflow$ml-platform:k8s:Store$kubernetes:core/v1:Service::ml-platform/mlflow-postgres
    - ml-platform:k8s:Mlflow$ml-platform:k8s:Store$kubernetes:networking.k8s.io/v1:NetworkPolicy::ml-platform/mlflow-postgres
    - ml-platform:k8s:Mlflow$random:index/randomPassword:RandomPassword::admin
    - ml-platform:k8s:Mlflow$random:index/randomPassword:RandomPassword::session-key
    - ml-platform:k8s:Monitoring$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicy::ml-platform-job-owner
    - ml-platform:k8s:Monitoring$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-job-owner
    - ml-platform:k8s:Monitoring$kubernetes:apps/v1:DaemonSet::kube-system/gpu-exporter
    - ml-platform:k8s:Monitoring$kubernetes:apps/v1:Deployment::ml-platform/alertmanager
    - ml-platform:k8s:Monitoring$kubernetes:apps/v1:Deployment::ml-platform/grafana
    - ml-platform:k8s:Monitoring$kubernetes:apps/v1:Deployment::ml-platform/kube-state-metrics
    - ml-platform:k8s:Monitoring$kubernetes:apps/v1:Deployment::ml-platform/prometheus
    - ml-platform:k8s:Monitoring$kubernetes:apps/v1:Deployment::ml-platform/usage-history
    - ml-platform:k8s:Monitoring$kubernetes:core/v1:ConfigMap::kube-system/gpu-exporter
    - ml-platform:k8s:Monitoring$kubernetes:core/v1:ConfigMap::ml-platform/alertmanager
    - ml-platform:k8s:Monitoring$kubernetes:core/v1:ConfigMap::ml-platform/grafana
    - ml-platform:k8s:Monitoring$kubernetes:core/v1:ConfigMap::ml-platform/grafana-dashboards
    - ml-platform:k8s:Monitoring$kubernetes:core/v1:ConfigMap::ml-platform/prometheus
    - ml-platform:k8s:Monitoring$kubernetes:core/v1:ConfigMap::ml-platform/usage-history
    - ml-platform:k8s:Monitoring$kubernetes:core/v1:Secret::ml-platform/grafana
    - ml-platform:k8s:Monitoring$kubernetes:core/v1:Service::ml-platform/alertmanager
    - ml-platform:k8s:Monitoring$kubernetes:core/v1:Service::ml-platform/grafana
    - ml-platform:k8s:Monitoring$kubernetes:core/v1:Service::ml-platform/kube-state-metrics
    - ml-platform:k8s:Monitoring$kubernetes:core/v1:Service::ml-platform/prometheus
    - ml-platform:k8s:Monitoring$kubernetes:core/v1:Service::ml-platform/usage-history
    - ml-platform:k8s:Monitoring$kubernetes:core/v1:ServiceAccount::ml-platform/alertmanager
    - ml-platform:k8s:Monitoring$kubernetes:core/v1:ServiceAccount::ml-platform/kube-state-metrics
    - ml-platform:k8s:Monitoring$kubernetes:core/v1:ServiceAccount::ml-platform/prometheus
    - ml-platform:k8s:Monitoring$kubernetes:networking.k8s.io/v1:NetworkPolicy::ml-platform/alertmanager
    - ml-platform:k8s:Monitoring$kubernetes:networking.k8s.io/v1:NetworkPolicy::ml-platform/kube-state-metrics
    - ml-platform:k8s:Monitoring$kubernetes:networking.k8s.io/v1:NetworkPolicy::ml-platform/prometheus
    - ml-platform:k8s:Monitoring$kubernetes:networking.k8s.io/v1:NetworkPolicy::ml-platform/usage-history
    - ml-platform:k8s:Monitoring$kubernetes:rbac.authorization.k8s.io/v1:ClusterRole::ml-platform-kube-state-metrics
    - ml-platform:k8s:Monitoring$kubernetes:rbac.authorization.k8s.io/v1:ClusterRole::ml-platform-prometheus
    - ml-platform:k8s:Monitoring$kubernetes:rbac.authorization.k8s.io/v1:ClusterRoleBinding::ml-platform-kube-state-metrics
    - ml-platform:k8s:Monitoring$kubernetes:rbac.authorization.k8s.io/v1:ClusterRoleBinding::ml-platform-prometheus
    - ml-platform:k8s:Monitoring$kubernetes:traefik.io/v1alpha1:IngressRoute::ml-platform/grafana
    - ml-platform:k8s:Monitoring$kubernetes:traefik.io/v1alpha1:Middleware::ml-platform/grafana-add-slash
    - ml-platform:k8s:Monitoring$kubernetes:traefik.io/v1alpha1:Middleware::ml-platform/grafana-strip
    - ml-platform:k8s:Monitoring$random:index/randomPassword:RandomPassword::admin
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: batch/v1
      kind: CronJob
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: backup-usage
        namespace: ml-platform
      spec:
        concurrencyPolicy: Forbid
        jobTemplate:
          metadata:
            labels:
              app.kubernetes.io/name: backup-usage
              app.kubernetes.io/part-of: ml-platform
          spec:
            activeDeadlineSeconds: 72000
            backoffLimit: 2
            template:
              metadata:
                annotations:
                  cluster-autoscaler.kubernetes.io/safe-to-evict: 'false'
                labels:
                  app.kubernetes.io/name: backup-usage
                  app.kubernetes.io/part-of: ml-platform
              spec:
                affinity:
                  podAffinity:
                    requiredDuringSchedulingIgnoredDuringExecution:
                    - labelSelector:
                        matchLabels:
                          app.kubernetes.io/name: usage-history
                      topologyKey: kubernetes.io/hostname
                automountServiceAccountToken: false
                containers:
                - command:
                  - bash
                  - /etc/backups/backup.sh
                  - backup
                  - prometheus
                  env:
                  - name: RESTIC
                    value: /opt/restic/restic
                  - name: LOCATION
                    valueFrom:
                      configMapKeyRef:
                        key: backup
                        name: backups
                  - name: RESTIC_REPOSITORY
                    value: $(LOCATION)/usage
                  - name: SSL_CERT_FILE
                    value: /opt/restic/ca-certificates.crt
                  - name: GOMAXPROCS
                    value: '2'
                  - name: HOME
                    value: /tmp
                  - name: AWS_DEFAULT_REGION
                    value: us-west-2
                  - name: FOLDER
                    value: /prometheus
                  - name: CLUSTER
                    value: ml-platform-external-stores
                  - name: KEEP_DAYS
                    value: '14'
                  image: docker.io/library/python:3.13.7-slim
                  name: main
                  resources:
                    limits:
                      memory: 2Gi
                    requests:
                      cpu: '0'
                      memory: '0'
                  securityContext:
                    allowPrivilegeEscalation: false
                    capabilities:
                      drop:
                      - ALL
                    readOnlyRootFilesystem: true
                  volumeMounts:
                  - mountPath: /tmp
                    name: tmp
                  - mountPath: /etc/backups
                    name: script
                  - mountPath: /opt/restic
                    name: restic
                  - mountPath: /prometheus
                    name: data
                enableServiceLinks: false
                initContainers:
                - command:
                  - cp
                  - /usr/bin/restic
                  - /etc/ssl/certs/ca-certificates.crt
                  - /opt/restic
                  image: docker.io/restic/restic:0.18.1
                  name: restic
                  resources:
                    limits:
                      memory: 2Gi
                    requests:
                      cpu: '0'
                      memory: '0'
                  securityContext:
                    allowPrivilegeEscalation: false
                    capabilities:
                      drop:
                      - ALL
                    readOnlyRootFilesystem: true
                  volumeMounts:
                  - mountPath: /opt/restic
                    name: restic
                nodeSelector:
                  ml-platform.io/node-group: core
                restartPolicy: Never
                securityContext:
                  fsGroup: 65534
                  fsGroupChangePolicy: OnRootMismatch
                  runAsGroup: 65534
                  runAsNonRoot: true
                  runAsUser: 65534
                  seccompProfile:
                    type: RuntimeDefault
                serviceAccountName: backups
                volumes:
                - emptyDir: {}
                  name: tmp
                - configMap:
                    name: backups
                  name: script
                - emptyDir: {}
                  name: restic
                - name: data
                  persistentVolumeClaim:
                    claimName: usage-history
        schedule: 0 3 * * *
        timeZone: Etc/UTC
    parent: ml-platform:k8s:Backups::backups
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Backups$kubernetes:batch/v1:CronJob::ml-platform/restore-files:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:aws:Role$aws:eks/podIdentityAssociation:PodIdentityAssociation::ml-platform/backups
    - ml-platform:aws:Role$aws:iam/rolePolicy:RolePolicy::backups
    - ml-platform:k8s:Backups$kubernetes:core/v1:ConfigMap::ml-platform/backups
    - ml-platform:k8s:Backups$kubernetes:core/v1:ServiceAccount::ml-platform/backups
    - ml-platform:k8s:Clearml$kubernetes:apps/v1:Deployment::ml-platform/clearml-api
    - ml-platform:k8s:Clearml$kubernetes:apps/v1:Deployment::ml-platform/clearml-async-delete
    - ml-platform:k8s:Clearml$kubernetes:apps/v1:Deployment::ml-platform/clearml-files
    - ml-platform:k8s:Clearml$kubernetes:apps/v1:Deployment::ml-platform/clearml-web
    - ml-platform:k8s:Clearml$kubernetes:core/v1:ConfigMap::ml-platform/clearml-gate
    - ml-platform:k8s:Clearml$kubernetes:core/v1:ConfigMap::ml-platform/clearml-web
    - ml-platform:k8s:Clearml$kubernetes:core/v1:Secret::ml-platform/clearml-gate
    - ml-platform:k8s:Clearml$kubernetes:core/v1:Secret::ml-platform/clearml-keys
    - ml-platform:k8s:Clearml$kubernetes:core/v1:Secret::ml-platform/clearml-logins
    - ml-platform:k8s:Clearml$kubernetes:core/v1:Service::ml-platform/clearml-api
    - ml-platform:k8s:Clearml$kubernetes:core/v1:Service::ml-platform/clearml-files
    - ml-platform:k8s:Clearml$kubernetes:core/v1:Service::ml-platform/clearml-web
    - ml-platform:k8s:Clearml$kubernetes:networking.k8s.io/v1:Ingress::ml-platform/clearml-api
    - ml-platform:k8s:Clearml$kubernetes:networking.k8s.io/v1:Ingress::ml-platform/clearml-app
    - ml-platform:k8s:Clearml$kubernetes:networking.k8s.io/v1:Ingress::ml-platform/clearml-files
    - ml-platform:k8s:Clearml$ml-platform:k8s:Store$kubernetes:core/v1:Secret::ml-platform/clearml-elasticsearch
    - ml-platform:k8s:Clearml$ml-platform:k8s:Store$kubernetes:core/v1:Secret::ml-platform/clearml-mongodb
    - ml-platform:k8s:Clearml$ml-platform:k8s:Store$kubernetes:core/v1:Secret::ml-platform/clearml-redis
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::admin
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::auth__token_secret
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__agents__user_key
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__agents__user_secret
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__apiserver__user_key
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__apiserver__user_secret
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__fileserver__user_key
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__fileserver__user_secret
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__operator__user_key
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__operator__user_secret
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__pipelines__user_key
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__pipelines__user_secret
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__team_default__user_key
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__team_default__user_secret
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__tests__user_key
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__tests__user_secret
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__webserver__user_key
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__webserver__user_secret
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::http__session_secret__apiserver
    - ml-platform:k8s:Foundation$kubernetes:core/v1:Namespace::ml-platform
    - ml-platform:k8s:Mlflow$kubernetes:apps/v1:Deployment::ml-platform/mlflow
    - ml-platform:k8s:Mlflow$kubernetes:core/v1:ConfigMap::ml-platform/mlflow
    - ml-platform:k8s:Mlflow$kubernetes:core/v1:Secret::ml-platform/mlflow
    - ml-platform:k8s:Mlflow$kubernetes:core/v1:Secret::ml-platform/mlflow-users
    - ml-platform:k8s:Mlflow$kubernetes:core/v1:Service::ml-platform/mlflow
    - ml-platform:k8s:Mlflow$kubernetes:core/v1:ServiceAccount::ml-platform/mlflow
    - ml-platform:k8s:Mlflow$kubernetes:traefik.io/v1alpha1:IngressRoute::ml-platform/mlflow
    - ml-platform:k8s:Mlflow$kubernetes:traefik.io/v1alpha1:Middleware::ml-platform/mlflow-add-slash
    - ml-platform:k8s:Mlflow$kubernetes:traefik.io/v1alpha1:Middleware::ml-platform/mlflow-strip
    - ml-platform:k8s:Mlflow$ml-platform:k8s:Store$kubernetes:apps/v1:Deployment::ml-platform/mlflow-postgres
    - ml-platform:k8s:Mlflow$ml-platform:k8s:Store$kubernetes:core/v1:Secret::ml-platform/mlflow-postgres
    - ml-platform:k8s:Mlflow$ml-platform:k8s:Store$kubernetes:core/v1:Service::ml-platform/mlflow-postgres
    - ml-platform:k8s:Mlflow$ml-platform:k8s:Store$kubernetes:networking.k8s.io/v1:NetworkPolicy::ml-platform/mlflow-postgres
    - ml-platform:k8s:Mlflow$random:index/randomPassword:RandomPassword::admin
    - ml-platform:k8s:Mlflow$random:index/randomPassword:RandomPassword::session-key
    - ml-platform:k8s:Monitoring$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicy::ml-platform-job-owner
    - ml-platform:k8s:Monitoring$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-job-owner
    - ml-platform:k8s:Monitoring$kubernetes:apps/v1:DaemonSet::kube-system/gpu-exporter
    - ml-platform:k8s:Monitoring$kubernetes:apps/v1:Deployment::ml-platform/alertmanager
    - ml-platform:k8s:Monitoring$kubernetes:apps/v1:Deployment::ml-platform/grafana
    - ml-platform:k8s:Monitoring$kubernetes:apps/v1:Deployment::ml-platform/kube-state-metrics
    - ml-platform:k8s:Monitoring$kubernetes:apps/v1:Deployment::ml-platform/prometheus
    - ml-platform:k8s:Monitoring$kubernetes:apps/v1:Deployment::ml-platform/usage-history
    - ml-platform:k8s:Monitoring$kubernetes:core/v1:ConfigMap::kube-system/gpu-exporter
    - ml-platform:k8s:Monitoring$kubernetes:core/v1:ConfigMap::ml-platform/alertmanager
    - ml-platform:k8s:Monitoring$kubernetes:core/v1:ConfigMap::ml-platform/grafana
    - ml-platform:k8s:Monitoring$kubernetes:core/v1:ConfigMap::ml-platform/grafana-dashboards
    - ml-platform:k8s:Monitoring$kubernetes:core/v1:ConfigMap::ml-platform/prometheus
    - ml-platform:k8s:Monitoring$kubernetes:core/v1:ConfigMap::ml-platform/usage-history
    - ml-platform:k8s:Monitoring$kubernetes:core/v1:Secret::ml-platform/grafana
    - ml-platform:k8s:Monitoring$kubernetes:core/v1:Service::ml-platform/alertmanager
    - ml-platform:k8s:Monitoring$kubernetes:core/v1:Service::ml-platform/grafana
    - ml-platform:k8s:Monitoring$kubernetes:core/v1:Service::ml-platform/kube-state-metrics
    - ml-platform:k8s:Monitoring$kubernetes:core/v1:Service::ml-platform/prometheus
    - ml-platform:k8s:Monitoring$kubernetes:core/v1:Service::ml-platform/usage-history
    - ml-platform:k8s:Monitoring$kubernetes:core/v1:ServiceAccount::ml-platform/alertmanager
    - ml-platform:k8s:Monitoring$kubernetes:core/v1:ServiceAccount::ml-platform/kube-state-metrics
    - ml-platform:k8s:Monitoring$kubernetes:core/v1:ServiceAccount::ml-platform/prometheus
    - ml-platform:k8s:Monitoring$kubernetes:networking.k8s.io/v1:NetworkPolicy::ml-platform/alertmanager
    - ml-platform:k8s:Monitoring$kubernetes:networking.k8s.io/v1:NetworkPolicy::ml-platform/kube-state-metrics
    - ml-platform:k8s:Monitoring$kubernetes:networking.k8s.io/v1:NetworkPolicy::ml-platform/prometheus
    - ml-platform:k8s:Monitoring$kubernetes:networking.k8s.io/v1:NetworkPolicy::ml-platform/usage-history
    - ml-platform:k8s:Monitoring$kubernetes:rbac.authorization.k8s.io/v1:ClusterRole::ml-platform-kube-state-metrics
    - ml-platform:k8s:Monitoring$kubernetes:rbac.authorization.k8s.io/v1:ClusterRole::ml-platform-prometheus
    - ml-platform:k8s:Monitoring$kubernetes:rbac.authorization.k8s.io/v1:ClusterRoleBinding::ml-platform-kube-state-metrics
    - ml-platform:k8s:Monitoring$kubernetes:rbac.authorization.k8s.io/v1:ClusterRoleBinding::ml-platform-prometheus
    - ml-platform:k8s:Monitoring$kubernetes:traefik.io/v1alpha1:IngressRoute::ml-platform/grafana
    - ml-platform:k8s:Monitoring$kubernetes:traefik.io/v1alpha1:Middleware::ml-platform/grafana-add-slash
    - ml-platform:k8s:Monitoring$kubernetes:traefik.io/v1alpha1:Middleware::ml-platform/grafana-strip
    - ml-platform:k8s:Monitoring$random:index/randomPassword:RandomPassword::admin
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: batch/v1
      kind: CronJob
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: restore-files
        namespace: ml-platform
      spec:
        concurrencyPolicy: Forbid
        jobTemplate:
          metadata:
            labels:
              app.kubernetes.io/name: restore-files
              app.kubernetes.io/part-of: ml-platform
          spec:
            backoffLimit: 0
            template:
              metadata:
                annotations:
                  cluster-autoscaler.kubernetes.io/safe-to-evict: 'false'
                labels:
                  app.kubernetes.io/name: restore-files
                  app.kubernetes.io/part-of: ml-platform
              spec:
                affinity:
                  podAffinity:
                    requiredDuringSchedulingIgnoredDuringExecution:
                    - labelSelector:
                        matchLabels:
                          app.kubernetes.io/name: clearml-files
                      topologyKey: kubernetes.io/hostname
                automountServiceAccountToken: false
                containers:
                - command:
                  - bash
                  - /etc/backups/backup.sh
                  - restore
                  - files
                  env:
                  - name: RESTIC
                    value: /opt/restic/restic
                  - name: LOCATION
                    valueFrom:
                      configMapKeyRef:
                        key: restore
                        name: backups
                  - name: RESTIC_REPOSITORY
                    value: $(LOCATION)/files
                  - name: SSL_CERT_FILE
                    value: /opt/restic/ca-certificates.crt
                  - name: GOMAXPROCS
                    value: '2'
                  - name: HOME
                    value: /tmp
                  - name: AWS_DEFAULT_REGION
                    value: us-west-2
                  - name: FOLDER
                    value: /mnt/fileserver
                  - name: JOB
                    valueFrom:
                      fieldRef:
                        fieldPath: metadata.labels['batch.kubernetes.io/job-name']
                  image: docker.io/library/python:3.13.7-slim
                  name: main
                  resources:
                    limits:
                      memory: 2Gi
                    requests:
                      cpu: '0'
                      memory: '0'
                  securityContext:
                    allowPrivilegeEscalation: false
                    capabilities:
                      drop:
                      - ALL
                    readOnlyRootFilesystem: true
                  volumeMounts:
                  - mountPath: /tmp
                    name: tmp
                  - mountPath: /etc/backups
                    name: script
                  - mountPath: /opt/restic
                    name: restic
                  - mountPath: /mnt/fileserver
                    name: data
                enableServiceLinks: false
                initContainers:
                - command:
                  - cp
                  - /usr/bin/restic
                  - /etc/ssl/certs/ca-certificates.crt
                  - /opt/restic
                  image: docker.io/restic/restic:0.18.1
                  name: restic
                  resources:
                    limits:
                      memory: 2Gi
                    requests:
                      cpu: '0'
                      memory: '0'
                  securityContext:
                    allowPrivilegeEscalation: false
                    capabilities:
                      drop:
                      - ALL
                    readOnlyRootFilesystem: true
                  volumeMounts:
                  - mountPath: /opt/restic
                    name: restic
                nodeSelector:
                  ml-platform.io/node-group: core
                restartPolicy: Never
                securityContext:
                  fsGroup: 65534
                  fsGroupChangePolicy: OnRootMismatch
                  runAsGroup: 65534
                  runAsNonRoot: true
                  runAsUser: 65534
                  seccompProfile:
                    type: RuntimeDefault
                serviceAccountName: backups
                volumes:
                - emptyDir: {}
                  name: tmp
                - configMap:
                    name: backups
                  name: script
                - emptyDir: {}
                  name: restic
                - name: data
                  persistentVolumeClaim:
                    claimName: clearml-files
        schedule: 0 0 31 2 *
        suspend: true
        timeZone: Etc/UTC
    parent: ml-platform:k8s:Backups::backups
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Backups$kubernetes:batch/v1:CronJob::ml-platform/restore-postgres:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:aws:Role$aws:eks/podIdentityAssociation:PodIdentityAssociation::ml-platform/backups
    - ml-platform:aws:Role$aws:iam/rolePolicy:RolePolicy::backups
    - ml-platform:k8s:Backups$kubernetes:core/v1:ConfigMap::ml-platform/backups
    - ml-platform:k8s:Backups$kubernetes:core/v1:ServiceAccount::ml-platform/backups
    - ml-platform:k8s:Backups$kubernetes:networking.k8s.io/v1:NetworkPolicy::ml-platform/backup-postgres
    - ml-platform:k8s:Clearml$kubernetes:apps/v1:Deployment::ml-platform/clearml-api
    - ml-platform:k8s:Clearml$kubernetes:apps/v1:Deployment::ml-platform/clearml-async-delete
    - ml-platform:k8s:Clearml$kubernetes:apps/v1:Deployment::ml-platform/clearml-files
    - ml-platform:k8s:Clearml$kubernetes:apps/v1:Deployment::ml-platform/clearml-web
    - ml-platform:k8s:Clearml$kubernetes:core/v1:ConfigMap::ml-platform/clearml-gate
    - ml-platform:k8s:Clearml$kubernetes:core/v1:ConfigMap::ml-platform/clearml-web
    - ml-platform:k8s:Clearml$kubernetes:core/v1:Secret::ml-platform/clearml-gate
    - ml-platform:k8s:Clearml$kubernetes:core/v1:Secret::ml-platform/clearml-keys
    - ml-platform:k8s:Clearml$kubernetes:core/v1:Secret::ml-platform/clearml-logins
    - ml-platform:k8s:Clearml$kubernetes:core/v1:Service::ml-platform/clearml-api
    - ml-platform:k8s:Clearml$kubernetes:core/v1:Service::ml-platform/clearml-files
    - ml-platform:k8s:Clearml$kubernetes:core/v1:Service::ml-platform/clearml-web
    - ml-platform:k8s:Clearml$kubernetes:networking.k8s.io/v1:Ingress::ml-platform/clearml-api
    - ml-platform:k8s:Clearml$kubernetes:networking.k8s.io/v1:Ingress::ml-platform/clearml-app
    - ml-platform:k8s:Clearml$kubernetes:networking.k8s.io/v1:Ingress::ml-platform/clearml-files
    - ml-platform:k8s:Clearml$ml-platform:k8s:Store$kubernetes:core/v1:Secret::ml-platform/clearml-elasticsearch
    - ml-platform:k8s:Clearml$ml-platform:k8s:Store$kubernetes:core/v1:Secret::ml-platform/clearml-mongodb
    - ml-platform:k8s:Clearml$ml-platform:k8s:Store$kubernetes:core/v1:Secret::ml-platform/clearml-redis
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::admin
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::auth__token_secret
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__agents__user_key
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__agents__user_secret
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__apiserver__user_key
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__apiserver__user_secret
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__fileserver__user_key
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__fileserver__user_secret
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__operator__user_key
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__operator__user_secret
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__pipelines__user_key
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__pipelines__user_secret
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__team_default__user_key
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__team_default__user_secret
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__tests__user_key
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__tests__user_secret
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__webserver__user_key
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__webserver__user_secret
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::http__session_secret__apiserver
    - ml-platform:k8s:Foundation$kubernetes:core/v1:Namespace::ml-platform
    - ml-platform:k8s:Mlflow$kubernetes:apps/v1:Deployment::ml-platform/mlflow
    - ml-platform:k8s:Mlflow$kubernetes:core/v1:ConfigMap::ml-platform/mlflow
    - ml-platform:k8s:Mlflow$kubernetes:core/v1:Secret::ml-platform/mlflow
    - ml-platform:k8s:Mlflow$kubernetes:core/v1:Secret::ml-platform/mlflow-users
    - ml-platform:k8s:Mlflow$kubernetes:core/v1:Service::ml-platform/mlflow
    - ml-platform:k8s:Mlflow$kubernetes:core/v1:ServiceAccount::ml-platform/mlflow
    - ml-platform:k8s:Mlflow$kubernetes:traefik.io/v1alpha1:IngressRoute::ml-platform/mlflow
    - ml-platform:k8s:Mlflow$kubernetes:traefik.io/v1alpha1:Middleware::ml-platform/mlflow-add-slash
    - ml-platform:k8s:Mlflow$kubernetes:traefik.io/v1alpha1:Middleware::ml-platform/mlflow-strip
    - ml-platform:k8s:Mlflow$ml-platform:k8s:Store$kubernetes:apps/v1:Deployment::ml-platform/mlflow-postgres
    - ml-platform:k8s:Mlflow$ml-platform:k8s:Store$kubernetes:core/v1:Secret::ml-platform/mlflow-postgres
    - ml-platform:k8s:Mlflow$ml-platform:k8s:Store$kubernetes:core/v1:Service::ml-platform/mlflow-postgres
    - ml-platform:k8s:Mlflow$ml-platform:k8s:Store$kubernetes:networking.k8s.io/v1:NetworkPolicy::ml-platform/mlflow-postgres
    - ml-platform:k8s:Mlflow$random:index/randomPassword:RandomPassword::admin
    - ml-platform:k8s:Mlflow$random:index/randomPassword:RandomPassword::session-key
    - ml-platform:k8s:Monitoring$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicy::ml-platform-job-owner
    - ml-platform:k8s:Monitoring$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-job-owner
    - ml-platform:k8s:Monitoring$kubernetes:apps/v1:DaemonSet::kube-system/gpu-exporter
    - ml-platform:k8s:Monitoring$kubernetes:apps/v1:Deployment::ml-platform/alertmanager
    - ml-platform:k8s:Monitoring$kubernetes:apps/v1:Deployment::ml-platform/grafana
    - ml-platform:k8s:Monitoring$kubernetes:apps/v1:Deployment::ml-platform/kube-state-metrics
    - ml-platform:k8s:Monitoring$kubernetes:apps/v1:Deployment::ml-platform/prometheus
    - ml-platform:k8s:Monitoring$kubernetes:apps/v1:Deployment::ml-platform/usage-history
    - ml-platform:k8s:Monitoring$kubernetes:core/v1:ConfigMap::kube-system/gpu-exporter
    - ml-platform:k8s:Monitoring$kubernetes:core/v1:ConfigMap::ml-platform/alertmanager
    - ml-platform:k8s:Monitoring$kubernetes:core/v1:ConfigMap::ml-platform/grafana
    - ml-platform:k8s:Monitoring$kubernetes:core/v1:ConfigMap::ml-platform/grafana-dashboards
    - ml-platform:k8s:Monitoring$kubernetes:core/v1:ConfigMap::ml-platform/prometheus
    - ml-platform:k8s:Monitoring$kubernetes:core/v1:ConfigMap::ml-platform/usage-history
    - ml-platform:k8s:Monitoring$kubernetes:core/v1:Secret::ml-platform/grafana
    - ml-platform:k8s:Monitoring$kubernetes:core/v1:Service::ml-platform/alertmanager
    - ml-platform:k8s:Monitoring$kubernetes:core/v1:Service::ml-platform/grafana
    - ml-platform:k8s:Monitoring$kubernetes:core/v1:Service::ml-platform/kube-state-metrics
    - ml-platform:k8s:Monitoring$kubernetes:core/v1:Service::ml-platform/prometheus
    - ml-platform:k8s:Monitoring$kubernetes:core/v1:Service::ml-platform/usage-history
    - ml-platform:k8s:Monitoring$kubernetes:core/v1:ServiceAccount::ml-platform/alertmanager
    - ml-platform:k8s:Monitoring$kubernetes:core/v1:ServiceAccount::ml-platform/kube-state-metrics
    - ml-platform:k8s:Monitoring$kubernetes:core/v1:ServiceAccount::ml-platform/prometheus
    - ml-platform:k8s:Monitoring$kubernetes:networking.k8s.io/v1:NetworkPolicy::ml-platform/alertmanager
    - ml-platform:k8s:Monitoring$kubernetes:networking.k8s.io/v1:NetworkPolicy::ml-platform/kube-state-metrics
    - ml-platform:k8s:Monitoring$kubernetes:networking.k8s.io/v1:NetworkPolicy::ml-platform/prometheus
    - ml-platform:k8s:Monitoring$kubernetes:networking.k8s.io/v1:NetworkPolicy::ml-platform/usage-history
    - ml-platform:k8s:Monitoring$kubernetes:rbac.authorization.k8s.io/v1:ClusterRole::ml-platform-kube-state-metrics
    - ml-platform:k8s:Monitoring$kubernetes:rbac.authorization.k8s.io/v1:ClusterRole::ml-platform-prometheus
    - ml-platform:k8s:Monitoring$kubernetes:rbac.authorization.k8s.io/v1:ClusterRoleBinding::ml-platform-kube-state-metrics
    - ml-platform:k8s:Monitoring$kubernetes:rbac.authorization.k8s.io/v1:ClusterRoleBinding::ml-platform-prometheus
    - ml-platform:k8s:Monitoring$kubernetes:traefik.io/v1alpha1:IngressRoute::ml-platform/grafana
    - ml-platform:k8s:Monitoring$kubernetes:traefik.io/v1alpha1:Middleware::ml-platform/grafana-add-slash
    - ml-platform:k8s:Monitoring$kubernetes:traefik.io/v1alpha1:Middleware::ml-platform/grafana-strip
    - ml-platform:k8s:Monitoring$random:index/randomPassword:RandomPassword::admin
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: batch/v1
      kind: CronJob
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: restore-postgres
        namespace: ml-platform
      spec:
        concurrencyPolicy: Forbid
        jobTemplate:
          metadata:
            labels:
              app.kubernetes.io/name: restore-postgres
              app.kubernetes.io/part-of: ml-platform
          spec:
            backoffLimit: 0
            template:
              metadata:
                annotations:
                  cluster-autoscaler.kubernetes.io/safe-to-evict: 'false'
                labels:
                  app.kubernetes.io/name: restore-postgres
                  app.kubernetes.io/part-of: ml-platform
              spec:
                automountServiceAccountToken: false
                containers:
                - command:
                  - bash
                  - /etc/backups/backup.sh
                  - restore
                  - postgres
                  env:
                  - name: RESTIC
                    value: /opt/restic/restic
                  - name: LOCATION
                    valueFrom:
                      configMapKeyRef:
                        key: restore
                        name: backups
                  - name: RESTIC_REPOSITORY
                    value: $(LOCATION)/postgres
                  - name: SSL_CERT_FILE
                    value: /opt/restic/ca-certificates.crt
                  - name: GOMAXPROCS
                    value: '2'
                  - name: HOME
                    value: /tmp
                  - name: AWS_DEFAULT_REGION
                    value: us-west-2
                  - name: STORE_HOST
                    value: mlflow-postgres.ml-platform.svc
                  - name: STORE_PORT
                    value: '5432'
                  - name: STORE_USER
                    value: mlflow
                  - name: PASSWORD
                    valueFrom:
                      secretKeyRef:
                        key: password
                        name: mlflow-postgres
                  - name: JOB
                    valueFrom:
                      fieldRef:
                        fieldPath: metadata.labels['batch.kubernetes.io/job-name']
                  image: docker.io/library/postgres:17.6
                  name: main
                  resources:
                    limits:
                      memory: 2Gi
                    requests:
                      cpu: '0'
                      memory: '0'
                  securityContext:
                    allowPrivilegeEscalation: false
                    capabilities:
                      drop:
                      - ALL
                    readOnlyRootFilesystem: true
                  volumeMounts:
                  - mountPath: /tmp
                    name: tmp
                  - mountPath: /etc/backups
                    name: script
                  - mountPath: /opt/restic
                    name: restic
                enableServiceLinks: false
                initContainers:
                - command:
                  - cp
                  - /usr/bin/restic
                  - /etc/ssl/certs/ca-certificates.crt
                  - /opt/restic
                  image: docker.io/restic/restic:0.18.1
                  name: restic
                  resources:
                    limits:
                      memory: 2Gi
                    requests:
                      cpu: '0'
                      memory: '0'
                  securityContext:
                    allowPrivilegeEscalation: false
                    capabilities:
                      drop:
                      - ALL
                    readOnlyRootFilesystem: true
                  volumeMounts:
                  - mountPath: /opt/restic
                    name: restic
                nodeSelector:
                  ml-platform.io/node-group: core
                restartPolicy: Never
                securityContext:
                  fsGroup: 65534
                  fsGroupChangePolicy: OnRootMismatch
                  runAsGroup: 65534
                  runAsNonRoot: true
                  runAsUser: 65534
                  seccompProfile:
                    type: RuntimeDefault
                serviceAccountName: backups
                volumes:
                - emptyDir: {}
                  name: tmp
                - configMap:
                    name: backups
                  name: script
                - emptyDir: {}
                  name: restic
        schedule: 0 0 31 2 *
        suspend: true
        timeZone: Etc/UTC
    parent: ml-platform:k8s:Backups::backups
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Backups$kubernetes:batch/v1:CronJob::ml-platform/restore-usage:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:aws:Role$aws:eks/podIdentityAssociation:PodIdentityAssociation::ml-platform/backups
    - ml-platform:aws:Role$aws:iam/rolePolicy:RolePolicy::backups
    - ml-platform:k8s:Backups$kubernetes:core/v1:ConfigMap::ml-platform/backups
    - ml-platform:k8s:Backups$kubernetes:core/v1:ServiceAccount::ml-platform/backups
    - ml-platform:k8s:Clearml$kubernetes:apps/v1:Deployment::ml-platform/clearml-api
    - ml-platform:k8s:Clearml$kubernetes:apps/v1:Deployment::ml-platform/clearml-async-delete
    - ml-platform:k8s:Clearml$kubernetes:apps/v1:Deployment::ml-platform/clearml-files
    - ml-platform:k8s:Clearml$kubernetes:apps/v1:Deployment::ml-platform/clearml-web
    - ml-platform:k8s:Clearml$kubernetes:core/v1:ConfigMap::ml-platform/clearml-gate
    - ml-platform:k8s:Clearml$kubernetes:core/v1:ConfigMap::ml-platform/clearml-web
    - ml-platform:k8s:Clearml$kubernetes:core/v1:Secret::ml-platform/clearml-gate
    - ml-platform:k8s:Clearml$kubernetes:core/v1:Secret::ml-platform/clearml-keys
    - ml-platform:k8s:Clearml$kubernetes:core/v1:Secret::ml-platform/clearml-logins
    - ml-platform:k8s:Clearml$kubernetes:core/v1:Service::ml-platform/clearml-api
    - ml-platform:k8s:Clearml$kubernetes:core/v1:Service::ml-platform/clearml-files
    - ml-platform:k8s:Clearml$kubernetes:core/v1:Service::ml-platform/clearml-web
    - ml-platform:k8s:Clearml$kubernetes:networking.k8s.io/v1:Ingress::ml-platform/clearml-api
    - ml-platform:k8s:Clearml$kubernetes:networking.k8s.io/v1:Ingress::ml-platform/clearml-app
    - ml-platform:k8s:Clearml$kubernetes:networking.k8s.io/v1:Ingress::ml-platform/clearml-files
    - ml-platform:k8s:Clearml$ml-platform:k8s:Store$kubernetes:core/v1:Secret::ml-platform/clearml-elasticsearch
    - ml-platform:k8s:Clearml$ml-platform:k8s:Store$kubernetes:core/v1:Secret::ml-platform/clearml-mongodb
    - ml-platform:k8s:Clearml$ml-platform:k8s:Store$kubernetes:core/v1:Secret::ml-platform/clearml-redis
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::admin
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::auth__token_secret
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__agents__user_key
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__agents__user_secret
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__apiserver__user_key
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__apiserver__user_secret
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__fileserver__user_key
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__fileserver__user_secret
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__operator__user_key
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__operator__user_secret
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__pipelines__user_key
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__pipelines__user_secret
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__team_default__user_key
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__team_default__user_secret
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__tests__user_key
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__tests__user_secret
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__webserver__user_key
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__webserver__user_secret
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::http__session_secret__apiserver
    - ml-platform:k8s:Foundation$kubernetes:core/v1:Namespace::ml-platform
    - ml-platform:k8s:Mlflow$kubernetes:apps/v1:Deployment::ml-platform/mlflow
    - ml-platform:k8s:Mlflow$kubernetes:core/v1:ConfigMap::ml-platform/mlflow
    - ml-platform:k8s:Mlflow$kubernetes:core/v1:Secret::ml-platform/mlflow
    - ml-platform:k8s:Mlflow$kubernetes:core/v1:Secret::ml-platform/mlflow-users
    - ml-platform:k8s:Mlflow$kubernetes:core/v1:Service::ml-platform/mlflow
    - ml-platform:k8s:Mlflow$kubernetes:core/v1:ServiceAccount::ml-platform/mlflow
    - ml-platform:k8s:Mlflow$kubernetes:traefik.io/v1alpha1:IngressRoute::ml-platform/mlflow
    - ml-platform:k8s:Mlflow$kubernetes:traefik.io/v1alpha1:Middleware::ml-platform/mlflow-add-slash
    - ml-platform:k8s:Mlflow$kubernetes:traefik.io/v1alpha1:Middleware::ml-platform/mlflow-strip
    - ml-platform:k8s:Mlflow$ml-platform:k8s:Store$kubernetes:apps/v1:Deployment::ml-platform/mlflow-postgres
    - ml-platform:k8s:Mlflow$ml-platform:k8s:Store$kubernetes:core/v1:Secret::ml-platform/mlflow-postgres
    - ml-platform:k8s:Mlflow$ml-platform:k8s:Store$kubernetes:core/v1:Service::ml-platform/mlflow-postgres
    - ml-platform:k8s:Mlflow$ml-platform:k8s:Store$kubernetes:networking.k8s.io/v1:NetworkPolicy::ml-platform/mlflow-postgres
    - ml-platform:k8s:Mlflow$random:index/randomPassword:RandomPassword::admin
    - ml-platform:k8s:Mlflow$random:index/randomPassword:RandomPassword::session-key
    - ml-platform:k8s:Monitoring$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicy::ml-platform-job-owner
    - ml-platform:k8s:Monitoring$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-job-owner
    - ml-platform:k8s:Monitoring$kubernetes:apps/v1:DaemonSet::kube-system/gpu-exporter
    - ml-platform:k8s:Monitoring$kubernetes:apps/v1:Deployment::ml-platform/alertmanager
    - ml-platform:k8s:Monitoring$kubernetes:apps/v1:Deployment::ml-platform/grafana
    - ml-platform:k8s:Monitoring$kubernetes:apps/v1:Deployment::ml-platform/kube-state-metrics
    - ml-platform:k8s:Monitoring$kubernetes:apps/v1:Deployment::ml-platform/prometheus
    - ml-platform:k8s:Monitoring$kubernetes:apps/v1:Deployment::ml-platform/usage-history
    - ml-platform:k8s:Monitoring$kubernetes:core/v1:ConfigMap::kube-system/gpu-exporter
    - ml-platform:k8s:Monitoring$kubernetes:core/v1:ConfigMap::ml-platform/alertmanager
    - ml-platform:k8s:Monitoring$kubernetes:core/v1:ConfigMap::ml-platform/grafana
    - ml-platform:k8s:Monitoring$kubernetes:core/v1:ConfigMap::ml-platform/grafana-dashboards
    - ml-platform:k8s:Monitoring$kubernetes:core/v1:ConfigMap::ml-platform/prometheus
    - ml-platform:k8s:Monitoring$kubernetes:core/v1:ConfigMap::ml-platform/usage-history
    - ml-platform:k8s:Monitoring$kubernetes:core/v1:Secret::ml-platform/grafana
    - ml-platform:k8s:Monitoring$kubernetes:core/v1:Service::ml-platform/alertmanager
    - ml-platform:k8s:Monitoring$kubernetes:core/v1:Service::ml-platform/grafana
    - ml-platform:k8s:Monitoring$kubernetes:core/v1:Service::ml-platform/kube-state-metrics
    - ml-platform:k8s:Monitoring$kubernetes:core/v1:Service::ml-platform/prometheus
    - ml-platform:k8s:Monitoring$kubernetes:core/v1:Service::ml-platform/usage-history
    - ml-platform:k8s:Monitoring$kubernetes:core/v1:ServiceAccount::ml-platform/alertmanager
    - ml-platform:k8s:Monitoring$kubernetes:core/v1:ServiceAccount::ml-platform/kube-state-metrics
    - ml-platform:k8s:Monitoring$kubernetes:core/v1:ServiceAccount::ml-platform/prometheus
    - ml-platform:k8s:Monitoring$kubernetes:networking.k8s.io/v1:NetworkPolicy::ml-platform/alertmanager
    - ml-platform:k8s:Monitoring$kubernetes:networking.k8s.io/v1:NetworkPolicy::ml-platform/kube-state-metrics
    - ml-platform:k8s:Monitoring$kubernetes:networking.k8s.io/v1:NetworkPolicy::ml-platform/prometheus
    - ml-platform:k8s:Monitoring$kubernetes:networking.k8s.io/v1:NetworkPolicy::ml-platform/usage-history
    - ml-platform:k8s:Monitoring$kubernetes:rbac.authorization.k8s.io/v1:ClusterRole::ml-platform-kube-state-metrics
    - ml-platform:k8s:Monitoring$kubernetes:rbac.authorization.k8s.io/v1:ClusterRole::ml-platform-prometheus
    - ml-platform:k8s:Monitoring$kubernetes:rbac.authorization.k8s.io/v1:ClusterRoleBinding::ml-platform-kube-state-metrics
    - ml-platform:k8s:Monitoring$kubernetes:rbac.authorization.k8s.io/v1:ClusterRoleBinding::ml-platform-prometheus
    - ml-platform:k8s:Monitoring$kubernetes:traefik.io/v1alpha1:IngressRoute::ml-platform/grafana
    - ml-platform:k8s:Monitoring$kubernetes:traefik.io/v1alpha1:Middleware::ml-platform/grafana-add-slash
    - ml-platform:k8s:Monitoring$kubernetes:traefik.io/v1alpha1:Middleware::ml-platform/grafana-strip
    - ml-platform:k8s:Monitoring$random:index/randomPassword:RandomPassword::admin
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: batch/v1
      kind: CronJob
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: restore-usage
        namespace: ml-platform
      spec:
        concurrencyPolicy: Forbid
        jobTemplate:
          metadata:
            labels:
              app.kubernetes.io/name: restore-usage
              app.kubernetes.io/part-of: ml-platform
          spec:
            backoffLimit: 0
            template:
              metadata:
                annotations:
                  cluster-autoscaler.kubernetes.io/safe-to-evict: 'false'
                labels:
                  app.kubernetes.io/name: restore-usage
                  app.kubernetes.io/part-of: ml-platform
              spec:
                affinity:
                  podAffinity:
                    requiredDuringSchedulingIgnoredDuringExecution:
                    - labelSelector:
                        matchLabels:
                          app.kubernetes.io/name: usage-history
                      topologyKey: kubernetes.io/hostname
                automountServiceAccountToken: false
                containers:
                - command:
                  - bash
                  - /etc/backups/backup.sh
                  - restore
                  - prometheus
                  env:
                  - name: RESTIC
                    value: /opt/restic/restic
                  - name: LOCATION
                    valueFrom:
                      configMapKeyRef:
                        key: restore
                        name: backups
                  - name: RESTIC_REPOSITORY
                    value: $(LOCATION)/usage
                  - name: SSL_CERT_FILE
                    value: /opt/restic/ca-certificates.crt
                  - name: GOMAXPROCS
                    value: '2'
                  - name: HOME
                    value: /tmp
                  - name: AWS_DEFAULT_REGION
                    value: us-west-2
                  - name: FOLDER
                    value: /prometheus
                  - name: JOB
                    valueFrom:
                      fieldRef:
                        fieldPath: metadata.labels['batch.kubernetes.io/job-name']
                  image: docker.io/library/python:3.13.7-slim
                  name: main
                  resources:
                    limits:
                      memory: 2Gi
                    requests:
                      cpu: '0'
                      memory: '0'
                  securityContext:
                    allowPrivilegeEscalation: false
                    capabilities:
                      drop:
                      - ALL
                    readOnlyRootFilesystem: true
                  volumeMounts:
                  - mountPath: /tmp
                    name: tmp
                  - mountPath: /etc/backups
                    name: script
                  - mountPath: /opt/restic
                    name: restic
                  - mountPath: /prometheus
                    name: data
                enableServiceLinks: false
                initContainers:
                - command:
                  - cp
                  - /usr/bin/restic
                  - /etc/ssl/certs/ca-certificates.crt
                  - /opt/restic
                  image: docker.io/restic/restic:0.18.1
                  name: restic
                  resources:
                    limits:
                      memory: 2Gi
                    requests:
                      cpu: '0'
                      memory: '0'
                  securityContext:
                    allowPrivilegeEscalation: false
                    capabilities:
                      drop:
                      - ALL
                    readOnlyRootFilesystem: true
                  volumeMounts:
                  - mountPath: /opt/restic
                    name: restic
                nodeSelector:
                  ml-platform.io/node-group: core
                restartPolicy: Never
                securityContext:
                  fsGroup: 65534
                  fsGroupChangePolicy: OnRootMismatch
                  runAsGroup: 65534
                  runAsNonRoot: true
                  runAsUser: 65534
                  seccompProfile:
                    type: RuntimeDefault
                serviceAccountName: backups
                volumes:
                - emptyDir: {}
                  name: tmp
                - configMap:
                    name: backups
                  name: script
                - emptyDir: {}
                  name: restic
                - name: data
                  persistentVolumeClaim:
                    claimName: usage-history
        schedule: 0 0 31 2 *
        suspend: true
        timeZone: Etc/UTC
    parent: ml-platform:k8s:Backups::backups
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Backups$kubernetes:core/v1:ConfigMap::ml-platform/backups:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:aws:Bucket$aws:s3/bucket:Bucket::backups
    - ml-platform:k8s:Foundation$kubernetes:core/v1:Namespace::ml-platform
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: v1
      data:
        backup: s3:https://s3.us-west-2.amazonaws.com/ml-platform-external-stores-backups-ae2129960a3eac832
        backup.sh: sha256:a6066cc5439720bdf2e00cebd30d90d5721520c71c8905970a99e237e2b7d715
        restore: s3:https://s3.us-west-2.amazonaws.com/ml-platform-external-stores-backups-ae2129960a3eac832
      kind: ConfigMap
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: backups
        namespace: ml-platform
    parent: ml-platform:k8s:Backups::backups
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Backups$kubernetes:core/v1:ServiceAccount::ml-platform/backups:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:Foundation$kubernetes:core/v1:Namespace::ml-platform
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: v1
      kind: ServiceAccount
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: backups
        namespace: ml-platform
    parent: ml-platform:k8s:Backups::backups
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Backups$kubernetes:networking.k8s.io/v1:NetworkPolicy::ml-platform/backup-postgres:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:Foundation$kubernetes:core/v1:Namespace::ml-platform
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: networking.k8s.io/v1
      kind: NetworkPolicy
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: backup-postgres
        namespace: ml-platform
      spec:
        ingress:
        - from:
          - podSelector:
              matchExpressions:
              - key: app.kubernetes.io/name
                operator: In
                values:
                - backup-postgres
                - restore-postgres
          ports:
          - port: 5432
            protocol: TCP
        podSelector:
          matchLabels:
            app.kubernetes.io/name: mlflow-postgres
        policyTypes:
        - Ingress
    parent: ml-platform:k8s:Backups::backups
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Backups::backups: {}
  ml-platform:k8s:CapacityController$kubernetes:apps/v1:Deployment::kube-system/capacity-controller:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:CapacityController$kubernetes:core/v1:ConfigMap::kube-system/capacity-controller
    - ml-platform:k8s:CapacityController$kubernetes:core/v1:ConfigMap::kube-system/capacity-settings
    - ml-platform:k8s:CapacityController$kubernetes:core/v1:ServiceAccount::kube-system/capacity-controller
    - ml-platform:k8s:CapacityController$kubernetes:rbac.authorization.k8s.io/v1:ClusterRole::ml-platform-capacity-controller-jobs
    - ml-platform:k8s:CapacityController$kubernetes:rbac.authorization.k8s.io/v1:ClusterRoleBinding::ml-platform-capacity-controller
    - ml-platform:k8s:CapacityController$kubernetes:rbac.authorization.k8s.io/v1:RoleBinding::kube-system/ml-platform-capacity-controller
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: capacity-controller
        namespace: kube-system
      spec:
        replicas: 1
        selector:
          matchLabels:
            app.kubernetes.io/name: capacity-controller
        strategy:
          type: Recreate
        template:
          metadata:
            annotations:
              ml-platform.io/checksum: 452beb
            labels:
              app.kubernetes.io/name: capacity-controller
              app.kubernetes.io/part-of: ml-platform
          spec:
            automountServiceAccountToken: true
            containers:
            - command:
              - python
              - -m
              - capacity
              - --listen=0.0.0.0:8080
              - --ask-for-nodes
              env:
              - name: PYTHONPATH
                value: /app
              image: docker.io/library/python:3.13.7-slim
              livenessProbe:
                failureThreshold: 6
                httpGet:
                  path: /healthz
                  port: main
                periodSeconds: 20
                timeoutSeconds: 5
              name: main
              ports:
              - containerPort: 8080
                name: main
              readinessProbe:
                httpGet:
                  path: /healthz
                  port: main
                periodSeconds: 10
                timeoutSeconds: 5
              resources:
                limits:
                  memory: 512Mi
                requests:
                  cpu: 50m
                  memory: 64Mi
              securityContext:
                allowPrivilegeEscalation: false
                capabilities:
                  drop:
                  - ALL
                readOnlyRootFilesystem: true
              startupProbe:
                failureThreshold: 300
                httpGet:
                  path: /healthz
                  port: main
                periodSeconds: 2
                timeoutSeconds: 5
              volumeMounts:
              - mountPath: /tmp
                name: tmp
              - mountPath: /app
                name: code
            enableServiceLinks: false
            nodeSelector:
              ml-platform.io/node-group: core
            priorityClassName: system-cluster-critical
            securityContext:
              fsGroup: 65534
              fsGroupChangePolicy: OnRootMismatch
              runAsGroup: 65534
              runAsNonRoot: true
              runAsUser: 65534
              seccompProfile:
                type: RuntimeDefault
            serviceAccountName: capacity-controller
            volumes:
            - emptyDir: {}
              name: tmp
            - configMap:
                items:
                - key: __init__.py
                  path: capacity/__init__.py
                - key: __main__.py
                  path: capacity/__main__.py
                - key: amounts.py
                  path: capacity/amounts.py
                - key: api.py
                  path: capacity/api.py
                - key: autoscaler_status.py
                  path: capacity/autoscaler_status.py
                - key: board.py
                  path: capacity/board.py
                - key: bookings.py
                  path: capacity/bookings.py
                - key: budget.py
                  path: capacity/budget.py
                - key: decide.py
                  path: capacity/decide.py
                - key: entitlement.py
                  path: capacity/entitlement.py
                - key: faults.py
                  path: capacity/faults.py
                - key: health.py
                  path: capacity/health.py
                - key: loop.py
                  path: capacity/loop.py
                - key: manifests.py
                  path: capacity/manifests.py
                - key: model.py
                  path: capacity/model.py
                - key: names.py
                  path: capacity/names.py
                - key: nodes.py
                  path: capacity/nodes.py
                - key: objects.py
                  path: capacity/objects.py
                - key: outlook.py
                  path: capacity/outlook.py
                - key: overview.py
                  path: capacity/overview.py
                - key: overview_groups.py
                  path: capacity/overview_groups.py
                - key: overview_jobs.py
                  path: capacity/overview_jobs.py
                - key: owners.py
                  path: capacity/owners.py
                - key: placing.py
                  path: capacity/placing.py
                - key: planning.py
                  path: capacity/planning.py
                - key: pools.py
                  path: capacity/pools.py
                - key: publishing.py
                  path: capacity/publishing.py
                - key: quantities.py
                  path: capacity/quantities.py
                - key: quotas.py
                  path: capacity/quotas.py
                - key: report.py
                  path: capacity/report.py
                - key: selectors.py
                  path: capacity/selectors.py
                - key: settings.py
                  path: capacity/settings.py
                - key: state.py
                  path: capacity/state.py
                - key: victims.py
                  path: capacity/victims.py
                - key: wakes.py
                  path: capacity/wakes.py
                - key: watches.py
                  path: capacity/watches.py
                - key: workloads.py
                  path: capacity/workloads.py
                - key: writes.py
                  path: capacity/writes.py
                name: capacity-controller
              name: code
    parent: ml-platform:k8s:CapacityController::capacity
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:CapacityController$kubernetes:core/v1:ConfigMap::kube-system/capacity-controller:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: v1
      data:
        __init__.py: sha256:4291884220cee6a301e6f7a38c9df3ef2352ca5f3eaaef03f2e0f9b7fb43fb38
        __main__.py: sha256:9fc86cc040c20cfebe54a320fd46950e9a8700a153951cf134fe144a9b3f6363
        amounts.py: sha256:017dc8ed297cea26d6124637722bbea3b21738f235f6e6c1f2ae65f07585da46
        api.py: sha256:fc6055a0741d75a885292a9906652ee7f916ba75861fb3a5f7dd0d98705e4692
        autoscaler_status.py: sha256:02cf2fbf7e10c9a7d302c2cb1a392e6e78575372e3b3a146b8713821f41bb471
        board.py: sha256:78f10fc18d6826e4e66cfbb3ef0448fb30ca006aa77fd557de04e5101f2bf1b1
        bookings.py: sha256:33ef96484bbc624b1c570859855a3a94106ff2bf65a9b48f6b200f60f321413a
        budget.py: sha256:9f83a12f0ca2ad25aae5d41ac78056b9ab9216ae4d59caab5588e2875c9b0522
        decide.py: sha256:b888fed08909a1263739e7d3b8fa29c49511d20a32daf3d026fc09a02ce9f92d
        entitlement.py: sha256:d456b0fc41d3f00d218ecd0d68db04ce179df30ec7411d105ec3cd8cdf4986b1
        faults.py: sha256:b84ef660fef7058b0de2468058fa836f5fd07633a936036f1fd0431baf2d286c
        health.py: sha256:f3c4accc3063d057bfd9037237eae0baf2da11fc3ddd60ea429ca044ec90130d
        loop.py: sha256:5706b136332a09bd0b2b813aade7fbde23585a8f608929309c4e246bd9a5d9f2
        manifests.py: sha256:450310716e430b5971b66fa41e1645da967ea449adf975a1c869d7f2965deb02
        model.py: sha256:352c4eb90fc5df92bac71ede05daeca3b97769d2825bfb29a800d99db593838d
        names.py: sha256:b02f0996469e8397f73a0ad0843ef1cb45f408d251e21d2770795844de7c1fba
        nodes.py: sha256:b964b4100e67c39e00b6adb75fe59722b140b73df34457e01aeafad65570b1fe
        objects.py: sha256:b47c807e3aabd3b98e1f7f3aaa477d9ed5495cbbe8f09afba41edde7dc2d07f8
        outlook.py: sha256:f29b7c6bc595ad9440ac71f5937ccfd72cf6f5543ae6f74ad49c026ba1399c52
        overview.py: sha256:a88cd0d3c20d1340596f59dba53b9a46004f83d18c70c6a62e9071a5c9884f1c
        overview_groups.py: sha256:186e21c3a551b80db9c83b08577aec4ba9a27927ecc4ab71252606b8ef8f1331
        overview_jobs.py: sha256:e82411588432a941ddaba57d196643845fb366fad20aa3ab119da5a625cf56a4
        owners.py: sha256:28d0724ebdc350ddc67a426aa3ed21a0be8ec934473365dd33aad559c1a3b93a
        placing.py: sha256:d51d8f85041a16a64793ad97bc0b9a544a1332a13522a696bb6fc8159be4b144
        planning.py: sha256:fcf93a78a8c152636d866596626344f6e763e39668db1186bc078e5955d3d728
        pools.py: sha256:b93d928d0a5a6eaa0b730cce53abf1d258d9d9bb6d5ccce3538dcae4eac213ca
        publishing.py: sha256:e9ed03d6fd452c05d1c0f9d1d7826f31ab5160d721e491f85d1b205ac5dcd8ad
        quantities.py: sha256:2afc271d69c587f48dc98332edbcf3c8d2e92e96680579f80d580931e3733057
        quotas.py: sha256:377e7d14730ff90c8b33baa8114bdc7f632e093e61aaa71edde3db10263d6736
        report.py: sha256:788ac02b9a385ca4d9981acb3feff63e08478c1f359cf2b603f794e7839c923a
        selectors.py: sha256:66715d9945c6da5b0c0433f4aa89615ca04a54ea5ffe5004c78030c008adabdd
        settings.py: sha256:07219f4a47b6925d94dee37d73d7c61d6b67680c01b8f9d83822b8bd34ac7fb6
        state.py: sha256:625447f1c9544bb76596d8196b89af5d55b04781c2f54ca41267488cc06c7156
        victims.py: sha256:3d7359908f79662e45fd1c55a27c561da1ad002a75a73f7e5ddaec895d86a10c
        wakes.py: sha256:aa836ad5a6e2e2810813e16abc7484e482327aa69316c502acb35bb036666a5a
        watches.py: sha256:06f8384d008fa6687d8a019a2b851548520ca23d8c79420431132323988270ce
        workloads.py: sha256:51b245182c34cca7526d55c4e95a80d9447742bcaf241d8d2f1442fd3b31fba0
        writes.py: sha256:aad8bc4cb9b0134646d6714a8a056b6d20c8cd51aeccc114112c30b3f2aecdd5
      kind: ConfigMap
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: capacity-controller
        namespace: kube-system
    parent: ml-platform:k8s:CapacityController::capacity
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:CapacityController$kubernetes:core/v1:ConfigMap::kube-system/capacity-settings:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:Autoscaler$kubernetes:apiextensions.k8s.io/v1:CustomResourceDefinition::provisioningrequests.autoscaling.x-k8s.io
    - ml-platform:k8s:Kueue$kubernetes:helm.sh/v3:Release::kueue
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: v1
      data:
        settings: '{"cluster_queues": ["default"], "default_requests": {"cpu": "100m", "memory": "128Mi"}, "groups": [{"available": {"cpu": 3630, "ephemeral-storage": 217969590272, "memory": 14388559872, "nvidia.com/gpu": 1, "pods": 50}, "can_grow": true, "flavor_prefix": "gpu", "is_last_resort": false, "levels": ["topology.kubernetes.io/zone", "kubernetes.io/hostname"], "max": 2, "name": "gpu", "pools": [{"asg_pattern": "^eks-(gpu-a-73cc12-)", "is_fallback": false, "labels": {"eks.amazonaws.com/capacityType": "ON_DEMAND", "k8s.amazonaws.com/accelerator": "nvidia-a10g", "kubernetes.io/arch": "amd64", "kubernetes.io/os": "linux", "ml-platform.io/node-group": "gpu", "node.kubernetes.io/instance-type": "g5.xlarge", "nvidia.com/gpu.present": "true", "topology.kubernetes.io/region": "us-west-2", "topology.kubernetes.io/zone": "us-west-2a"}, "max": 2, "min": 0, "name": "gpu.us-west-2a", "selector": {"eks.amazonaws.com/capacityType": "ON_DEMAND", "ml-platform.io/node-group": "gpu", "topology.kubernetes.io/zone":
          "us-west-2a"}}], "price": 1.006, "selector": {"ml-platform.io/node-group": "gpu"}, "tolerations": [{"effect": "NoSchedule", "key": "nvidia.com/gpu", "operator": "Exists"}]}], "plain_groups": [], "plain_quotas": {"team-default": {}}, "repaired_groups": [{"ignored_reasons": ["NvidiaXID13Error", "NvidiaXID31Error", "DCGMError"], "selector": {"ml-platform.io/node-group": "gpu"}}], "teams": {"team-default": {"evicts_lower_priority": false, "max_run_seconds": null, "name": "default", "quotas": {"gpu": {"ceiling": {"cpu": 7260, "ephemeral-storage": 435939180544, "memory": 28777119744, "nvidia.com/gpu": 2}, "guaranteed": {"cpu": 7260, "ephemeral-storage": 435939180544, "memory": 28777119744, "nvidia.com/gpu": 2}}}, "reclaims": true, "weight": 1}}}'
      kind: ConfigMap
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: capacity-settings
        namespace: kube-system
    parent: ml-platform:k8s:CapacityController::capacity
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:CapacityController$kubernetes:core/v1:ServiceAccount::kube-system/capacity-controller:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: v1
      kind: ServiceAccount
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: capacity-controller
        namespace: kube-system
    parent: ml-platform:k8s:CapacityController::capacity
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:CapacityController$kubernetes:rbac.authorization.k8s.io/v1:ClusterRole::ml-platform-capacity-controller:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRole
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: ml-platform-capacity-controller
      rules:
      - apiGroups:
        - ''
        resources:
        - nodes
        - pods
        verbs:
        - list
        - watch
      - apiGroups:
        - batch
        resources:
        - jobs
        verbs:
        - list
        - watch
      - apiGroups:
        - kueue.x-k8s.io
        resources:
        - localqueues
        - workloads
        verbs:
        - list
        - watch
      - apiGroups:
        - kueue.x-k8s.io
        resources:
        - clusterqueues
        verbs:
        - list
        - watch
        - patch
        - delete
      - apiGroups:
        - ''
        resources:
        - nodes
        verbs:
        - patch
    parent: ml-platform:k8s:CapacityController::capacity
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:CapacityController$kubernetes:rbac.authorization.k8s.io/v1:ClusterRole::ml-platform-capacity-controller-jobs:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRole
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: ml-platform-capacity-controller-jobs
      rules:
      - apiGroups:
        - kueue.x-k8s.io
        resources:
        - workloads
        - workloads/status
        verbs:
        - patch
      - apiGroups:
        - ''
        resources:
        - events
        verbs:
        - create
    parent: ml-platform:k8s:CapacityController::capacity
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:CapacityController$kubernetes:rbac.authorization.k8s.io/v1:ClusterRoleBinding::ml-platform-capacity-controller:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:CapacityController$kubernetes:rbac.authorization.k8s.io/v1:ClusterRole::ml-platform-capacity-controller
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRoleBinding
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: ml-platform-capacity-controller
      roleRef:
        apiGroup: rbac.authorization.k8s.io
        kind: ClusterRole
        name: ml-platform-capacity-controller
      subjects:
      - kind: ServiceAccount
        name: capacity-controller
        namespace: kube-system
    parent: ml-platform:k8s:CapacityController::capacity
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:CapacityController$kubernetes:rbac.authorization.k8s.io/v1:Role::kube-system/ml-platform-capacity-controller:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: Role
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: ml-platform-capacity-controller
        namespace: kube-system
      rules:
      - apiGroups:
        - ''
        resourceNames:
        - capacity-settings
        - cluster-autoscaler-status
        resources:
        - configmaps
        verbs:
        - list
        - watch
      - apiGroups:
        - ''
        resourceNames:
        - capacity-status
        resources:
        - configmaps
        verbs:
        - create
        - patch
      - apiGroups:
        - ''
        resources:
        - podtemplates
        verbs:
        - list
        - watch
        - create
        - delete
      - apiGroups:
        - autoscaling.x-k8s.io
        resources:
        - provisioningrequests
        verbs:
        - list
        - watch
        - create
        - delete
      - apiGroups:
        - kueue.x-k8s.io
        resources:
        - workloads
        verbs:
        - create
        - delete
      - apiGroups:
        - kueue.x-k8s.io
        resources:
        - workloads/status
        verbs:
        - patch
    parent: ml-platform:k8s:CapacityController::capacity
    provider: pulumi:providers:kubernetes::cluster
  ? ml-platform:k8s:CapacityController$kubernetes:rbac.authorization.k8s.io/v1:RoleBinding::kube-system/ml-platform-capacity-controller
  : dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:CapacityController$kubernetes:rbac.authorization.k8s.io/v1:Role::kube-system/ml-platform-capacity-controller
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: RoleBinding
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: ml-platform-capacity-controller
        namespace: kube-system
      roleRef:
        apiGroup: rbac.authorization.k8s.io
        kind: Role
        name: ml-platform-capacity-controller
      subjects:
      - kind: ServiceAccount
        name: capacity-controller
        namespace: kube-system
    parent: ml-platform:k8s:CapacityController::capacity
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:CapacityController::capacity: {}
  ml-platform:k8s:Clearml$kubernetes:apps/v1:Deployment::ml-platform/clearml-api:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:Clearml$kubernetes:core/v1:ConfigMap::ml-platform/clearml-gate
    - ml-platform:k8s:Clearml$kubernetes:core/v1:Secret::ml-platform/clearml-gate
    - ml-platform:k8s:Clearml$kubernetes:core/v1:Secret::ml-platform/clearml-keys
    - ml-platform:k8s:Clearml$kubernetes:core/v1:Secret::ml-platform/clearml-logins
    - ml-platform:k8s:Clearml$ml-platform:k8s:Store$kubernetes:core/v1:Secret::ml-platform/clearml-elasticsearch
    - ml-platform:k8s:Clearml$ml-platform:k8s:Store$kubernetes:core/v1:Secret::ml-platform/clearml-mongodb
    - ml-platform:k8s:Clearml$ml-platform:k8s:Store$kubernetes:core/v1:Secret::ml-platform/clearml-redis
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::admin
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::auth__token_secret
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__agents__user_key
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__agents__user_secret
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__apiserver__user_key
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__apiserver__user_secret
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__fileserver__user_key
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__fileserver__user_secret
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__operator__user_key
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__operator__user_secret
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__pipelines__user_key
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__pipelines__user_secret
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__team_default__user_key
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__team_default__user_secret
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__tests__user_key
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__tests__user_secret
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__webserver__user_key
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__webserver__user_secret
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::http__session_secret__apiserver
    - ml-platform:k8s:Foundation$kubernetes:core/v1:Namespace::ml-platform
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: clearml-api
        namespace: ml-platform
      spec:
        replicas: 1
        selector:
          matchLabels:
            app.kubernetes.io/name: clearml-api
        strategy:
          type: Recreate
        template:
          metadata:
            annotations:
              ml-platform.io/checksum: 7608ab
            labels:
              app.kubernetes.io/name: clearml-api
              app.kubernetes.io/part-of: ml-platform
          spec:
            automountServiceAccountToken: false
            containers:
            - command:
              - gunicorn
              - --workers=4
              - --threads=1
              - --timeout=600
              - --bind=0.0.0.0:8008
              - --pythonpath=/opt/gate
              - gate.api_gate:create_app('/etc/clearml-gate/settings.json')
              env:
              - name: CLEARML_MONGODB_SERVICE_CONNECTION_STRING
                valueFrom:
                  secretKeyRef:
                    key: password
                    name: clearml-mongodb
              - name: CLEARML_REDIS_SERVICE_HOST
                value: redis.example.com
              - name: CLEARML_REDIS_SERVICE_PORT
                value: '6379'
              - name: CLEARML_REDIS_SERVICE_PASSWORD
                valueFrom:
                  secretKeyRef:
                    key: password
                    name: clearml-redis
              - name: CLEARML_ELASTIC_SERVICE_HOST
                value: search.example.com
              - name: CLEARML_ELASTIC_SERVICE_PORT
                value: '9200'
              - name: CLEARML_ELASTIC_SERVICE_USERNAME
                value: clearml
              - name: CLEARML_ELASTIC_SERVICE_PASSWORD
                valueFrom:
                  secretKeyRef:
                    key: password
                    name: clearml-elasticsearch
              - name: CLEARML__secure__auth__token_secret
                valueFrom:
                  secretKeyRef:
                    key: auth__token_secret
                    name: clearml-keys
              - name: CLEARML__secure__http__session_secret__apiserver
                valueFrom:
                  secretKeyRef:
                    key: http__session_secret__apiserver
                    name: clearml-keys
              - name: CLEARML__secure__credentials__apiserver__user_key
                valueFrom:
                  secretKeyRef:
                    key: credentials__apiserver__user_key
                    name: clearml-keys
              - name: CLEARML__secure__credentials__apiserver__user_secret
                valueFrom:
                  secretKeyRef:
                    key: credentials__apiserver__user_secret
                    name: clearml-keys
              - name: CLEARML__secure__credentials__fileserver__user_key
                valueFrom:
                  secretKeyRef:
                    key: credentials__fileserver__user_key
                    name: clearml-keys
              - name: CLEARML__secure__credentials__fileserver__user_secret
                valueFrom:
                  secretKeyRef:
                    key: credentials__fileserver__user_secret
                    name: clearml-keys
              - name: CLEARML__secure__credentials__webserver__user_key
                valueFrom:
                  secretKeyRef:
                    key: credentials__webserver__user_key
                    name: clearml-keys
              - name: CLEARML__secure__credentials__webserver__user_secret
                valueFrom:
                  secretKeyRef:
                    key: credentials__webserver__user_secret
                    name: clearml-keys
              - name: CLEARML__secure__credentials__tests__user_key
                valueFrom:
                  secretKeyRef:
                    key: credentials__tests__user_key
                    name: clearml-keys
              - name: CLEARML__secure__credentials__tests__user_secret
                valueFrom:
                  secretKeyRef:
                    key: credentials__tests__user_secret
                    name: clearml-keys
              - name: CLEARML__secure__credentials__operator__user_key
                valueFrom:
                  secretKeyRef:
                    key: credentials__operator__user_key
                    name: clearml-keys
              - name: CLEARML__secure__credentials__operator__user_secret
                valueFrom:
                  secretKeyRef:
                    key: credentials__operator__user_secret
                    name: clearml-keys
              - name: CLEARML__secure__credentials__agents__user_key
                valueFrom:
                  secretKeyRef:
                    key: credentials__agents__user_key
                    name: clearml-keys
              - name: CLEARML__secure__credentials__agents__user_secret
                valueFrom:
                  secretKeyRef:
                    key: credentials__agents__user_secret
                    name: clearml-keys
              - name: CLEARML__secure__credentials__team_default__user_key
                valueFrom:
                  secretKeyRef:
                    key: credentials__team_default__user_key
                    name: clearml-keys
              - name: CLEARML__secure__credentials__team_default__user_secret
                valueFrom:
                  secretKeyRef:
                    key: credentials__team_default__user_secret
                    name: clearml-keys
              - name: CLEARML__secure__credentials__pipelines__user_key
                valueFrom:
                  secretKeyRef:
                    key: credentials__pipelines__user_key
                    name: clearml-keys
              - name: CLEARML__secure__credentials__pipelines__user_secret
                valueFrom:
                  secretKeyRef:
                    key: credentials__pipelines__user_secret
                    name: clearml-keys
              - name: CLEARML__secure__credentials__operator__role
                value: user
              - name: CLEARML__secure__credentials__agents__role
                value: user
              - name: CLEARML__secure__credentials__team_default__role
                value: user
              - name: CLEARML__secure__credentials__pipelines__role
                value: user
              - name: CLEARML__secure__credentials__operator__display_name
                value: operator
              - name: CLEARML__secure__credentials__agents__display_name
                value: agents
              - name: CLEARML__secure__credentials__team_default__display_name
                value: team_default
              - name: CLEARML__secure__credentials__pipelines__display_name
                value: pipelines
              - name: CLEARML__logging__loggers__clearml__level
                value: WARN
              - name: CLEARML__services__async_urls_delete__fileserver__url_prefixes
                value: '["http://files.clearml.localhost:8080"]'
              - name: CLEARML__apiserver__check_for_updates__enabled
                value: 'false'
              - name: CLEARML__apiserver__statistics__supported
                value: 'false'
              - name: CLEARML__apiserver__cors__origins
                value: '["http://app.clearml.localhost:8080"]'
              - name: CLEARML__apiserver__auth__cookies__secure
                value: 'false'
              - name: CLEARML__apiserver__auth__default_expiration_sec
                value: '86400'
              - name: CLEARML__apiserver__auth__max_expiration_sec
                value: '86400'
              - name: CLEARML__apiserver__auth__cookies__domain
                value: '"clearml.localhost"'
              - name: HOME
                value: /tmp
              image: docker.io/clearml/server:2.4.0
              livenessProbe:
                failureThreshold: 6
                httpGet:
                  path: /debug.ping
                  port: main
                periodSeconds: 20
                timeoutSeconds: 5
              name: main
              ports:
              - containerPort: 8008
                name: main
              readinessProbe:
                httpGet:
                  path: /debug.ping
                  port: main
                periodSeconds: 10
                timeoutSeconds: 5
              resources:
                limits:
                  memory: 2Gi
                requests:
                  cpu: 250m
                  memory: 768Mi
              securityContext:
                allowPrivilegeEscalation: false
                capabilities:
                  drop:
                  - ALL
                readOnlyRootFilesystem: true
              startupProbe:
                failureThreshold: 300
                httpGet:
                  path: /debug.ping
                  port: main
                periodSeconds: 2
                timeoutSeconds: 5
              volumeMounts:
              - mountPath: /tmp
                name: tmp
              - mountPath: /var/log/clearml
                name: logs
              - mountPath: /opt/clearml/apiserver/apierrors/errors
                name: errors
              - mountPath: /opt/clearml/config
                name: config
              - mountPath: /opt/gate
                name: gate-code
              - mountPath: /etc/clearml-gate
                name: gate-settings
              workingDir: /opt/clearml
            enableServiceLinks: false
            initContainers:
            - command:
              - python3
              - -m
              - apiserver.apierrors_generator
              env:
              - name: CLEARML_MONGODB_SERVICE_CONNECTION_STRING
                valueFrom:
                  secretKeyRef:
                    key: password
                    name: clearml-mongodb
              - name: CLEARML_REDIS_SERVICE_HOST
                value: redis.example.com
              - name: CLEARML_REDIS_SERVICE_PORT
                value: '6379'
              - name: CLEARML_REDIS_SERVICE_PASSWORD
                valueFrom:
                  secretKeyRef:
                    key: password
                    name: clearml-redis
              - name: CLEARML_ELASTIC_SERVICE_HOST
                value: search.example.com
              - name: CLEARML_ELASTIC_SERVICE_PORT
                value: '9200'
              - name: CLEARML_ELASTIC_SERVICE_USERNAME
                value: clearml
              - name: CLEARML_ELASTIC_SERVICE_PASSWORD
                valueFrom:
                  secretKeyRef:
                    key: password
                    name: clearml-elasticsearch
              - name: CLEARML__secure__auth__token_secret
                valueFrom:
                  secretKeyRef:
                    key: auth__token_secret
                    name: clearml-keys
              - name: CLEARML__secure__http__session_secret__apiserver
                valueFrom:
                  secretKeyRef:
                    key: http__session_secret__apiserver
                    name: clearml-keys
              - name: CLEARML__secure__credentials__apiserver__user_key
                valueFrom:
                  secretKeyRef:
                    key: credentials__apiserver__user_key
                    name: clearml-keys
              - name: CLEARML__secure__credentials__apiserver__user_secret
                valueFrom:
                  secretKeyRef:
                    key: credentials__apiserver__user_secret
                    name: clearml-keys
              - name: CLEARML__secure__credentials__fileserver__user_key
                valueFrom:
                  secretKeyRef:
                    key: credentials__fileserver__user_key
                    name: clearml-keys
              - name: CLEARML__secure__credentials__fileserver__user_secret
                valueFrom:
                  secretKeyRef:
                    key: credentials__fileserver__user_secret
                    name: clearml-keys
              - name: CLEARML__secure__credentials__webserver__user_key
                valueFrom:
                  secretKeyRef:
                    key: credentials__webserver__user_key
                    name: clearml-keys
              - name: CLEARML__secure__credentials__webserver__user_secret
                valueFrom:
                  secretKeyRef:
                    key: credentials__webserver__user_secret
                    name: clearml-keys
              - name: CLEARML__secure__credentials__tests__user_key
                valueFrom:
                  secretKeyRef:
                    key: credentials__tests__user_key
                    name: clearml-keys
              - name: CLEARML__secure__credentials__tests__user_secret
                valueFrom:
                  secretKeyRef:
                    key: credentials__tests__user_secret
                    name: clearml-keys
              - name: CLEARML__secure__credentials__operator__user_key
                valueFrom:
                  secretKeyRef:
                    key: credentials__operator__user_key
                    name: clearml-keys
              - name: CLEARML__secure__credentials__operator__user_secret
                valueFrom:
                  secretKeyRef:
                    key: credentials__operator__user_secret
                    name: clearml-keys
              - name: CLEARML__secure__credentials__agents__user_key
                valueFrom:
                  secretKeyRef:
                    key: credentials__agents__user_key
                    name: clearml-keys
              - name: CLEARML__secure__credentials__agents__user_secret
                valueFrom:
                  secretKeyRef:
                    key: credentials__agents__user_secret
                    name: clearml-keys
              - name: CLEARML__secure__credentials__team_default__user_key
                valueFrom:
                  secretKeyRef:
                    key: credentials__team_default__user_key
                    name: clearml-keys
              - name: CLEARML__secure__credentials__team_default__user_secret
                valueFrom:
                  secretKeyRef:
                    key: credentials__team_default__user_secret
                    name: clearml-keys
              - name: CLEARML__secure__credentials__pipelines__user_key
                valueFrom:
                  secretKeyRef:
                    key: credentials__pipelines__user_key
                    name: clearml-keys
              - name: CLEARML__secure__credentials__pipelines__user_secret
                valueFrom:
                  secretKeyRef:
                    key: credentials__pipelines__user_secret
                    name: clearml-keys
              - name: CLEARML__secure__credentials__operator__role
                value: user
              - name: CLEARML__secure__credentials__agents__role
                value: user
              - name: CLEARML__secure__credentials__team_default__role
                value: user
              - name: CLEARML__secure__credentials__pipelines__role
                value: user
              - name: CLEARML__secure__credentials__operator__display_name
                value: operator
              - name: CLEARML__secure__credentials__agents__display_name
                value: agents
              - name: CLEARML__secure__credentials__team_default__display_name
                value: team_default
              - name: CLEARML__secure__credentials__pipelines__display_name
                value: pipelines
              - name: CLEARML__logging__loggers__clearml__level
                value: WARN
              - name: CLEARML__services__async_urls_delete__fileserver__url_prefixes
                value: '["http://files.clearml.localhost:8080"]'
              - name: CLEARML__apiserver__check_for_updates__enabled
                value: 'false'
              - name: CLEARML__apiserver__statistics__supported
                value: 'false'
              - name: CLEARML__apiserver__cors__origins
                value: '["http://app.clearml.localhost:8080"]'
              - name: CLEARML__apiserver__auth__cookies__secure
                value: 'false'
              - name: CLEARML__apiserver__auth__default_expiration_sec
                value: '86400'
              - name: CLEARML__apiserver__auth__max_expiration_sec
                value: '86400'
              - name: CLEARML__apiserver__auth__cookies__domain
                value: '"clearml.localhost"'
              - name: HOME
                value: /tmp
              image: docker.io/clearml/server:2.4.0
              name: generate-errors
              resources:
                limits:
                  memory: 2Gi
                requests:
                  cpu: 250m
                  memory: 768Mi
              securityContext:
                allowPrivilegeEscalation: false
                capabilities:
                  drop:
                  - ALL
                readOnlyRootFilesystem: true
              volumeMounts:
              - mountPath: /tmp
                name: tmp
              - mountPath: /var/log/clearml
                name: logs
              - mountPath: /opt/clearml/apiserver/apierrors/errors
                name: errors
              - mountPath: /opt/clearml/config
                name: config
              - mountPath: /opt/gate
                name: gate-code
              - mountPath: /etc/clearml-gate
                name: gate-settings
              workingDir: /opt/clearml
            nodeSelector:
              ml-platform.io/node-group: core
            securityContext:
              fsGroup: 65534
              fsGroupChangePolicy: OnRootMismatch
              runAsGroup: 65534
              runAsNonRoot: true
              runAsUser: 65534
              seccompProfile:
                type: RuntimeDefault
            volumes:
            - emptyDir: {}
              name: tmp
            - emptyDir: {}
              name: logs
            - emptyDir: {}
              name: errors
            - name: config
              secret:
                secretName: clearml-logins
            - configMap:
                items:
                - key: api_calls.py
                  path: gate/api_calls.py
                - key: api_changes.py
                  path: gate/api_changes.py
                - key: api_gate.py
                  path: gate/api_gate.py
                - key: api_logins.py
                  path: gate/api_logins.py
                - key: api_records.py
                  path: gate/api_records.py
                - key: files_deleter.py
                  path: gate/files_deleter.py
                - key: files_gate.py
                  path: gate/files_gate.py
                - key: queue_names.py
                  path: gate/queue_names.py
                - key: team_rules.py
                  path: gate/team_rules.py
                name: clearml-gate
              name: gate-code
            - name: gate-settings
              secret:
                secretName: clearml-gate
    parent: ml-platform:k8s:Clearml::clearml
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Clearml$kubernetes:apps/v1:Deployment::ml-platform/clearml-async-delete:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:Clearml$kubernetes:core/v1:Secret::ml-platform/clearml-keys
    - ml-platform:k8s:Clearml$kubernetes:core/v1:Secret::ml-platform/clearml-logins
    - ml-platform:k8s:Clearml$kubernetes:core/v1:Service::ml-platform/clearml-api
    - ml-platform:k8s:Clearml$kubernetes:core/v1:Service::ml-platform/clearml-files
    - ml-platform:k8s:Clearml$ml-platform:k8s:Store$kubernetes:core/v1:Secret::ml-platform/clearml-elasticsearch
    - ml-platform:k8s:Clearml$ml-platform:k8s:Store$kubernetes:core/v1:Secret::ml-platform/clearml-mongodb
    - ml-platform:k8s:Clearml$ml-platform:k8s:Store$kubernetes:core/v1:Secret::ml-platform/clearml-redis
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::admin
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::auth__token_secret
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__agents__user_key
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__agents__user_secret
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__apiserver__user_key
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__apiserver__user_secret
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__fileserver__user_key
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__fileserver__user_secret
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__operator__user_key
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__operator__user_secret
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__pipelines__user_key
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__pipelines__user_secret
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__team_default__user_key
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__team_default__user_secret
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__tests__user_key
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__tests__user_secret
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__webserver__user_key
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__webserver__user_secret
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::http__session_secret__apiserver
    - ml-platform:k8s:Foundation$kubernetes:core/v1:Namespace::ml-platform
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: clearml-async-delete
        namespace: ml-platform
      spec:
        replicas: 1
        selector:
          matchLabels:
            app.kubernetes.io/name: clearml-async-delete
        strategy:
          type: Recreate
        template:
          metadata:
            annotations:
              ml-platform.io/checksum: 1992fb
            labels:
              app.kubernetes.io/name: clearml-async-delete
              app.kubernetes.io/part-of: ml-platform
          spec:
            automountServiceAccountToken: false
            containers:
            - command:
              - python3
              - -m
              - jobs.async_urls_delete
              - --fileserver-host
              - http://clearml-files.ml-platform.svc:8081
              env:
              - name: CLEARML_MONGODB_SERVICE_CONNECTION_STRING
                valueFrom:
                  secretKeyRef:
                    key: password
                    name: clearml-mongodb
              - name: CLEARML_REDIS_SERVICE_HOST
                value: redis.example.com
              - name: CLEARML_REDIS_SERVICE_PORT
                value: '6379'
              - name: CLEARML_REDIS_SERVICE_PASSWORD
                valueFrom:
                  secretKeyRef:
                    key: password
                    name: clearml-redis
              - name: CLEARML_ELASTIC_SERVICE_HOST
                value: search.example.com
              - name: CLEARML_ELASTIC_SERVICE_PORT
                value: '9200'
              - name: CLEARML_ELASTIC_SERVICE_USERNAME
                value: clearml
              - name: CLEARML_ELASTIC_SERVICE_PASSWORD
                valueFrom:
                  secretKeyRef:
                    key: password
                    name: clearml-elasticsearch
              - name: CLEARML__secure__auth__token_secret
                valueFrom:
                  secretKeyRef:
                    key: auth__token_secret
                    name: clearml-keys
              - name: CLEARML__secure__http__session_secret__apiserver
                valueFrom:
                  secretKeyRef:
                    key: http__session_secret__apiserver
                    name: clearml-keys
              - name: CLEARML__secure__credentials__apiserver__user_key
                valueFrom:
                  secretKeyRef:
                    key: credentials__apiserver__user_key
                    name: clearml-keys
              - name: CLEARML__secure__credentials__apiserver__user_secret
                valueFrom:
                  secretKeyRef:
                    key: credentials__apiserver__user_secret
                    name: clearml-keys
              - name: CLEARML__secure__credentials__fileserver__user_key
                valueFrom:
                  secretKeyRef:
                    key: credentials__fileserver__user_key
                    name: clearml-keys
              - name: CLEARML__secure__credentials__fileserver__user_secret
                valueFrom:
                  secretKeyRef:
                    key: credentials__fileserver__user_secret
                    name: clearml-keys
              - name: CLEARML__secure__credentials__webserver__user_key
                valueFrom:
                  secretKeyRef:
                    key: credentials__webserver__user_key
                    name: clearml-keys
              - name: CLEARML__secure__credentials__webserver__user_secret
                valueFrom:
                  secretKeyRef:
                    key: credentials__webserver__user_secret
                    name: clearml-keys
              - name: CLEARML__secure__credentials__tests__user_key
                valueFrom:
                  secretKeyRef:
                    key: credentials__tests__user_key
                    name: clearml-keys
              - name: CLEARML__secure__credentials__tests__user_secret
                valueFrom:
                  secretKeyRef:
                    key: credentials__tests__user_secret
                    name: clearml-keys
              - name: CLEARML__secure__credentials__operator__user_key
                valueFrom:
                  secretKeyRef:
                    key: credentials__operator__user_key
                    name: clearml-keys
              - name: CLEARML__secure__credentials__operator__user_secret
                valueFrom:
                  secretKeyRef:
                    key: credentials__operator__user_secret
                    name: clearml-keys
              - name: CLEARML__secure__credentials__agents__user_key
                valueFrom:
                  secretKeyRef:
                    key: credentials__agents__user_key
                    name: clearml-keys
              - name: CLEARML__secure__credentials__agents__user_secret
                valueFrom:
                  secretKeyRef:
                    key: credentials__agents__user_secret
                    name: clearml-keys
              - name: CLEARML__secure__credentials__team_default__user_key
                valueFrom:
                  secretKeyRef:
                    key: credentials__team_default__user_key
                    name: clearml-keys
              - name: CLEARML__secure__credentials__team_default__user_secret
                valueFrom:
                  secretKeyRef:
                    key: credentials__team_default__user_secret
                    name: clearml-keys
              - name: CLEARML__secure__credentials__pipelines__user_key
                valueFrom:
                  secretKeyRef:
                    key: credentials__pipelines__user_key
                    name: clearml-keys
              - name: CLEARML__secure__credentials__pipelines__user_secret
                valueFrom:
                  secretKeyRef:
                    key: credentials__pipelines__user_secret
                    name: clearml-keys
              - name: CLEARML__secure__credentials__operator__role
                value: user
              - name: CLEARML__secure__credentials__agents__role
                value: user
              - name: CLEARML__secure__credentials__team_default__role
                value: user
              - name: CLEARML__secure__credentials__pipelines__role
                value: user
              - name: CLEARML__secure__credentials__operator__display_name
                value: operator
              - name: CLEARML__secure__credentials__agents__display_name
                value: agents
              - name: CLEARML__secure__credentials__team_default__display_name
                value: team_default
              - name: CLEARML__secure__credentials__pipelines__display_name
                value: pipelines
              - name: CLEARML__logging__loggers__clearml__level
                value: WARN
              - name: CLEARML__services__async_urls_delete__fileserver__url_prefixes
                value: '["http://files.clearml.localhost:8080"]'
              - name: PYTHONPATH
                value: /opt/clearml/apiserver
              - name: HOME
                value: /tmp
              image: docker.io/clearml/server:2.4.0
              name: main
              resources:
                limits:
                  memory: 512Mi
                requests:
                  cpu: 25m
                  memory: 192Mi
              securityContext:
                allowPrivilegeEscalation: false
                capabilities:
                  drop:
                  - ALL
                readOnlyRootFilesystem: true
              volumeMounts:
              - mountPath: /tmp
                name: tmp
              - mountPath: /var/log/clearml
                name: logs
              - mountPath: /opt/clearml/apiserver/apierrors/errors
                name: errors
              - mountPath: /opt/clearml/config
                name: config
              workingDir: /opt/clearml
            enableServiceLinks: false
            initContainers:
            - command:
              - python3
              - -m
              - apiserver.apierrors_generator
              env:
              - name: CLEARML_MONGODB_SERVICE_CONNECTION_STRING
                valueFrom:
                  secretKeyRef:
                    key: password
                    name: clearml-mongodb
              - name: CLEARML_REDIS_SERVICE_HOST
                value: redis.example.com
              - name: CLEARML_REDIS_SERVICE_PORT
                value: '6379'
              - name: CLEARML_REDIS_SERVICE_PASSWORD
                valueFrom:
                  secretKeyRef:
                    key: password
                    name: clearml-redis
              - name: CLEARML_ELASTIC_SERVICE_HOST
                value: search.example.com
              - name: CLEARML_ELASTIC_SERVICE_PORT
                value: '9200'
              - name: CLEARML_ELASTIC_SERVICE_USERNAME
                value: clearml
              - name: CLEARML_ELASTIC_SERVICE_PASSWORD
                valueFrom:
                  secretKeyRef:
                    key: password
                    name: clearml-elasticsearch
              - name: CLEARML__secure__auth__token_secret
                valueFrom:
                  secretKeyRef:
                    key: auth__token_secret
                    name: clearml-keys
              - name: CLEARML__secure__http__session_secret__apiserver
                valueFrom:
                  secretKeyRef:
                    key: http__session_secret__apiserver
                    name: clearml-keys
              - name: CLEARML__secure__credentials__apiserver__user_key
                valueFrom:
                  secretKeyRef:
                    key: credentials__apiserver__user_key
                    name: clearml-keys
              - name: CLEARML__secure__credentials__apiserver__user_secret
                valueFrom:
                  secretKeyRef:
                    key: credentials__apiserver__user_secret
                    name: clearml-keys
              - name: CLEARML__secure__credentials__fileserver__user_key
                valueFrom:
                  secretKeyRef:
                    key: credentials__fileserver__user_key
                    name: clearml-keys
              - name: CLEARML__secure__credentials__fileserver__user_secret
                valueFrom:
                  secretKeyRef:
                    key: credentials__fileserver__user_secret
                    name: clearml-keys
              - name: CLEARML__secure__credentials__webserver__user_key
                valueFrom:
                  secretKeyRef:
                    key: credentials__webserver__user_key
                    name: clearml-keys
              - name: CLEARML__secure__credentials__webserver__user_secret
                valueFrom:
                  secretKeyRef:
                    key: credentials__webserver__user_secret
                    name: clearml-keys
              - name: CLEARML__secure__credentials__tests__user_key
                valueFrom:
                  secretKeyRef:
                    key: credentials__tests__user_key
                    name: clearml-keys
              - name: CLEARML__secure__credentials__tests__user_secret
                valueFrom:
                  secretKeyRef:
                    key: credentials__tests__user_secret
                    name: clearml-keys
              - name: CLEARML__secure__credentials__operator__user_key
                valueFrom:
                  secretKeyRef:
                    key: credentials__operator__user_key
                    name: clearml-keys
              - name: CLEARML__secure__credentials__operator__user_secret
                valueFrom:
                  secretKeyRef:
                    key: credentials__operator__user_secret
                    name: clearml-keys
              - name: CLEARML__secure__credentials__agents__user_key
                valueFrom:
                  secretKeyRef:
                    key: credentials__agents__user_key
                    name: clearml-keys
              - name: CLEARML__secure__credentials__agents__user_secret
                valueFrom:
                  secretKeyRef:
                    key: credentials__agents__user_secret
                    name: clearml-keys
              - name: CLEARML__secure__credentials__team_default__user_key
                valueFrom:
                  secretKeyRef:
                    key: credentials__team_default__user_key
                    name: clearml-keys
              - name: CLEARML__secure__credentials__team_default__user_secret
                valueFrom:
                  secretKeyRef:
                    key: credentials__team_default__user_secret
                    name: clearml-keys
              - name: CLEARML__secure__credentials__pipelines__user_key
                valueFrom:
                  secretKeyRef:
                    key: credentials__pipelines__user_key
                    name: clearml-keys
              - name: CLEARML__secure__credentials__pipelines__user_secret
                valueFrom:
                  secretKeyRef:
                    key: credentials__pipelines__user_secret
                    name: clearml-keys
              - name: CLEARML__secure__credentials__operator__role
                value: user
              - name: CLEARML__secure__credentials__agents__role
                value: user
              - name: CLEARML__secure__credentials__team_default__role
                value: user
              - name: CLEARML__secure__credentials__pipelines__role
                value: user
              - name: CLEARML__secure__credentials__operator__display_name
                value: operator
              - name: CLEARML__secure__credentials__agents__display_name
                value: agents
              - name: CLEARML__secure__credentials__team_default__display_name
                value: team_default
              - name: CLEARML__secure__credentials__pipelines__display_name
                value: pipelines
              - name: CLEARML__logging__loggers__clearml__level
                value: WARN
              - name: CLEARML__services__async_urls_delete__fileserver__url_prefixes
                value: '["http://files.clearml.localhost:8080"]'
              - name: PYTHONPATH
                value: /opt/clearml/apiserver
              - name: HOME
                value: /tmp
              image: docker.io/clearml/server:2.4.0
              name: generate-errors
              resources:
                limits:
                  memory: 512Mi
                requests:
                  cpu: 25m
                  memory: 192Mi
              securityContext:
                allowPrivilegeEscalation: false
                capabilities:
                  drop:
                  - ALL
                readOnlyRootFilesystem: true
              volumeMounts:
              - mountPath: /tmp
                name: tmp
              - mountPath: /var/log/clearml
                name: logs
              - mountPath: /opt/clearml/apiserver/apierrors/errors
                name: errors
              - mountPath: /opt/clearml/config
                name: config
              workingDir: /opt/clearml
            nodeSelector:
              ml-platform.io/node-group: core
            securityContext:
              fsGroup: 65534
              fsGroupChangePolicy: OnRootMismatch
              runAsGroup: 65534
              runAsNonRoot: true
              runAsUser: 65534
              seccompProfile:
                type: RuntimeDefault
            volumes:
            - emptyDir: {}
              name: tmp
            - emptyDir: {}
              name: logs
            - emptyDir: {}
              name: errors
            - name: config
              secret:
                secretName: clearml-logins
    parent: ml-platform:k8s:Clearml::clearml
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Clearml$kubernetes:apps/v1:Deployment::ml-platform/clearml-files:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:Clearml$kubernetes:core/v1:Secret::ml-platform/clearml-keys
    - ml-platform:k8s:Clearml$kubernetes:core/v1:Service::ml-platform/clearml-api
    - ml-platform:k8s:Clearml$ml-platform:k8s:Store$kubernetes:core/v1:Secret::ml-platform/clearml-elasticsearch
    - ml-platform:k8s:Clearml$ml-platform:k8s:Store$kubernetes:core/v1:Secret::ml-platform/clearml-mongodb
    - ml-platform:k8s:Clearml$ml-platform:k8s:Store$kubernetes:core/v1:Secret::ml-platform/clearml-redis
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::auth__token_secret
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__agents__user_key
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__agents__user_secret
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__apiserver__user_key
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__apiserver__user_secret
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__fileserver__user_key
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__fileserver__user_secret
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__operator__user_key
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__operator__user_secret
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__pipelines__user_key
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__pipelines__user_secret
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__team_default__user_key
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__team_default__user_secret
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__tests__user_key
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__tests__user_secret
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__webserver__user_key
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__webserver__user_secret
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::http__session_secret__apiserver
    - ml-platform:k8s:Foundation$kubernetes:core/v1:Namespace::ml-platform
    - ml-platform:k8s:Volume$kubernetes:core/v1:PersistentVolumeClaim::ml-platform/clearml-files
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: clearml-files
        namespace: ml-platform
      spec:
        replicas: 1
        selector:
          matchLabels:
            app.kubernetes.io/name: clearml-files
        strategy:
          type: Recreate
        template:
          metadata:
            annotations:
              cluster-autoscaler.kubernetes.io/safe-to-evict: 'false'
              ml-platform.io/checksum: b68c86
            labels:
              app.kubernetes.io/name: clearml-files
              app.kubernetes.io/part-of: ml-platform
          spec:
            automountServiceAccountToken: false
            containers:
            - command:
              - gunicorn
              - --workers=1
              - --threads=8
              - --timeout=600
              - --bind=0.0.0.0:8081
              - fileserver:app
              env:
              - name: CLEARML_REDIS_SERVICE_HOST
                value: redis.example.com
              - name: CLEARML_REDIS_SERVICE_PORT
                value: '6379'
              - name: CLEARML_REDIS_SERVICE_PASSWORD
                valueFrom:
                  secretKeyRef:
                    key: password
                    name: clearml-redis
              - name: CLEARML__secure__credentials__fileserver__user_key
                valueFrom:
                  secretKeyRef:
                    key: credentials__fileserver__user_key
                    name: clearml-keys
              - name: CLEARML__secure__credentials__fileserver__user_secret
                valueFrom:
                  secretKeyRef:
                    key: credentials__fileserver__user_secret
                    name: clearml-keys
              - name: CLEARML__hosts__api_server
                value: '"http://clearml-api.ml-platform.svc:8008"'
              - name: CLEARML__fileserver__cors__origins
                value: '["http://app.clearml.localhost:8080"]'
              - name: CLEARML__fileserver__auth__tokens_cache_threshold_sec
                value: '60'
              - name: HOME
                value: /tmp
              - name: CLEARML_UPLOAD_FOLDER
                value: /mnt/fileserver
              image: docker.io/clearml/server:2.4.0
              livenessProbe:
                failureThreshold: 6
                httpGet:
                  path: /
                  port: main
                periodSeconds: 20
                timeoutSeconds: 5
              name: main
              ports:
              - containerPort: 8081
                name: main
              readinessProbe:
                httpGet:
                  path: /
                  port: main
                periodSeconds: 10
                timeoutSeconds: 5
              resources:
                limits:
                  memory: 1Gi
                requests:
                  cpu: 100m
                  memory: 256Mi
              securityContext:
                allowPrivilegeEscalation: false
                capabilities:
                  drop:
                  - ALL
                readOnlyRootFilesystem: true
              startupProbe:
                failureThreshold: 300
                httpGet:
                  path: /
                  port: main
                periodSeconds: 2
                timeoutSeconds: 5
              volumeMounts:
              - mountPath: /tmp
                name: tmp
              - mountPath: /var/log/clearml
                name: logs
              - mountPath: /mnt/fileserver
                name: data
              workingDir: /opt/clearml/fileserver
            enableServiceLinks: false
            nodeSelector:
              ml-platform.io/node-group: core
            securityContext:
              fsGroup: 65534
              fsGroupChangePolicy: OnRootMismatch
              runAsGroup: 65534
              runAsNonRoot: true
              runAsUser: 65534
              seccompProfile:
                type: RuntimeDefault
            volumes:
            - emptyDir: {}
              name: tmp
            - emptyDir: {}
              name: logs
            - name: data
              persistentVolumeClaim:
                claimName: clearml-files
    parent: ml-platform:k8s:Clearml::clearml
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Clearml$kubernetes:apps/v1:Deployment::ml-platform/clearml-web:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:Clearml$kubernetes:core/v1:ConfigMap::ml-platform/clearml-web
    - ml-platform:k8s:Clearml$kubernetes:core/v1:Service::ml-platform/clearml-api
    - ml-platform:k8s:Clearml$kubernetes:core/v1:Service::ml-platform/clearml-files
    - ml-platform:k8s:Foundation$kubernetes:core/v1:Namespace::ml-platform
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: clearml-web
        namespace: ml-platform
      spec:
        replicas: 1
        selector:
          matchLabels:
            app.kubernetes.io/name: clearml-web
        template:
          metadata:
            annotations:
              ml-platform.io/checksum: 5f896e
            labels:
              app.kubernetes.io/name: clearml-web
              app.kubernetes.io/part-of: ml-platform
          spec:
            automountServiceAccountToken: false
            containers:
            - command:
              - nginx
              - -e
              - stderr
              - -c
              - /etc/clearml-web/nginx.conf
              image: docker.io/clearml/server:2.4.0
              livenessProbe:
                failureThreshold: 6
                httpGet:
                  path: /
                  port: main
                periodSeconds: 20
                timeoutSeconds: 5
              name: main
              ports:
              - containerPort: 8080
                name: main
              readinessProbe:
                httpGet:
                  path: /
                  port: main
                periodSeconds: 10
                timeoutSeconds: 5
              resources:
                limits:
                  memory: 256Mi
                requests:
                  cpu: 25m
                  memory: 32Mi
              securityContext:
                allowPrivilegeEscalation: false
                capabilities:
                  drop:
                  - ALL
                readOnlyRootFilesystem: true
              startupProbe:
                failureThreshold: 300
                httpGet:
                  path: /
                  port: main
                periodSeconds: 2
                timeoutSeconds: 5
              volumeMounts:
              - mountPath: /tmp
                name: tmp
              - mountPath: /etc/clearml-web
                name: config
            enableServiceLinks: false
            nodeSelector:
              ml-platform.io/node-group: core
            securityContext:
              fsGroup: 65534
              fsGroupChangePolicy: OnRootMismatch
              runAsGroup: 65534
              runAsNonRoot: true
              runAsUser: 65534
              seccompProfile:
                type: RuntimeDefault
            volumes:
            - emptyDir: {}
              name: tmp
            - configMap:
                name: clearml-web
              name: config
    parent: ml-platform:k8s:Clearml::clearml
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Clearml$kubernetes:core/v1:ConfigMap::ml-platform/clearml-gate:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:Foundation$kubernetes:core/v1:Namespace::ml-platform
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: v1
      data:
        api_calls.py: sha256:45d2abc5cb212edc0a310657f6226f39591581b82ee0132855099e4659880012
        api_changes.py: sha256:da53d07931622155a67d6e6f2f32bb7c23558c955c74604d2050876ab3a67beb
        api_gate.py: sha256:1abbb7a3086e85387a1acbe7138bc5a6114dc6b50396d8ae94b83f62c224453b
        api_logins.py: sha256:c75ec4228c0d1a70d9083862fa2150900b2da5892f902946b5c274385c5755c4
        api_records.py: sha256:7ed46b7146f96ff6d063b1c38494b5af086c2c23a18af5c4bca953024ff2dc5a
        files_deleter.py: sha256:3843b5ade1f8148bb04ad76ad695c115a794e80e09590a34ed13dae54e3b5578
        files_gate.py: sha256:9e670dcca000c22be2a8a11fe48b4b6d9d7e94b507d9d6ef8e4576bdac77c71f
        queue_names.py: sha256:d850cf2a2e32e4ba0ec43ac8e434d0639418afd0afb292bf053aa35e375e5771
        team_rules.py: sha256:9ecea6167a4f372292f03f2ad58db447a0fd71e3012b4bcee4e28ec31682bebd
      kind: ConfigMap
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: clearml-gate
        namespace: ml-platform
    parent: ml-platform:k8s:Clearml::clearml
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Clearml$kubernetes:core/v1:ConfigMap::ml-platform/clearml-web:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:Foundation$kubernetes:core/v1:Namespace::ml-platform
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: v1
      data:
        configuration.json: '{"apiBaseUrl": "/api", "fileBaseUrl": "http://files.clearml.localhost:8080", "displayedServerUrls": {"apiServer": "http://api.clearml.localhost:8080", "filesServer": "http://files.clearml.localhost:8080"}, "hideUpdateNotice": true, "mlPlatformAddresses": {"clearmlApp": "http://app.clearml.localhost:8080", "clearmlApi": "http://api.clearml.localhost:8080", "clearmlFiles": "http://files.clearml.localhost:8080", "mlflow": "http://localhost:8080/mlflow/", "grafana": "http://localhost:8080/grafana/"}}'
        nginx.conf: sha256:0bfc80dacd7f8dd077e8e6f0b3a955a090259810132c5abf3de953076b1f8c03
      kind: ConfigMap
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: clearml-web
        namespace: ml-platform
    parent: ml-platform:k8s:Clearml::clearml
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Clearml$kubernetes:core/v1:Secret::ml-platform/clearml-gate:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__apiserver__user_key
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__apiserver__user_secret
    - ml-platform:k8s:Foundation$kubernetes:core/v1:Namespace::ml-platform
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: v1
      kind: Secret
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: clearml-gate
        namespace: ml-platform
      stringData:
        settings.json: '[secret]'
    options:
      additionalSecretOutputs:
      - data
      - stringData
    parent: ml-platform:k8s:Clearml::clearml
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Clearml$kubernetes:core/v1:Secret::ml-platform/clearml-keys:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::auth__token_secret
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__agents__user_key
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__agents__user_secret
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__apiserver__user_key
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__apiserver__user_secret
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__fileserver__user_key
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__fileserver__user_secret
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__operator__user_key
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__operator__user_secret
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__pipelines__user_key
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__pipelines__user_secret
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__team_default__user_key
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__team_default__user_secret
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__tests__user_key
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__tests__user_secret
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__webserver__user_key
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__webserver__user_secret
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::http__session_secret__apiserver
    - ml-platform:k8s:Foundation$kubernetes:core/v1:Namespace::ml-platform
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: v1
      kind: Secret
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: clearml-keys
        namespace: ml-platform
      stringData:
        auth__token_secret: '[secret]'
        credentials__agents__user_key: '[secret]'
        credentials__agents__user_secret: '[secret]'
        credentials__apiserver__user_key: '[secret]'
        credentials__apiserver__user_secret: '[secret]'
        credentials__fileserver__user_key: '[secret]'
        credentials__fileserver__user_secret: '[secret]'
        credentials__operator__user_key: '[secret]'
        credentials__operator__user_secret: '[secret]'
        credentials__pipelines__user_key: '[secret]'
        credentials__pipelines__user_secret: '[secret]'
        credentials__team_default__user_key: '[secret]'
        credentials__team_default__user_secret: '[secret]'
        credentials__tests__user_key: '[secret]'
        credentials__tests__user_secret: '[secret]'
        credentials__webserver__user_key: '[secret]'
        credentials__webserver__user_secret: '[secret]'
        http__session_secret__apiserver: '[secret]'
    options:
      additionalSecretOutputs:
      - data
      - stringData
    parent: ml-platform:k8s:Clearml::clearml
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Clearml$kubernetes:core/v1:Secret::ml-platform/clearml-logins:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::admin
    - ml-platform:k8s:Foundation$kubernetes:core/v1:Namespace::ml-platform
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: v1
      kind: Secret
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: clearml-logins
        namespace: ml-platform
      stringData:
        apiserver.conf: '[secret]'
    options:
      additionalSecretOutputs:
      - data
      - stringData
    parent: ml-platform:k8s:Clearml::clearml
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Clearml$kubernetes:core/v1:Service::ml-platform/clearml-api:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:Clearml$kubernetes:apps/v1:Deployment::ml-platform/clearml-api
    - ml-platform:k8s:Foundation$kubernetes:core/v1:Namespace::ml-platform
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: v1
      kind: Service
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: clearml-api
        namespace: ml-platform
      spec:
        ports:
        - name: main
          port: 8008
          targetPort: 8008
        selector:
          app.kubernetes.io/name: clearml-api
        type: ClusterIP
    parent: ml-platform:k8s:Clearml::clearml
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Clearml$kubernetes:core/v1:Service::ml-platform/clearml-files:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:Clearml$kubernetes:apps/v1:Deployment::ml-platform/clearml-files
    - ml-platform:k8s:Foundation$kubernetes:core/v1:Namespace::ml-platform
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: v1
      kind: Service
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: clearml-files
        namespace: ml-platform
      spec:
        ports:
        - name: main
          port: 8081
          targetPort: 8081
        - name: port-8080
          port: 8080
          targetPort: 8081
        selector:
          app.kubernetes.io/name: clearml-files
        type: ClusterIP
    parent: ml-platform:k8s:Clearml::clearml
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Clearml$kubernetes:core/v1:Service::ml-platform/clearml-web:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:Clearml$kubernetes:apps/v1:Deployment::ml-platform/clearml-web
    - ml-platform:k8s:Foundation$kubernetes:core/v1:Namespace::ml-platform
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: v1
      kind: Service
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: clearml-web
        namespace: ml-platform
      spec:
        ports:
        - name: main
          port: 8080
          targetPort: 8080
        selector:
          app.kubernetes.io/name: clearml-web
        type: ClusterIP
    parent: ml-platform:k8s:Clearml::clearml
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Clearml$kubernetes:networking.k8s.io/v1:Ingress::ml-platform/clearml-api:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:Clearml$kubernetes:core/v1:Service::ml-platform/clearml-api
    - ml-platform:k8s:Foundation$kubernetes:core/v1:Namespace::ml-platform
    - ml-platform:k8s:Ingress$kubernetes:helm.sh/v3:Release::traefik
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: networking.k8s.io/v1
      kind: Ingress
      metadata:
        annotations:
          pulumi.com/skipAwait: 'true'
          traefik.ingress.kubernetes.io/router.entrypoints: web
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: clearml-api
        namespace: ml-platform
      spec:
        ingressClassName: traefik
        rules:
        - host: api.clearml.localhost
          http:
            paths:
            - backend:
                service:
                  name: clearml-api
                  port:
                    number: 8008
              path: /
              pathType: Prefix
    parent: ml-platform:k8s:Clearml::clearml
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Clearml$kubernetes:networking.k8s.io/v1:Ingress::ml-platform/clearml-app:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:Clearml$kubernetes:core/v1:Service::ml-platform/clearml-web
    - ml-platform:k8s:Foundation$kubernetes:core/v1:Namespace::ml-platform
    - ml-platform:k8s:Ingress$kubernetes:helm.sh/v3:Release::traefik
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: networking.k8s.io/v1
      kind: Ingress
      metadata:
        annotations:
          pulumi.com/skipAwait: 'true'
          traefik.ingress.kubernetes.io/router.entrypoints: web
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: clearml-app
        namespace: ml-platform
      spec:
        ingressClassName: traefik
        rules:
        - host: app.clearml.localhost
          http:
            paths:
            - backend:
                service:
                  name: clearml-web
                  port:
                    number: 8080
              path: /
              pathType: Prefix
    parent: ml-platform:k8s:Clearml::clearml
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Clearml$kubernetes:networking.k8s.io/v1:Ingress::ml-platform/clearml-files:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:Clearml$kubernetes:core/v1:Service::ml-platform/clearml-files
    - ml-platform:k8s:Foundation$kubernetes:core/v1:Namespace::ml-platform
    - ml-platform:k8s:Ingress$kubernetes:helm.sh/v3:Release::traefik
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: networking.k8s.io/v1
      kind: Ingress
      metadata:
        annotations:
          pulumi.com/skipAwait: 'true'
          traefik.ingress.kubernetes.io/router.entrypoints: web
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: clearml-files
        namespace: ml-platform
      spec:
        ingressClassName: traefik
        rules:
        - host: files.clearml.localhost
          http:
            paths:
            - backend:
                service:
                  name: clearml-files
                  port:
                    number: 8081
              path: /
              pathType: Prefix
    parent: ml-platform:k8s:Clearml::clearml
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Clearml$ml-platform:k8s:Store$kubernetes:core/v1:Secret::ml-platform/clearml-elasticsearch:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:Foundation$kubernetes:core/v1:Namespace::ml-platform
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: v1
      kind: Secret
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: clearml-elasticsearch
        namespace: ml-platform
      stringData:
        password: '[secret]'
    options:
      additionalSecretOutputs:
      - data
      - stringData
    parent: ml-platform:k8s:Clearml$ml-platform:k8s:Store::clearml-elasticsearch
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Clearml$ml-platform:k8s:Store$kubernetes:core/v1:Secret::ml-platform/clearml-mongodb:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:Foundation$kubernetes:core/v1:Namespace::ml-platform
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: v1
      kind: Secret
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: clearml-mongodb
        namespace: ml-platform
      stringData:
        password: '[secret]'
    options:
      additionalSecretOutputs:
      - data
      - stringData
    parent: ml-platform:k8s:Clearml$ml-platform:k8s:Store::clearml-mongodb
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Clearml$ml-platform:k8s:Store$kubernetes:core/v1:Secret::ml-platform/clearml-redis:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:Foundation$kubernetes:core/v1:Namespace::ml-platform
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: v1
      kind: Secret
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: clearml-redis
        namespace: ml-platform
      stringData:
        password: '[secret]'
    options:
      additionalSecretOutputs:
      - data
      - stringData
    parent: ml-platform:k8s:Clearml$ml-platform:k8s:Store::clearml-redis
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Clearml$ml-platform:k8s:Store::clearml-elasticsearch: {}
  ml-platform:k8s:Clearml$ml-platform:k8s:Store::clearml-mongodb: {}
  ml-platform:k8s:Clearml$ml-platform:k8s:Store::clearml-redis: {}
  ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::admin:
    inputs:
      length: 24
      special: false
    options:
      additionalSecretOutputs:
      - bcryptHash
      - result
    parent: ml-platform:k8s:Clearml::clearml
  ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::auth__token_secret:
    inputs:
      length: 63
      special: false
    options:
      additionalSecretOutputs:
      - bcryptHash
      - result
    parent: ml-platform:k8s:Clearml::clearml
  ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__agents__user_key:
    inputs:
      length: 29
      special: false
    options:
      additionalSecretOutputs:
      - bcryptHash
      - result
    parent: ml-platform:k8s:Clearml::clearml
  ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__agents__user_secret:
    inputs:
      length: 59
      special: false
    options:
      additionalSecretOutputs:
      - bcryptHash
      - result
    parent: ml-platform:k8s:Clearml::clearml
  ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__apiserver__user_key:
    inputs:
      length: 29
      special: false
    options:
      additionalSecretOutputs:
      - bcryptHash
      - result
    parent: ml-platform:k8s:Clearml::clearml
  ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__apiserver__user_secret:
    inputs:
      length: 59
      special: false
    options:
      additionalSecretOutputs:
      - bcryptHash
      - result
    parent: ml-platform:k8s:Clearml::clearml
  ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__fileserver__user_key:
    inputs:
      length: 29
      special: false
    options:
      additionalSecretOutputs:
      - bcryptHash
      - result
    parent: ml-platform:k8s:Clearml::clearml
  ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__fileserver__user_secret:
    inputs:
      length: 59
      special: false
    options:
      additionalSecretOutputs:
      - bcryptHash
      - result
    parent: ml-platform:k8s:Clearml::clearml
  ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__operator__user_key:
    inputs:
      length: 29
      special: false
    options:
      additionalSecretOutputs:
      - bcryptHash
      - result
    parent: ml-platform:k8s:Clearml::clearml
  ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__operator__user_secret:
    inputs:
      length: 59
      special: false
    options:
      additionalSecretOutputs:
      - bcryptHash
      - result
    parent: ml-platform:k8s:Clearml::clearml
  ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__pipelines__user_key:
    inputs:
      length: 29
      special: false
    options:
      additionalSecretOutputs:
      - bcryptHash
      - result
    parent: ml-platform:k8s:Clearml::clearml
  ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__pipelines__user_secret:
    inputs:
      length: 59
      special: false
    options:
      additionalSecretOutputs:
      - bcryptHash
      - result
    parent: ml-platform:k8s:Clearml::clearml
  ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__team_default__user_key:
    inputs:
      length: 29
      special: false
    options:
      additionalSecretOutputs:
      - bcryptHash
      - result
    parent: ml-platform:k8s:Clearml::clearml
  ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__team_default__user_secret:
    inputs:
      length: 59
      special: false
    options:
      additionalSecretOutputs:
      - bcryptHash
      - result
    parent: ml-platform:k8s:Clearml::clearml
  ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__tests__user_key:
    inputs:
      length: 29
      special: false
    options:
      additionalSecretOutputs:
      - bcryptHash
      - result
    parent: ml-platform:k8s:Clearml::clearml
  ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__tests__user_secret:
    inputs:
      length: 59
      special: false
    options:
      additionalSecretOutputs:
      - bcryptHash
      - result
    parent: ml-platform:k8s:Clearml::clearml
  ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__webserver__user_key:
    inputs:
      length: 29
      special: false
    options:
      additionalSecretOutputs:
      - bcryptHash
      - result
    parent: ml-platform:k8s:Clearml::clearml
  ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::credentials__webserver__user_secret:
    inputs:
      length: 59
      special: false
    options:
      additionalSecretOutputs:
      - bcryptHash
      - result
    parent: ml-platform:k8s:Clearml::clearml
  ml-platform:k8s:Clearml$random:index/randomPassword:RandomPassword::http__session_secret__apiserver:
    inputs:
      length: 63
      special: false
    options:
      additionalSecretOutputs:
      - bcryptHash
      - result
    parent: ml-platform:k8s:Clearml::clearml
  ml-platform:k8s:Clearml::clearml: {}
  ml-platform:k8s:Foundation$kubernetes:core/v1:Namespace::ml-platform:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: v1
      kind: Namespace
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
          pod-security.kubernetes.io/enforce: restricted
        name: ml-platform
    parent: ml-platform:k8s:Foundation::foundation
    protect: true
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Foundation$kubernetes:storage.k8s.io/v1:StorageClass::gp3:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - pulumi:providers:kubernetes::cluster
    inputs:
      allowVolumeExpansion: true
      apiVersion: storage.k8s.io/v1
      kind: StorageClass
      metadata:
        annotations:
          storageclass.kubernetes.io/is-default-class: 'false'
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: gp3
      parameters:
        encrypted: 'true'
        type: gp3
      provisioner: ebs.csi.aws.com
      volumeBindingMode: WaitForFirstConsumer
    options:
      deleteBeforeReplace: true
      replaceOnChanges:
      - parameters
    parent: ml-platform:k8s:Foundation::foundation
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Foundation$kubernetes:storage.k8s.io/v1:StorageClass::gp3-retain:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - pulumi:providers:kubernetes::cluster
    inputs:
      allowVolumeExpansion: true
      apiVersion: storage.k8s.io/v1
      kind: StorageClass
      metadata:
        annotations:
          storageclass.kubernetes.io/is-default-class: 'true'
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: gp3-retain
      parameters:
        encrypted: 'true'
        type: gp3
      provisioner: ebs.csi.aws.com
      reclaimPolicy: Retain
      volumeBindingMode: WaitForFirstConsumer
    options:
      deleteBeforeReplace: true
      replaceOnChanges:
      - parameters
    parent: ml-platform:k8s:Foundation::foundation
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Foundation::foundation: {}
  ml-platform:k8s:Ingress$kubernetes:core/v1:ConfigMap::traefik/front-door:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:Ingress$kubernetes:core/v1:Namespace::traefik
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: v1
      data:
        addresses: '{"clearmlApp": "http://app.clearml.localhost:8080", "clearmlApi": "http://api.clearml.localhost:8080", "clearmlFiles": "http://files.clearml.localhost:8080", "mlflow": "http://localhost:8080/mlflow/", "grafana": "http://localhost:8080/grafana/"}'
        tls: none
      kind: ConfigMap
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: front-door
        namespace: traefik
    parent: ml-platform:k8s:Ingress::ingress
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Ingress$kubernetes:core/v1:Namespace::traefik:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: v1
      kind: Namespace
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
          pod-security.kubernetes.io/enforce: baseline
        name: traefik
    parent: ml-platform:k8s:Ingress::ingress
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Ingress$kubernetes:helm.sh/v3:Release::traefik:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:Ingress$kubernetes:core/v1:Namespace::traefik
    - pulumi:providers:kubernetes::cluster
    inputs:
      chart: oci://ghcr.io/traefik/helm/traefik
      compat: 'true'
      name: traefik
      namespace: traefik
      timeout: 900
      values:
        api:
          dashboard: false
        deployment:
          replicas: 2
          terminationGracePeriodSeconds: 120
        global:
          checkNewVersion: false
        image:
          registry: docker.io
          repository: library/traefik
          tag: v3.7.11
        nodeSelector:
          ml-platform.io/node-group: core
        podDisruptionBudget:
          enabled: true
          maxUnavailable: 1
        ports:
          web:
            http:
              encodedCharacters:
                allowEncodedHash: true
                allowEncodedPercent: true
                allowEncodedQuestionMark: true
                allowEncodedSemicolon: true
                allowEncodedSlash: true
            nodePort: 30080
            transport:
              lifeCycle:
                graceTimeOut: 100s
                requestAcceptGraceTimeout: 10s
              respondingTimeouts:
                readTimeout: 3600s
          websecure:
            http:
              encodedCharacters:
                allowEncodedHash: true
                allowEncodedPercent: true
                allowEncodedQuestionMark: true
                allowEncodedSemicolon: true
                allowEncodedSlash: true
            nodePort: 30443
            transport:
              lifeCycle:
                graceTimeOut: 100s
                requestAcceptGraceTimeout: 10s
              respondingTimeouts:
                readTimeout: 3600s
        resources:
          limits:
            memory: 512Mi
          requests:
            cpu: 50m
            memory: 128Mi
        service:
          spec:
            type: NodePort
        topologySpreadConstraints:
        - labelSelector:
            matchLabels:
              app.kubernetes.io/name: traefik
          maxSkew: 1
          topologyKey: topology.kubernetes.io/zone
          whenUnsatisfiable: ScheduleAnyway
        - labelSelector:
            matchLabels:
              app.kubernetes.io/name: traefik
          maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
      version: 41.3.0
    parent: ml-platform:k8s:Ingress::ingress
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Ingress$kubernetes:rbac.authorization.k8s.io/v1:Role::traefik/ml-platform-connect:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:Ingress$kubernetes:core/v1:Namespace::traefik
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: Role
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: ml-platform-connect
        namespace: traefik
      rules:
      - apiGroups:
        - ''
        resourceNames:
        - front-door
        resources:
        - configmaps
        verbs:
        - get
      - apiGroups:
        - ''
        resources:
        - pods
        - services
        verbs:
        - get
        - list
      - apiGroups:
        - ''
        resources:
        - pods/portforward
        verbs:
        - get
        - create
    parent: ml-platform:k8s:Ingress::ingress
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Ingress$kubernetes:rbac.authorization.k8s.io/v1:RoleBinding::traefik/ml-platform-connect:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:Ingress$kubernetes:core/v1:Namespace::traefik
    - ml-platform:k8s:Ingress$kubernetes:rbac.authorization.k8s.io/v1:Role::traefik/ml-platform-connect
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: RoleBinding
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: ml-platform-connect
        namespace: traefik
      roleRef:
        apiGroup: rbac.authorization.k8s.io
        kind: Role
        name: ml-platform-connect
      subjects:
      - apiGroup: rbac.authorization.k8s.io
        kind: Group
        name: ml-platform:members
    parent: ml-platform:k8s:Ingress::ingress
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Ingress::ingress: {}
  ml-platform:k8s:Kueue$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicy::ml-platform-queued-job-deletions:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicy
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: ml-platform-queued-job-deletions
      spec:
        failurePolicy: Fail
        matchConditions:
        - expression: (request.operation == 'CREATE' || !["system:serviceaccount:kueue-system:", "system:serviceaccount:kube-system:", "system:node:"].exists(prefix, request.userInfo.username.startsWith(prefix))) && (true)
          name: applies
        matchConstraints:
          namespaceSelector:
            matchLabels:
              ml-platform.io/queued: 'true'
          resourceRules:
          - apiGroups:
            - batch
            apiVersions:
            - v1
            operations:
            - DELETE
            resources:
            - jobs
        validations:
        - expression: request.options.?propagationPolicy.orValue('') in ['Background', 'Foreground'] || oldObject.status.?conditions.orValue([]).exists(c, c.type in ['Complete', 'Failed'] && c.status == 'True')
          message: The Job's pods would run on outside the queue. Delete it with propagationPolicy Background or Foreground.
    parent: ml-platform:k8s:Kueue::kueue
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Kueue$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicy::ml-platform-queued-jobs:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicy
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: ml-platform-queued-jobs
      spec:
        failurePolicy: Fail
        matchConditions:
        - expression: (request.operation == 'CREATE' || !["system:serviceaccount:kueue-system:", "system:serviceaccount:kube-system:", "system:node:"].exists(prefix, request.userInfo.username.startsWith(prefix))) && (true)
          name: applies
        matchConstraints:
          namespaceSelector:
            matchLabels:
              ml-platform.io/queued: 'true'
          resourceRules:
          - apiGroups:
            - batch
            apiVersions:
            - v1
            operations:
            - CREATE
            - UPDATE
            resources:
            - jobs
        validations:
        - expression: '!(request.operation == ''CREATE'') || object.spec.template.spec.?nodeName.orValue('''') == '''''
          message: nodeName would bypass the queue. Remove it.
        - expression: '!object.spec.template.spec.?priorityClassName.orValue('''').startsWith(''system-'')'
          message: System priority classes would bypass the queue. Use the label kueue.x-k8s.io/priority-class.
        - expression: '!("kueue.x-k8s.io/prebuilt-workload-name" in object.metadata.?labels.orValue({})) && !("kueue.x-k8s.io/prebuilt-workload-name" in object.metadata.?annotations.orValue({}))'
          message: kueue.x-k8s.io/prebuilt-workload-name would use another job's place in the queue. Remove it.
        - expression: object.metadata.?ownerReferences.orValue([]).all(owner, owner.kind != 'Job')
          message: Kueue leaves a Job that another Job owns to that owner. Remove its ownerReferences.
        - expression: object.spec.suspend || (!(request.operation == 'CREATE') && !oldObject.spec.suspend)
          message: Only Kueue starts a Job. Leave `suspend` alone, or wait until the queues exist.
        - expression: request.operation == 'CREATE' || oldObject.spec.suspend || object.spec.parallelism <= oldObject.spec.parallelism
          message: More pods would start before they had quota. Submit a new Job.
        - expression: object.metadata.?finalizers.orValue([]).all(name, name == 'foregroundDeletion')
          message: A finalizer would keep the Job's pods running after it had given back its quota. Remove it.
    parent: ml-platform:k8s:Kueue::kueue
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Kueue$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicy::ml-platform-queued-pods:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicy
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: ml-platform-queued-pods
      spec:
        failurePolicy: Fail
        matchConditions:
        - expression: (request.operation == 'CREATE' || !["system:serviceaccount:kueue-system:", "system:serviceaccount:kube-system:", "system:node:"].exists(prefix, request.userInfo.username.startsWith(prefix))) && (true)
          name: applies
        matchConstraints:
          namespaceSelector:
            matchLabels:
              ml-platform.io/queued: 'true'
          resourceRules:
          - apiGroups:
            - ''
            apiVersions:
            - v1
            operations:
            - CREATE
            - UPDATE
            resources:
            - pods
        validations:
        - expression: '!(request.operation == ''CREATE'') || object.spec.?nodeName.orValue('''') == '''''
          message: nodeName would bypass the queue. Remove it.
        - expression: '!object.spec.?priorityClassName.orValue('''').startsWith(''system-'')'
          message: System priority classes would bypass the queue. Use the label kueue.x-k8s.io/priority-class.
        - expression: '!("kueue.x-k8s.io/prebuilt-workload-name" in object.metadata.?labels.orValue({})) && !("kueue.x-k8s.io/prebuilt-workload-name" in object.metadata.?annotations.orValue({}))'
          message: kueue.x-k8s.io/prebuilt-workload-name would use another job's place in the queue. Remove it.
        - expression: '!(request.operation == ''CREATE'') || request.userInfo.username == ''system:serviceaccount:kube-system:job-controller'' || (object.metadata.?labels[?"kueue.x-k8s.io/managed"].orValue("") == ''true'' && object.spec.?schedulingGates.orValue([]).exists(gate, gate.name == ''kueue.x-k8s.io/admission''))'
          message: Kueue did not take this pod. Remove its ownerReferences, or wait until the queues exist.
        - expression: request.operation == 'CREATE' || (object.spec.?schedulingGates.orValue([]) == oldObject.spec.?schedulingGates.orValue([]) && object.metadata.?ownerReferences.orValue([]) == oldObject.metadata.?ownerReferences.orValue([]) && object.metadata.?labels.orValue({}).transformMap(key, value, key.startsWith('kueue.x-k8s.io/') && !(key in ["kueue.x-k8s.io/queue-name", "kueue.x-k8s.io/priority-class"]), value) == oldObject.metadata.?labels.orValue({}).transformMap(key, value, key.startsWith('kueue.x-k8s.io/') && !(key in ["kueue.x-k8s.io/queue-name", "kueue.x-k8s.io/priority-class"]), value) && object.metadata.?annotations.orValue({}).transformMap(key, value, key.startsWith('kueue.x-k8s.io/') && !(key in ["kueue.x-k8s.io/queue-name", "kueue.x-k8s.io/priority-class"]), value) == oldObject.metadata.?annotations.orValue({}).transformMap(key, value, key.startsWith('kueue.x-k8s.io/') && !(key in ["kueue.x-k8s.io/queue-name", "kueue.x-k8s.io/priority-class"]), value))
          message: Only Kueue lets a pod start or leave the queue. Leave its gates, owners, and Kueue's metadata alone.
        - expression: request.operation == 'CREATE' || (object.metadata.?labels[?"kueue.x-k8s.io/managed"].orValue("") == 'true' && !oldObject.metadata.?ownerReferences.orValue([]).exists(owner, owner.kind in ['Job', 'RayCluster'])) || object.metadata.?labels.orValue({}) == oldObject.metadata.?labels.orValue({})
          message: A Job's pod holds no quota of its own, so its labels must stay as they are. Use an annotation.
    parent: ml-platform:k8s:Kueue::kueue
    provider: pulumi:providers:kubernetes::cluster
  ? ml-platform:k8s:Kueue$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-queued-job-deletions
  : dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:Kueue$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicy::ml-platform-queued-job-deletions
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicyBinding
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: ml-platform-queued-job-deletions
      spec:
        policyName: ml-platform-queued-job-deletions
        validationActions:
        - Deny
    parent: ml-platform:k8s:Kueue::kueue
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Kueue$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-queued-jobs:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:Kueue$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicy::ml-platform-queued-jobs
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicyBinding
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: ml-platform-queued-jobs
      spec:
        policyName: ml-platform-queued-jobs
        validationActions:
        - Deny
    parent: ml-platform:k8s:Kueue::kueue
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Kueue$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-queued-pods:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:Kueue$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicy::ml-platform-queued-pods
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicyBinding
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: ml-platform-queued-pods
      spec:
        policyName: ml-platform-queued-pods
        validationActions:
        - Deny
    parent: ml-platform:k8s:Kueue::kueue
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Kueue$kubernetes:core/v1:Namespace::kueue-system:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: v1
      kind: Namespace
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
          pod-security.kubernetes.io/enforce: baseline
        name: kueue-system
    parent: ml-platform:k8s:Kueue::kueue
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Kueue$kubernetes:helm.sh/v3:Release::kueue:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:Kueue$kubernetes:core/v1:Namespace::kueue-system
    - pulumi:providers:kubernetes::cluster
    inputs:
      chart: oci://registry.k8s.io/kueue/charts/kueue
      compat: 'true'
      name: kueue
      namespace: kueue-system
      timeout: 900
      values:
        controllerManager:
          manager:
            image:
              pullPolicy: IfNotPresent
              repository: registry.k8s.io/kueue/kueue
              tag: v0.19.2
            priorityClassName: system-cluster-critical
            resources:
              limits:
                memory: 1Gi
              requests:
                cpu: 200m
                memory: 512Mi
          nodeSelector:
            ml-platform.io/node-group: core
        managerConfig:
          controllerManagerConfigYaml: "apiVersion: config.kueue.x-k8s.io/v1beta2\nclientConnection:\n  burst: 500\n  qps: 300\ncontroller:\n  groupKindConcurrency:\n    Job.batch: 5\n    Pod: 5\n    Workload.kueue.x-k8s.io: 10\nfairSharing:\n  preemptionStrategies:\n  - LessThanOrEqualToFinalShare\n  - LessThanInitialShare\nhealth:\n  healthProbeBindAddress: :8081\nintegrations:\n  frameworks:\n  - batch/job\n  - pod\nkind: Configuration\nleaderElection:\n  leaderElect: true\nmanagedJobsNamespaceSelector:\n  matchLabels:\n    ml-platform.io/queued: 'true'\nmetrics:\n  bindAddress: :8443\nobjectRetentionPolicies:\n  workloads:\n    afterDeactivatedByKueue: 1h\nwaitForPodsReady:\n  blockAdmission: false\n  timeout: 30m\nwebhook:\n  port: 9443\n"
      version: 0.19.2
    parent: ml-platform:k8s:Kueue::kueue
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:Cohort::lab:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:Kueue$kubernetes:helm.sh/v3:Release::kueue
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:ResourceFlavor::gpu-f2c8a4
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: kueue.x-k8s.io/v1beta2
      kind: Cohort
      metadata:
        name: lab
      spec: {}
    parent: ml-platform:k8s:Kueue::kueue
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:ResourceFlavor::gpu-f2c8a4:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:Kueue$kubernetes:helm.sh/v3:Release::kueue
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:Topology::gpu-e54288
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: kueue.x-k8s.io/v1beta2
      kind: ResourceFlavor
      metadata:
        annotations:
          ml-platform.io/node-group: '{"asgPattern": "^eks-(gpu-a-73cc12-)", "name": "gpu", "room": {"cpu": "3630m", "ephemeral-storage": "203Gi", "memory": "13722Mi", "nvidia.com/gpu": "1", "pods": "50"}}'
        name: gpu-f2c8a4
      spec:
        nodeLabels:
          ml-platform.io/node-group: gpu
        tolerations:
        - effect: NoSchedule
          key: nvidia.com/gpu
          operator: Exists
        topologyName: gpu-e54288
    parent: ml-platform:k8s:Kueue::kueue
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:Topology::gpu-e54288:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:Kueue$kubernetes:helm.sh/v3:Release::kueue
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: kueue.x-k8s.io/v1beta2
      kind: Topology
      metadata:
        name: gpu-e54288
      spec:
        levels:
        - nodeLabel: topology.kubernetes.io/zone
        - nodeLabel: kubernetes.io/hostname
    parent: ml-platform:k8s:Kueue::kueue
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:WorkloadPriorityClass::high:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:Kueue$kubernetes:helm.sh/v3:Release::kueue
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: kueue.x-k8s.io/v1beta2
      kind: WorkloadPriorityClass
      metadata:
        name: high
      value: 100
    parent: ml-platform:k8s:Kueue::kueue
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:WorkloadPriorityClass::low:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:Kueue$kubernetes:helm.sh/v3:Release::kueue
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: kueue.x-k8s.io/v1beta2
      kind: WorkloadPriorityClass
      metadata:
        name: low
      value: -100
    parent: ml-platform:k8s:Kueue::kueue
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:WorkloadPriorityClass::normal:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:Kueue$kubernetes:helm.sh/v3:Release::kueue
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: kueue.x-k8s.io/v1beta2
      kind: WorkloadPriorityClass
      metadata:
        name: normal
      value: 0
    parent: ml-platform:k8s:Kueue::kueue
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Kueue::kueue: {}
  ml-platform:k8s:LogKeeper$kubernetes:apps/v1:Deployment::kube-system/log-keeper:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:aws:Bucket$aws:s3/bucket:Bucket::team-default
    - ml-platform:aws:Role$aws:eks/podIdentityAssociation:PodIdentityAssociation::kube-system/log-keeper
    - ml-platform:aws:Role$aws:eks/podIdentityAssociation:PodIdentityAssociation::team-default/default
    - ml-platform:aws:Role$aws:eks/podIdentityAssociation:PodIdentityAssociation::team-default/task
    - ml-platform:aws:Role$aws:iam/rolePolicy:RolePolicy::team-default
    - ml-platform:k8s:LogKeeper$kubernetes:core/v1:ConfigMap::kube-system/log-keeper
    - ml-platform:k8s:LogKeeper$kubernetes:core/v1:ServiceAccount::kube-system/log-keeper
    - ml-platform:k8s:LogKeeper$kubernetes:rbac.authorization.k8s.io/v1:RoleBinding::team-default/ml-platform-log-keeper
    - ml-platform:k8s:Team$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-fit-default
    - ml-platform:k8s:Team$kubernetes:core/v1:ConfigMap::team-default/team
    - ml-platform:k8s:Team$kubernetes:core/v1:LimitRange::team-default/default-requests
    - ml-platform:k8s:Team$kubernetes:core/v1:Namespace::team-default
    - ml-platform:k8s:Team$kubernetes:core/v1:ServiceAccount::team-default/task
    - ml-platform:k8s:Team$kubernetes:kueue.x-k8s.io/v1beta2:LocalQueue::team-default/default
    - ml-platform:k8s:Team$kubernetes:kueue.x-k8s.io/v1beta2:LocalQueue::team-default/gpu
    - ml-platform:k8s:Team$kubernetes:networking.k8s.io/v1:NetworkPolicy::team-default/keep-other-teams-out
    - ml-platform:k8s:Team$kubernetes:rbac.authorization.k8s.io/v1:RoleBinding::team-default/ml-platform-capacity-controller-jobs
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: log-keeper
        namespace: kube-system
      spec:
        replicas: 1
        selector:
          matchLabels:
            app.kubernetes.io/name: log-keeper
        template:
          metadata:
            annotations:
              ml-platform.io/checksum: 0b6636
            labels:
              app.kubernetes.io/name: log-keeper
              app.kubernetes.io/part-of: ml-platform
          spec:
            automountServiceAccountToken: true
            containers:
            - command:
              - python
              - -m
              - pods.job_logs
              - --listen=0.0.0.0:8080
              - --buckets=/app/buckets.json
              - --region=us-west-2
              - --dns-suffix=amazonaws.com
              env:
              - name: PYTHONPATH
                value: /app
              image: docker.io/library/python:3.13.7-slim
              livenessProbe:
                failureThreshold: 6
                httpGet:
                  path: /healthz
                  port: main
                periodSeconds: 20
                timeoutSeconds: 5
              name: main
              ports:
              - containerPort: 8080
                name: main
              readinessProbe:
                httpGet:
                  path: /readyz
                  port: main
                periodSeconds: 10
                timeoutSeconds: 5
              resources:
                limits:
                  memory: 512Mi
                requests:
                  cpu: 10m
                  memory: 48Mi
              securityContext:
                allowPrivilegeEscalation: false
                capabilities:
                  drop:
                  - ALL
                readOnlyRootFilesystem: true
              startupProbe:
                failureThreshold: 300
                httpGet:
                  path: /healthz
                  port: main
                periodSeconds: 2
                timeoutSeconds: 5
              volumeMounts:
              - mountPath: /tmp
                name: tmp
              - mountPath: /app
                name: files
            enableServiceLinks: false
            nodeSelector:
              ml-platform.io/node-group: core
            securityContext:
              fsGroup: 65534
              fsGroupChangePolicy: OnRootMismatch
              runAsGroup: 65534
              runAsNonRoot: true
              runAsUser: 65534
              seccompProfile:
                type: RuntimeDefault
            serviceAccountName: log-keeper
            volumes:
            - emptyDir: {}
              name: tmp
            - configMap:
                items:
                - key: buckets.json
                  path: buckets.json
                - key: capacity.amounts.py
                  path: pods/capacity/amounts.py
                - key: capacity.api.py
                  path: pods/capacity/api.py
                - key: capacity.watches.py
                  path: pods/capacity/watches.py
                - key: job_logs.__init__.py
                  path: pods/job_logs/__init__.py
                - key: job_logs.__main__.py
                  path: pods/job_logs/__main__.py
                - key: job_logs.credentials.py
                  path: pods/job_logs/credentials.py
                - key: job_logs.keeper.py
                  path: pods/job_logs/keeper.py
                - key: job_logs.logs.py
                  path: pods/job_logs/logs.py
                - key: job_logs.names.py
                  path: pods/job_logs/names.py
                - key: job_logs.s3.py
                  path: pods/job_logs/s3.py
                name: log-keeper
              name: files
    parent: ml-platform:k8s:LogKeeper::log-keeper
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:LogKeeper$kubernetes:core/v1:ConfigMap::kube-system/log-keeper:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:aws:Bucket$aws:s3/bucket:Bucket::team-default
    - ml-platform:aws:Role$aws:eks/podIdentityAssociation:PodIdentityAssociation::kube-system/log-keeper
    - ml-platform:aws:Role$aws:eks/podIdentityAssociation:PodIdentityAssociation::team-default/default
    - ml-platform:aws:Role$aws:eks/podIdentityAssociation:PodIdentityAssociation::team-default/task
    - ml-platform:aws:Role$aws:iam/rolePolicy:RolePolicy::team-default
    - ml-platform:k8s:Team$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-fit-default
    - ml-platform:k8s:Team$kubernetes:core/v1:ConfigMap::team-default/team
    - ml-platform:k8s:Team$kubernetes:core/v1:LimitRange::team-default/default-requests
    - ml-platform:k8s:Team$kubernetes:core/v1:Namespace::team-default
    - ml-platform:k8s:Team$kubernetes:core/v1:ServiceAccount::team-default/task
    - ml-platform:k8s:Team$kubernetes:kueue.x-k8s.io/v1beta2:LocalQueue::team-default/default
    - ml-platform:k8s:Team$kubernetes:kueue.x-k8s.io/v1beta2:LocalQueue::team-default/gpu
    - ml-platform:k8s:Team$kubernetes:networking.k8s.io/v1:NetworkPolicy::team-default/keep-other-teams-out
    - ml-platform:k8s:Team$kubernetes:rbac.authorization.k8s.io/v1:RoleBinding::team-default/ml-platform-capacity-controller-jobs
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: v1
      data:
        buckets.json: '{"team-default": "ml-platform-external-stores-t-7c6dd0-06195c582a96c5972"}'
        capacity.amounts.py: sha256:017dc8ed297cea26d6124637722bbea3b21738f235f6e6c1f2ae65f07585da46
        capacity.api.py: sha256:fc6055a0741d75a885292a9906652ee7f916ba75861fb3a5f7dd0d98705e4692
        capacity.watches.py: sha256:06f8384d008fa6687d8a019a2b851548520ca23d8c79420431132323988270ce
        job_logs.__init__.py: sha256:6e78cec642107cd9f63d875c684d17eef0676fe472d9bb3cb609fc81dab85363
        job_logs.__main__.py: sha256:f9bc5ff6f0ddf78f7ad5b91b5940a9288b71cb6b334bdf7f63ca3e844afe66d2
        job_logs.credentials.py: sha256:aa69dd3f1b0acfd2a0ed058f5cf724016682ce7fc8c47ee00c5b98eaf6d55bac
        job_logs.keeper.py: sha256:5e6063e7f188772c445000a828490af1ff4c638b019beacc0c7b89b27af52176
        job_logs.logs.py: sha256:728edb0572b8142f64c0dc7d9fb1cdcc0051f40753776640b7026cc4ec6a686f
        job_logs.names.py: sha256:c564c29746087e361afe810db8e1f32559b1c51d6aeb528bf12e90c5368df6da
        job_logs.s3.py: sha256:80fcb31421a54723bb28958e8834d1a26acf4cab55e7145928eaa1adf1ec053d
      kind: ConfigMap
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: log-keeper
        namespace: kube-system
    parent: ml-platform:k8s:LogKeeper::log-keeper
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:LogKeeper$kubernetes:core/v1:ServiceAccount::kube-system/log-keeper:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:aws:Role$aws:eks/podIdentityAssociation:PodIdentityAssociation::kube-system/log-keeper
    - ml-platform:aws:Role$aws:eks/podIdentityAssociation:PodIdentityAssociation::team-default/default
    - ml-platform:aws:Role$aws:eks/podIdentityAssociation:PodIdentityAssociation::team-default/task
    - ml-platform:aws:Role$aws:iam/rolePolicy:RolePolicy::team-default
    - ml-platform:k8s:Team$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-fit-default
    - ml-platform:k8s:Team$kubernetes:core/v1:ConfigMap::team-default/team
    - ml-platform:k8s:Team$kubernetes:core/v1:LimitRange::team-default/default-requests
    - ml-platform:k8s:Team$kubernetes:core/v1:Namespace::team-default
    - ml-platform:k8s:Team$kubernetes:core/v1:ServiceAccount::team-default/task
    - ml-platform:k8s:Team$kubernetes:kueue.x-k8s.io/v1beta2:LocalQueue::team-default/default
    - ml-platform:k8s:Team$kubernetes:kueue.x-k8s.io/v1beta2:LocalQueue::team-default/gpu
    - ml-platform:k8s:Team$kubernetes:networking.k8s.io/v1:NetworkPolicy::team-default/keep-other-teams-out
    - ml-platform:k8s:Team$kubernetes:rbac.authorization.k8s.io/v1:RoleBinding::team-default/ml-platform-capacity-controller-jobs
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: v1
      kind: ServiceAccount
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: log-keeper
        namespace: kube-system
    parent: ml-platform:k8s:LogKeeper::log-keeper
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:LogKeeper$kubernetes:rbac.authorization.k8s.io/v1:ClusterRole::ml-platform-log-keeper:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:aws:Role$aws:eks/podIdentityAssociation:PodIdentityAssociation::kube-system/log-keeper
    - ml-platform:aws:Role$aws:eks/podIdentityAssociation:PodIdentityAssociation::team-default/default
    - ml-platform:aws:Role$aws:eks/podIdentityAssociation:PodIdentityAssociation::team-default/task
    - ml-platform:aws:Role$aws:iam/rolePolicy:RolePolicy::team-default
    - ml-platform:k8s:Team$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-fit-default
    - ml-platform:k8s:Team$kubernetes:core/v1:ConfigMap::team-default/team
    - ml-platform:k8s:Team$kubernetes:core/v1:LimitRange::team-default/default-requests
    - ml-platform:k8s:Team$kubernetes:core/v1:Namespace::team-default
    - ml-platform:k8s:Team$kubernetes:core/v1:ServiceAccount::team-default/task
    - ml-platform:k8s:Team$kubernetes:kueue.x-k8s.io/v1beta2:LocalQueue::team-default/default
    - ml-platform:k8s:Team$kubernetes:kueue.x-k8s.io/v1beta2:LocalQueue::team-default/gpu
    - ml-platform:k8s:Team$kubernetes:networking.k8s.io/v1:NetworkPolicy::team-default/keep-other-teams-out
    - ml-platform:k8s:Team$kubernetes:rbac.authorization.k8s.io/v1:RoleBinding::team-default/ml-platform-capacity-controller-jobs
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRole
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: ml-platform-log-keeper
      rules:
      - apiGroups:
        - ''
        resources:
        - pods
        verbs:
        - list
        - watch
      - apiGroups:
        - ''
        resources:
        - pods/log
        verbs:
        - get
    parent: ml-platform:k8s:LogKeeper::log-keeper
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:LogKeeper$kubernetes:rbac.authorization.k8s.io/v1:RoleBinding::team-default/ml-platform-log-keeper:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:aws:Role$aws:eks/podIdentityAssociation:PodIdentityAssociation::kube-system/log-keeper
    - ml-platform:aws:Role$aws:eks/podIdentityAssociation:PodIdentityAssociation::team-default/default
    - ml-platform:aws:Role$aws:eks/podIdentityAssociation:PodIdentityAssociation::team-default/task
    - ml-platform:aws:Role$aws:iam/rolePolicy:RolePolicy::team-default
    - ml-platform:k8s:LogKeeper$kubernetes:rbac.authorization.k8s.io/v1:ClusterRole::ml-platform-log-keeper
    - ml-platform:k8s:Team$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-fit-default
    - ml-platform:k8s:Team$kubernetes:core/v1:ConfigMap::team-default/team
    - ml-platform:k8s:Team$kubernetes:core/v1:LimitRange::team-default/default-requests
    - ml-platform:k8s:Team$kubernetes:core/v1:Namespace::team-default
    - ml-platform:k8s:Team$kubernetes:core/v1:ServiceAccount::team-default/task
    - ml-platform:k8s:Team$kubernetes:kueue.x-k8s.io/v1beta2:LocalQueue::team-default/default
    - ml-platform:k8s:Team$kubernetes:kueue.x-k8s.io/v1beta2:LocalQueue::team-default/gpu
    - ml-platform:k8s:Team$kubernetes:networking.k8s.io/v1:NetworkPolicy::team-default/keep-other-teams-out
    - ml-platform:k8s:Team$kubernetes:rbac.authorization.k8s.io/v1:RoleBinding::team-default/ml-platform-capacity-controller-jobs
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: RoleBinding
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: ml-platform-log-keeper
        namespace: team-default
      roleRef:
        apiGroup: rbac.authorization.k8s.io
        kind: ClusterRole
        name: ml-platform-log-keeper
      subjects:
      - kind: ServiceAccount
        name: log-keeper
        namespace: kube-system
    parent: ml-platform:k8s:LogKeeper::log-keeper
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:LogKeeper::log-keeper: {}
  ml-platform:k8s:Members$kubernetes:rbac.authorization.k8s.io/v1:ClusterRole::ml-platform-member:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRole
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: ml-platform-member
      rules:
      - apiGroups:
        - ''
        resources:
        - configmaps
        - persistentvolumeclaims
        - pods
        - secrets
        - services
        verbs:
        - get
        - list
        - watch
        - create
        - update
        - patch
        - delete
        - deletecollection
      - apiGroups:
        - ''
        resources:
        - pods/attach
        - pods/exec
        - pods/portforward
        verbs:
        - get
        - create
      - apiGroups:
        - ''
        resources:
        - events
        - pods/log
        verbs:
        - get
        - list
        - watch
      - apiGroups:
        - batch
        resources:
        - cronjobs
        - jobs
        verbs:
        - get
        - list
        - watch
        - create
        - update
        - patch
        - delete
        - deletecollection
      - apiGroups:
        - kueue.x-k8s.io
        resources:
        - localqueues
        - workloads
        verbs:
        - get
        - list
        - watch
    parent: ml-platform:k8s:Members::members
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Members$kubernetes:rbac.authorization.k8s.io/v1:ClusterRole::ml-platform-why:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRole
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: ml-platform-why
      rules:
      - apiGroups:
        - kueue.x-k8s.io
        resources:
        - clusterqueues
        - cohorts
        - resourceflavors
        verbs:
        - get
        - list
    parent: ml-platform:k8s:Members::members
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Members$kubernetes:rbac.authorization.k8s.io/v1:ClusterRoleBinding::ml-platform-why:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:Members$kubernetes:rbac.authorization.k8s.io/v1:ClusterRole::ml-platform-why
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRoleBinding
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: ml-platform-why
      roleRef:
        apiGroup: rbac.authorization.k8s.io
        kind: ClusterRole
        name: ml-platform-why
      subjects:
      - apiGroup: rbac.authorization.k8s.io
        kind: Group
        name: ml-platform:members
    parent: ml-platform:k8s:Members::members
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Members$kubernetes:rbac.authorization.k8s.io/v1:Role::kube-system/ml-platform-why:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: Role
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: ml-platform-why
        namespace: kube-system
      rules:
      - apiGroups:
        - ''
        resourceNames:
        - cluster-autoscaler-status
        - capacity-status
        resources:
        - configmaps
        verbs:
        - get
    parent: ml-platform:k8s:Members::members
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Members$kubernetes:rbac.authorization.k8s.io/v1:RoleBinding::kube-system/ml-platform-why:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:Members$kubernetes:rbac.authorization.k8s.io/v1:Role::kube-system/ml-platform-why
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: RoleBinding
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: ml-platform-why
        namespace: kube-system
      roleRef:
        apiGroup: rbac.authorization.k8s.io
        kind: Role
        name: ml-platform-why
      subjects:
      - apiGroup: rbac.authorization.k8s.io
        kind: Group
        name: ml-platform:members
    parent: ml-platform:k8s:Members::members
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Members::members: {}
  ml-platform:k8s:Mlflow$kubernetes:apps/v1:Deployment::ml-platform/mlflow:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:aws:Bucket$aws:s3/bucket:Bucket::mlflow
    - ml-platform:aws:LoadBalancer$aws:lb/loadBalancer:LoadBalancer::front-door
    - ml-platform:aws:Role$aws:eks/podIdentityAssociation:PodIdentityAssociation::ml-platform/mlflow
    - ml-platform:aws:Role$aws:iam/rolePolicy:RolePolicy::mlflow
    - ml-platform:k8s:Foundation$kubernetes:core/v1:Namespace::ml-platform
    - ml-platform:k8s:Mlflow$kubernetes:core/v1:ConfigMap::ml-platform/mlflow
    - ml-platform:k8s:Mlflow$kubernetes:core/v1:Secret::ml-platform/mlflow
    - ml-platform:k8s:Mlflow$kubernetes:core/v1:Secret::ml-platform/mlflow-users
    - ml-platform:k8s:Mlflow$kubernetes:core/v1:ServiceAccount::ml-platform/mlflow
    - ml-platform:k8s:Mlflow$ml-platform:k8s:Store$kubernetes:core/v1:Secret::ml-platform/mlflow-postgres
    - ml-platform:k8s:Mlflow$ml-platform:k8s:Store$kubernetes:core/v1:Service::ml-platform/mlflow-postgres
    - ml-platform:k8s:Mlflow$random:index/randomPassword:RandomPassword::admin
    - ml-platform:k8s:Mlflow$random:index/randomPassword:RandomPassword::session-key
    - ml-platform:k8s:Passwords$random:index/randomPassword:RandomPassword::pipelines
    - ml-platform:k8s:Passwords$random:index/randomPassword:RandomPassword::team-default
    - ml-platform:k8s:Volume$random:index/randomPassword:RandomPassword::mlflow-postgres
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: mlflow
        namespace: ml-platform
      spec:
        replicas: 1
        selector:
          matchLabels:
            app.kubernetes.io/name: mlflow
        template:
          metadata:
            annotations:
              ml-platform.io/checksum: 6577a4
            labels:
              app.kubernetes.io/name: mlflow
              app.kubernetes.io/part-of: ml-platform
          spec:
            automountServiceAccountToken: false
            containers:
            - command:
              - mlflow
              - server
              - --host
              - 0.0.0.0
              - --port
              - '5000'
              - --workers
              - '2'
              - --app-name
              - basic-auth
              env:
              - name: MLFLOW_BACKEND_STORE_URI
                valueFrom:
                  configMapKeyRef:
                    key: database
                    name: mlflow
              - name: MLFLOW_ARTIFACTS_DESTINATION
                valueFrom:
                  configMapKeyRef:
                    key: artifacts
                    name: mlflow
              - name: MLFLOW_SERVER_ALLOWED_HOSTS
                valueFrom:
                  configMapKeyRef:
                    key: hosts
                    name: mlflow
              - name: MLFLOW_SERVER_CORS_ALLOWED_ORIGINS
                value: http://localhost:8080
              - name: PGPASSWORD
                valueFrom:
                  secretKeyRef:
                    key: password
                    name: mlflow-postgres
              - name: MLFLOW_AUTH_CONFIG_PATH
                value: /etc/mlflow/auth.ini
              - name: PYTHONPATH
                value: /etc/mlflow
              - name: MLFLOW_FLASK_SERVER_SECRET_KEY
                valueFrom:
                  secretKeyRef:
                    key: session-key
                    name: mlflow
              - name: MLFLOW_SERVER_ENABLE_JOB_EXECUTION
                value: 'false'
              - name: MLFLOW_ENABLE_AI_GATEWAY
                value: 'false'
              - name: MLFLOW_DISABLE_TELEMETRY
                value: 'true'
              - name: MLFLOW_MODEL_CATALOG_URI
                value: ''
              - name: MLFLOW_UVICORN_OPTS
                value: --timeout-keep-alive 120 --timeout-graceful-shutdown 100 --timeout-worker-healthcheck 60
              - name: AWS_DEFAULT_REGION
                value: us-west-2
              - name: HOME
                value: /tmp
              image: ghcr.io/mlflow/mlflow:v3.18.2-full
              lifecycle:
                preStop:
                  sleep:
                    seconds: 10
              livenessProbe:
                failureThreshold: 6
                httpGet:
                  path: /health
                  port: main
                periodSeconds: 20
                timeoutSeconds: 5
              name: main
              ports:
              - containerPort: 5000
                name: main
              readinessProbe:
                httpGet:
                  path: /health
                  port: main
                periodSeconds: 10
                timeoutSeconds: 5
              resources:
                limits:
                  memory: 2Gi
                requests:
                  cpu: 250m
                  memory: 1Gi
              securityContext:
                allowPrivilegeEscalation: false
                capabilities:
                  drop:
                  - ALL
                readOnlyRootFilesystem: true
              startupProbe:
                failureThreshold: 300
                httpGet:
                  path: /health
                  port: main
                periodSeconds: 2
                timeoutSeconds: 5
              volumeMounts:
              - mountPath: /tmp
                name: tmp
              - mountPath: /etc/mlflow
                name: config
              - mountPath: /etc/mlflow-users
                name: users
            enableServiceLinks: false
            initContainers:
            - command:
              - python
              - /etc/mlflow/migrate.py
              - /etc/mlflow-users/users.json
              env:
              - name: MLFLOW_BACKEND_STORE_URI
                valueFrom:
                  configMapKeyRef:
                    key: database
                    name: mlflow
              - name: MLFLOW_ARTIFACTS_DESTINATION
                valueFrom:
                  configMapKeyRef:
                    key: artifacts
                    name: mlflow
              - name: MLFLOW_SERVER_ALLOWED_HOSTS
                valueFrom:
                  configMapKeyRef:
                    key: hosts
                    name: mlflow
              - name: MLFLOW_SERVER_CORS_ALLOWED_ORIGINS
                value: http://localhost:8080
              - name: PGPASSWORD
                valueFrom:
                  secretKeyRef:
                    key: password
                    name: mlflow-postgres
              - name: MLFLOW_AUTH_CONFIG_PATH
                value: /etc/mlflow/auth.ini
              - name: PYTHONPATH
                value: /etc/mlflow
              - name: MLFLOW_FLASK_SERVER_SECRET_KEY
                valueFrom:
                  secretKeyRef:
                    key: session-key
                    name: mlflow
              - name: MLFLOW_SERVER_ENABLE_JOB_EXECUTION
                value: 'false'
              - name: MLFLOW_ENABLE_AI_GATEWAY
                value: 'false'
              - name: MLFLOW_DISABLE_TELEMETRY
                value: 'true'
              - name: MLFLOW_MODEL_CATALOG_URI
                value: ''
              - name: MLFLOW_UVICORN_OPTS
                value: --timeout-keep-alive 120 --timeout-graceful-shutdown 100 --timeout-worker-healthcheck 60
              - name: AWS_DEFAULT_REGION
                value: us-west-2
              - name: HOME
                value: /tmp
              image: ghcr.io/mlflow/mlflow:v3.18.2-full
              name: migrate
              resources:
                limits:
                  memory: 2Gi
                requests:
                  cpu: 250m
                  memory: 1Gi
              securityContext:
                allowPrivilegeEscalation: false
                capabilities:
                  drop:
                  - ALL
                readOnlyRootFilesystem: true
              volumeMounts:
              - mountPath: /tmp
                name: tmp
              - mountPath: /etc/mlflow
                name: config
              - mountPath: /etc/mlflow-users
                name: users
            nodeSelector:
              ml-platform.io/node-group: core
            securityContext:
              fsGroup: 65534
              fsGroupChangePolicy: OnRootMismatch
              runAsGroup: 65534
              runAsNonRoot: true
              runAsUser: 65534
              seccompProfile:
                type: RuntimeDefault
            serviceAccountName: mlflow
            terminationGracePeriodSeconds: 120
            volumes:
            - emptyDir: {}
              name: tmp
            - configMap:
                name: mlflow
              name: config
            - name: users
              secret:
                secretName: mlflow-users
    parent: ml-platform:k8s:Mlflow::mlflow
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Mlflow$kubernetes:core/v1:ConfigMap::ml-platform/mlflow:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:aws:Bucket$aws:s3/bucket:Bucket::mlflow
    - ml-platform:aws:LoadBalancer$aws:lb/loadBalancer:LoadBalancer::front-door
    - ml-platform:k8s:Foundation$kubernetes:core/v1:Namespace::ml-platform
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: v1
      data:
        accounts.json: '{"people": [], "teams": {"team-default": ["team-default"], "pipelines": ["team-default"]}}'
        artifacts: s3://ml-platform-external-stores-mlflow-a218c1d837a667e4a
        auth.ini: '[mlflow]

          default_permission = EDIT

          database_uri = postgresql+psycopg2://mlflow@mlflow-postgres.ml-platform.svc:5432/mlflow

          admin_username = admin

          auth_cache_ttl_seconds = 60

          authorization_function = mlflow.server.auth:authenticate_request_basic_auth

          '
        database: postgresql+psycopg2://mlflow@mlflow-postgres.ml-platform.svc:5432/mlflow
        hosts: localhost,localhost:*,127.0.0.1,127.0.0.1:*,mlflow.ml-platform.svc.cluster.local,mlflow.ml-platform.svc.cluster.local:*,mlflow,mlflow:*,mlflow.ml-platform,mlflow.ml-platform:*,mlflow.ml-platform.svc,mlflow.ml-platform.svc:*,mlp-46d6c9084c844cb0a.elb.us-west-2.amazonaws.com,mlp-46d6c9084c844cb0a.elb.us-west-2.amazonaws.com:*
        migrate.py: sha256:6efebad8a7a4361af9bce4c56413b6a633e7356bbc2b7e8ec407f55b526b0572
        ml_platform_owners.py: sha256:ca508e86a538b948a9f5e433a9e7b836851e0b908f0e31e1deac47b51579c708
        ml_platform_teams.py: sha256:88981f9fdcbb3ec500c255618f8962b90bf11fa17ce2ee09cc60f06a7823142d
        ml_platform_tokens.py: sha256:6d06a531b6e74febd6542191f1d392442eafd475f696b45aa6cfadae5081f66d
        own_folder.py: sha256:d739851eb7de0ad9da7786a8a5cd3221060215d2794607732e0acc7ca3dd5804
      kind: ConfigMap
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: mlflow
        namespace: ml-platform
    parent: ml-platform:k8s:Mlflow::mlflow
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Mlflow$kubernetes:core/v1:Secret::ml-platform/mlflow:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:Foundation$kubernetes:core/v1:Namespace::ml-platform
    - ml-platform:k8s:Mlflow$random:index/randomPassword:RandomPassword::session-key
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: v1
      kind: Secret
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: mlflow
        namespace: ml-platform
      stringData:
        session-key: '[secret]'
    options:
      additionalSecretOutputs:
      - data
      - stringData
    parent: ml-platform:k8s:Mlflow::mlflow
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Mlflow$kubernetes:core/v1:Secret::ml-platform/mlflow-users:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:Foundation$kubernetes:core/v1:Namespace::ml-platform
    - ml-platform:k8s:Mlflow$random:index/randomPassword:RandomPassword::admin
    - ml-platform:k8s:Passwords$random:index/randomPassword:RandomPassword::pipelines
    - ml-platform:k8s:Passwords$random:index/randomPassword:RandomPassword::team-default
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: v1
      kind: Secret
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: mlflow-users
        namespace: ml-platform
      stringData:
        users.json: '[secret]'
    options:
      additionalSecretOutputs:
      - data
      - stringData
    parent: ml-platform:k8s:Mlflow::mlflow
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Mlflow$kubernetes:core/v1:Service::ml-platform/mlflow:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:Foundation$kubernetes:core/v1:Namespace::ml-platform
    - ml-platform:k8s:Mlflow$kubernetes:apps/v1:Deployment::ml-platform/mlflow
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: v1
      kind: Service
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: mlflow
        namespace: ml-platform
      spec:
        ports:
        - name: main
          port: 5000
          targetPort: 5000
        selector:
          app.kubernetes.io/name: mlflow
        type: ClusterIP
    parent: ml-platform:k8s:Mlflow::mlflow
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Mlflow$kubernetes:core/v1:ServiceAccount::ml-platform/mlflow:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:Foundation$kubernetes:core/v1:Namespace::ml-platform
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: v1
      kind: ServiceAccount
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: mlflow
        namespace: ml-platform
    parent: ml-platform:k8s:Mlflow::mlflow
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Mlflow$kubernetes:traefik.io/v1alpha1:IngressRoute::ml-platform/mlflow:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:Foundation$kubernetes:core/v1:Namespace::ml-platform
    - ml-platform:k8s:Mlflow$kubernetes:core/v1:Service::ml-platform/mlflow
    - ml-platform:k8s:Mlflow$kubernetes:traefik.io/v1alpha1:Middleware::ml-platform/mlflow-add-slash
    - ml-platform:k8s:Mlflow$kubernetes:traefik.io/v1alpha1:Middleware::ml-platform/mlflow-strip
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: traefik.io/v1alpha1
      kind: IngressRoute
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: mlflow
        namespace: ml-platform
      spec:
        entryPoints:
        - web
        routes:
        - kind: Rule
          match: (Path(`/mlflow`) || PathPrefix(`/mlflow/`))
          middlewares:
          - name: mlflow-add-slash
          - name: mlflow-strip
          services:
          - name: mlflow
            port: 5000
    parent: ml-platform:k8s:Mlflow::mlflow
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Mlflow$kubernetes:traefik.io/v1alpha1:Middleware::ml-platform/mlflow-add-slash:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:Foundation$kubernetes:core/v1:Namespace::ml-platform
    - ml-platform:k8s:Ingress$kubernetes:helm.sh/v3:Release::traefik
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: traefik.io/v1alpha1
      kind: Middleware
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: mlflow-add-slash
        namespace: ml-platform
      spec:
        redirectRegex:
          regex: ^https?://[^/]+/mlflow(\?.*)?$
          replacement: /mlflow/
    parent: ml-platform:k8s:Mlflow::mlflow
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Mlflow$kubernetes:traefik.io/v1alpha1:Middleware::ml-platform/mlflow-strip:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:Foundation$kubernetes:core/v1:Namespace::ml-platform
    - ml-platform:k8s:Ingress$kubernetes:helm.sh/v3:Release::traefik
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: traefik.io/v1alpha1
      kind: Middleware
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: mlflow-strip
        namespace: ml-platform
      spec:
        stripPrefix:
          prefixes:
          - /mlflow
    parent: ml-platform:k8s:Mlflow::mlflow
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Mlflow$ml-platform:k8s:Store$kubernetes:apps/v1:Deployment::ml-platform/mlflow-postgres:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:Foundation$kubernetes:core/v1:Namespace::ml-platform
    - ml-platform:k8s:Mlflow$ml-platform:k8s:Store$kubernetes:core/v1:Secret::ml-platform/mlflow-postgres
    - ml-platform:k8s:Mlflow$ml-platform:k8s:Store$kubernetes:networking.k8s.io/v1:NetworkPolicy::ml-platform/mlflow-postgres
    - ml-platform:k8s:Volume$kubernetes:core/v1:PersistentVolumeClaim::ml-platform/mlflow-postgres
    - ml-platform:k8s:Volume$random:index/randomPassword:RandomPassword::mlflow-postgres
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: mlflow-postgres
        namespace: ml-platform
      spec:
        replicas: 1
        selector:
          matchLabels:
            app.kubernetes.io/name: mlflow-postgres
        strategy:
          type: Recreate
        template:
          metadata:
            annotations:
              cluster-autoscaler.kubernetes.io/safe-to-evict: 'false'
              ml-platform.io/checksum: b61819
            labels:
              app.kubernetes.io/name: mlflow-postgres
              app.kubernetes.io/part-of: ml-platform
          spec:
            automountServiceAccountToken: false
            containers:
            - env:
              - name: POSTGRES_USER
                value: mlflow
              - name: POSTGRES_DB
                value: mlflow
              - name: POSTGRES_PASSWORD
                valueFrom:
                  secretKeyRef:
                    key: password
                    name: mlflow-postgres
              - name: PGDATA
                value: /var/lib/postgresql/data/pgdata
              image: docker.io/library/postgres:17.6
              livenessProbe:
                failureThreshold: 6
                periodSeconds: 20
                tcpSocket:
                  port: main
                timeoutSeconds: 5
              name: main
              ports:
              - containerPort: 5432
                name: main
              readinessProbe:
                periodSeconds: 10
                tcpSocket:
                  port: main
                timeoutSeconds: 5
              resources:
                limits:
                  memory: 1Gi
                requests:
                  cpu: 100m
                  memory: 256Mi
              securityContext:
                allowPrivilegeEscalation: false
                capabilities:
                  drop:
                  - ALL
                readOnlyRootFilesystem: true
              startupProbe:
                failureThreshold: 300
                periodSeconds: 2
                tcpSocket:
                  port: main
                timeoutSeconds: 5
              volumeMounts:
              - mountPath: /tmp
                name: tmp
              - mountPath: /var/lib/postgresql/data
                name: data
              - mountPath: /var/run/postgresql
                name: sockets
            enableServiceLinks: false
            nodeSelector:
              ml-platform.io/node-group: core
            securityContext:
              fsGroup: 999
              fsGroupChangePolicy: OnRootMismatch
              runAsGroup: 999
              runAsNonRoot: true
              runAsUser: 999
              seccompProfile:
                type: RuntimeDefault
            volumes:
            - emptyDir: {}
              name: tmp
            - name: data
              persistentVolumeClaim:
                claimName: mlflow-postgres
            - emptyDir: {}
              name: sockets
    parent: ml-platform:k8s:Mlflow$ml-platform:k8s:Store::mlflow-postgres
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Mlflow$ml-platform:k8s:Store$kubernetes:core/v1:Secret::ml-platform/mlflow-postgres:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:Foundation$kubernetes:core/v1:Namespace::ml-platform
    - ml-platform:k8s:Volume$random:index/randomPassword:RandomPassword::mlflow-postgres
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: v1
      kind: Secret
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: mlflow-postgres
        namespace: ml-platform
      stringData:
        password: '[secret]'
    options:
      additionalSecretOutputs:
      - data
      - stringData
    parent: ml-platform:k8s:Mlflow$ml-platform:k8s:Store::mlflow-postgres
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Mlflow$ml-platform:k8s:Store$kubernetes:core/v1:Service::ml-platform/mlflow-postgres:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:Foundation$kubernetes:core/v1:Namespace::ml-platform
    - ml-platform:k8s:Mlflow$ml-platform:k8s:Store$kubernetes:apps/v1:Deployment::ml-platform/mlflow-postgres
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: v1
      kind: Service
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: mlflow-postgres
        namespace: ml-platform
      spec:
        ports:
        - name: main
          port: 5432
          targetPort: 5432
        selector:
          app.kubernetes.io/name: mlflow-postgres
        type: ClusterIP
    parent: ml-platform:k8s:Mlflow$ml-platform:k8s:Store::mlflow-postgres
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Mlflow$ml-platform:k8s:Store$kubernetes:networking.k8s.io/v1:NetworkPolicy::ml-platform/mlflow-postgres:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:Foundation$kubernetes:core/v1:Namespace::ml-platform
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: networking.k8s.io/v1
      kind: NetworkPolicy
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: mlflow-postgres
        namespace: ml-platform
      spec:
        ingress:
        - from:
          - podSelector:
              matchExpressions:
              - key: app.kubernetes.io/name
                operator: In
                values:
                - mlflow
          ports:
          - port: 5432
            protocol: TCP
        podSelector:
          matchLabels:
            app.kubernetes.io/name: mlflow-postgres
        policyTypes:
        - Ingress
    parent: ml-platform:k8s:Mlflow$ml-platform:k8s:Store::mlflow-postgres
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Mlflow$ml-platform:k8s:Store::mlflow-postgres: {}
  ml-platform:k8s:Mlflow$random:index/randomPassword:RandomPassword::admin:
    inputs:
      length: 24
      special: false
    options:
      additionalSecretOutputs:
      - bcryptHash
      - result
    parent: ml-platform:k8s:Mlflow::mlflow
  ml-platform:k8s:Mlflow$random:index/randomPassword:RandomPassword::session-key:
    inputs:
      length: 64
      special: false
    options:
      additionalSecretOutputs:
      - bcryptHash
      - result
    parent: ml-platform:k8s:Mlflow::mlflow
  ml-platform:k8s:Mlflow::mlflow: {}
  ml-platform:k8s:Monitoring$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicy::ml-platform-job-owner:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:Foundation$kubernetes:core/v1:Namespace::ml-platform
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicy
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: ml-platform-job-owner
      spec:
        failurePolicy: Fail
        matchConditions:
        - expression: (request.operation == 'CREATE' || !["system:serviceaccount:kueue-system:", "system:serviceaccount:kube-system:", "system:node:"].exists(prefix, request.userInfo.username.startsWith(prefix))) && (!request.userInfo.username.startsWith('system:'))
          name: applies
        matchConstraints:
          namespaceSelector:
            matchLabels:
              ml-platform.io/queued: 'true'
          resourceRules:
          - apiGroups:
            - ''
            apiVersions:
            - v1
            operations:
            - CREATE
            resources:
            - pods
          - apiGroups:
            - batch
            apiVersions:
            - v1
            operations:
            - CREATE
            resources:
            - jobs
          - apiGroups:
            - batch
            apiVersions:
            - v1
            operations:
            - CREATE
            resources:
            - cronjobs
        validations:
        - expression: variables.owner == '' || variables.login.endsWith(variables.name)
          messageExpression: '''This job\''s usage will count for '' + string(variables.owner) + '', but you are signed in as '' + request.userInfo.username + ''. If the job is yours, write your user name in ml-platform.io/owner.'''
        variables:
        - expression: object.?metadata.?annotations[?"ml-platform.io/owner"].or(object.?spec.?template.?metadata.?annotations[?"ml-platform.io/owner"]).or(object.?spec.?jobTemplate.?metadata.?annotations[?"ml-platform.io/owner"]).or(object.?spec.?jobTemplate.?spec.?template.?metadata.?annotations[?"ml-platform.io/owner"]).orValue('')
          name: owner
        - expression: ('/' + request.userInfo.username.lowerAscii().replace('@', '-'))
          name: login
        - expression: ('/' + string(variables.owner).lowerAscii().replace('@', '-'))
          name: name
    parent: ml-platform:k8s:Monitoring::monitoring
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Monitoring$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-job-owner:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:Foundation$kubernetes:core/v1:Namespace::ml-platform
    - ml-platform:k8s:Monitoring$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicy::ml-platform-job-owner
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicyBinding
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: ml-platform-job-owner
      spec:
        policyName: ml-platform-job-owner
        validationActions:
        - Warn
    parent: ml-platform:k8s:Monitoring::monitoring
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Monitoring$kubernetes:apps/v1:DaemonSet::kube-system/gpu-exporter:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:Foundation$kubernetes:core/v1:Namespace::ml-platform
    - ml-platform:k8s:Monitoring$kubernetes:core/v1:ConfigMap::kube-system/gpu-exporter
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: apps/v1
      kind: DaemonSet
      metadata:
        annotations:
          pulumi.com/skipAwait: 'true'
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: gpu-exporter
        namespace: kube-system
      spec:
        selector:
          matchLabels:
            app.kubernetes.io/name: gpu-exporter
        template:
          metadata:
            labels:
              app.kubernetes.io/name: gpu-exporter
              app.kubernetes.io/part-of: ml-platform
          spec:
            automountServiceAccountToken: false
            containers:
            - env:
              - name: DCGM_EXPORTER_COLLECTORS
                value: /etc/gpu-counters/counters.csv
              - name: DCGM_EXPORTER_INTERVAL
                value: '30000'
              - name: DCGM_EXPORTER_KUBERNETES
                value: 'true'
              - name: DCGM_EXPORTER_LISTEN
                value: :9400
              - name: DISABLE_STARTUP_VALIDATE
                value: 'true'
              image: nvcr.io/nvidia/k8s/dcgm-exporter:4.5.3-4.8.2-distroless
              livenessProbe:
                failureThreshold: 6
                httpGet:
                  path: /health
                  port: main
                periodSeconds: 20
                timeoutSeconds: 5
              name: main
              ports:
              - containerPort: 9400
                name: main
              readinessProbe:
                httpGet:
                  path: /health
                  port: main
                periodSeconds: 10
                timeoutSeconds: 5
              resources:
                limits:
                  memory: 1Gi
                requests:
                  cpu: 10m
                  memory: 128Mi
              securityContext:
                allowPrivilegeEscalation: false
                capabilities:
                  drop:
                  - ALL
                runAsNonRoot: false
                runAsUser: 0
              startupProbe:
                failureThreshold: 300
                httpGet:
                  path: /health
                  port: main
                periodSeconds: 2
                timeoutSeconds: 5
              volumeMounts:
              - mountPath: /etc/gpu-counters
                name: gpu-counters
              - mountPath: /var/lib/kubelet/pod-resources
                name: pod-resources
                readOnly: true
            nodeSelector:
              nvidia.com/gpu.present: 'true'
            tolerations:
            - operator: Exists
            volumes:
            - configMap:
                name: gpu-exporter
              name: gpu-counters
            - hostPath:
                path: /var/lib/kubelet/pod-resources
              name: pod-resources
    parent: ml-platform:k8s:Monitoring::monitoring
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Monitoring$kubernetes:apps/v1:Deployment::ml-platform/alertmanager:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:Foundation$kubernetes:core/v1:Namespace::ml-platform
    - ml-platform:k8s:Monitoring$kubernetes:core/v1:ConfigMap::ml-platform/alertmanager
    - ml-platform:k8s:Monitoring$kubernetes:core/v1:ServiceAccount::ml-platform/alertmanager
    - ml-platform:k8s:Monitoring$kubernetes:networking.k8s.io/v1:NetworkPolicy::ml-platform/alertmanager
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: alertmanager
        namespace: ml-platform
      spec:
        replicas: 1
        selector:
          matchLabels:
            app.kubernetes.io/name: alertmanager
        template:
          metadata:
            annotations:
              ml-platform.io/checksum: 9938c9
            labels:
              app.kubernetes.io/name: alertmanager
              app.kubernetes.io/part-of: ml-platform
          spec:
            automountServiceAccountToken: false
            containers:
            - args:
              - --config.file=/etc/alertmanager/alertmanager.yaml
              - --storage.path=/alertmanager
              - --web.listen-address=:9093
              - --cluster.listen-address=
              image: quay.io/prometheus/alertmanager:v0.35.0
              livenessProbe:
                failureThreshold: 6
                httpGet:
                  path: /-/ready
                  port: main
                periodSeconds: 20
                timeoutSeconds: 5
              name: main
              ports:
              - containerPort: 9093
                name: main
              readinessProbe:
                httpGet:
                  path: /-/ready
                  port: main
                periodSeconds: 10
                timeoutSeconds: 5
              resources:
                limits:
                  memory: 256Mi
                requests:
                  cpu: 10m
                  memory: 48Mi
              securityContext:
                allowPrivilegeEscalation: false
                capabilities:
                  drop:
                  - ALL
                readOnlyRootFilesystem: true
              startupProbe:
                failureThreshold: 300
                httpGet:
                  path: /-/ready
                  port: main
                periodSeconds: 2
                timeoutSeconds: 5
              volumeMounts:
              - mountPath: /tmp
                name: tmp
              - mountPath: /alertmanager
                name: silences
              - mountPath: /etc/alertmanager
                name: config
            enableServiceLinks: false
            nodeSelector:
              ml-platform.io/node-group: core
            securityContext:
              fsGroup: 65534
              fsGroupChangePolicy: OnRootMismatch
              runAsGroup: 65534
              runAsNonRoot: true
              runAsUser: 65534
              seccompProfile:
                type: RuntimeDefault
            serviceAccountName: alertmanager
            volumes:
            - emptyDir: {}
              name: tmp
            - emptyDir: {}
              name: silences
            - configMap:
                name: alertmanager
              name: config
    parent: ml-platform:k8s:Monitoring::monitoring
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Monitoring$kubernetes:apps/v1:Deployment::ml-platform/grafana:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:Foundation$kubernetes:core/v1:Namespace::ml-platform
    - ml-platform:k8s:Monitoring$kubernetes:core/v1:ConfigMap::ml-platform/grafana
    - ml-platform:k8s:Monitoring$kubernetes:core/v1:ConfigMap::ml-platform/grafana-dashboards
    - ml-platform:k8s:Monitoring$kubernetes:core/v1:Secret::ml-platform/grafana
    - ml-platform:k8s:Monitoring$random:index/randomPassword:RandomPassword::admin
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: grafana
        namespace: ml-platform
      spec:
        replicas: 1
        selector:
          matchLabels:
            app.kubernetes.io/name: grafana
        template:
          metadata:
            annotations:
              ml-platform.io/checksum: 085654
            labels:
              app.kubernetes.io/name: grafana
              app.kubernetes.io/part-of: ml-platform
          spec:
            automountServiceAccountToken: false
            containers:
            - env:
              - name: GF_SECURITY_ADMIN_USER
                value: admin
              - name: GF_SECURITY_ADMIN_EMAIL
                value: admin
              - name: GF_USERS_ALLOW_SIGN_UP
                value: 'false'
              - name: GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH
                value: /etc/grafana-dashboards/lab.json
              - name: GF_USERS_AUTO_ASSIGN_ORG_ROLE
                value: Viewer
              - name: GF_SECURITY_CONTENT_SECURITY_POLICY
                value: 'true'
              - name: GF_SNAPSHOTS_ENABLED
                value: 'false'
              - name: GF_PUBLIC_DASHBOARDS_ENABLED
                value: 'false'
              - name: GF_PLUGINS_PREINSTALL_DISABLED
                value: 'true'
              - name: GF_PLUGINS_PLUGIN_ADMIN_ENABLED
                value: 'false'
              - name: GF_UNIFIED_ALERTING_ENABLED
                value: 'false'
              - name: GF_METRICS_ENABLED
                value: 'false'
              - name: GF_ANALYTICS_REPORTING_ENABLED
                value: 'false'
              - name: GF_ANALYTICS_CHECK_FOR_UPDATES
                value: 'false'
              - name: GF_ANALYTICS_CHECK_FOR_PLUGIN_UPDATES
                value: 'false'
              - name: GF_NEWS_NEWS_FEED_ENABLED
                value: 'false'
              - name: GF_SECURITY_DISABLE_GRAVATAR
                value: 'true'
              - name: GF_SECURITY_ADMIN_PASSWORD
                valueFrom:
                  secretKeyRef:
                    key: admin-password
                    name: grafana
              - name: GF_SERVER_ROOT_URL
                value: http://localhost:8080/grafana/
              - name: GF_SECURITY_COOKIE_SECURE
                value: 'false'
              image: docker.io/grafana/grafana:13.3.1
              livenessProbe:
                failureThreshold: 6
                httpGet:
                  path: /api/health
                  port: main
                periodSeconds: 20
                timeoutSeconds: 5
              name: main
              ports:
              - containerPort: 3000
                name: main
              readinessProbe:
                httpGet:
                  path: /api/health
                  port: main
                periodSeconds: 10
                timeoutSeconds: 5
              resources:
                limits:
                  memory: 1Gi
                requests:
                  cpu: 20m
                  memory: 256Mi
              securityContext:
                allowPrivilegeEscalation: false
                capabilities:
                  drop:
                  - ALL
                readOnlyRootFilesystem: true
              startupProbe:
                failureThreshold: 300
                httpGet:
                  path: /api/health
                  port: main
                periodSeconds: 2
                timeoutSeconds: 5
              volumeMounts:
              - mountPath: /tmp
                name: tmp
              - mountPath: /var/lib/grafana
                name: grafana-database
              - mountPath: /etc/grafana/provisioning
                name: config
              - mountPath: /etc/grafana-dashboards
                name: grafana-dashboards
              - mountPath: /etc/grafana-secrets
                name: grafana-secrets
            - command:
              - python
              - /etc/grafana/provisioning/add_accounts.py
              - '3000'
              - /etc/grafana-secrets/accounts.json
              - /tmp/accounts-added
              image: docker.io/library/python:3.13.7-slim
              name: accounts
              readinessProbe:
                exec:
                  command:
                  - test
                  - -e
                  - /tmp/accounts-added
                periodSeconds: 10
                timeoutSeconds: 5
              resources:
                limits:
                  memory: 128Mi
                requests:
                  cpu: 1m
                  memory: 16Mi
              securityContext:
                allowPrivilegeEscalation: false
                capabilities:
                  drop:
                  - ALL
                readOnlyRootFilesystem: true
              volumeMounts:
              - mountPath: /tmp
                name: tmp
              - mountPath: /var/lib/grafana
                name: grafana-database
              - mountPath: /etc/grafana/provisioning
                name: config
              - mountPath: /etc/grafana-dashboards
                name: grafana-dashboards
              - mountPath: /etc/grafana-secrets
                name: grafana-secrets
            enableServiceLinks: false
            nodeSelector:
              ml-platform.io/node-group: core
            securityContext:
              fsGroup: 472
              fsGroupChangePolicy: OnRootMismatch
              runAsGroup: 472
              runAsNonRoot: true
              runAsUser: 472
              seccompProfile:
                type: RuntimeDefault
            volumes:
            - emptyDir: {}
              name: tmp
            - emptyDir: {}
              name: grafana-database
            - configMap:
                items:
                - key: datasources.yaml
                  path: datasources/datasources.yaml
                - key: dashboards.yaml
                  path: dashboards/dashboards.yaml
                - key: add_accounts.py
                  path: add_accounts.py
                name: grafana
              name: config
            - configMap:
                name: grafana-dashboards
              name: grafana-dashboards
            - name: grafana-secrets
              secret:
                secretName: grafana
    parent: ml-platform:k8s:Monitoring::monitoring
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Monitoring$kubernetes:apps/v1:Deployment::ml-platform/kube-state-metrics:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:Foundation$kubernetes:core/v1:Namespace::ml-platform
    - ml-platform:k8s:Monitoring$kubernetes:core/v1:ServiceAccount::ml-platform/kube-state-metrics
    - ml-platform:k8s:Monitoring$kubernetes:networking.k8s.io/v1:NetworkPolicy::ml-platform/kube-state-metrics
    - ml-platform:k8s:Monitoring$kubernetes:rbac.authorization.k8s.io/v1:ClusterRoleBinding::ml-platform-kube-state-metrics
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: kube-state-metrics
        namespace: ml-platform
      spec:
        replicas: 1
        selector:
          matchLabels:
            app.kubernetes.io/name: kube-state-metrics
        template:
          metadata:
            labels:
              app.kubernetes.io/name: kube-state-metrics
              app.kubernetes.io/part-of: ml-platform
          spec:
            automountServiceAccountToken: true
            containers:
            - args:
              - --port=8080
              - --resources=cronjobs,deployments,jobs,nodes,pods
              - --metric-allowlist=kube_cronjob_created,kube_cronjob_status_last_successful_time,kube_deployment_status_replicas_available,kube_job_annotations,kube_job_created,kube_job_failed,kube_job_owner,kube_job_status_suspended,kube_node_labels,kube_node_status_allocatable,kube_node_status_condition,kube_pod_annotations,kube_pod_container_resource_requests,kube_pod_container_status_restarts_total,kube_pod_init_container_resource_requests,kube_pod_labels,kube_pod_owner,kube_pod_status_phase,kube_workload_active
              - --metric-labels-allowlist=nodes=[eks.amazonaws.com/capacityType,ml-platform.io/node-group,node.kubernetes.io/instance-type],pods=[kueue.x-k8s.io/pod-group-name]
              - --metric-annotations-allowlist=jobs=[ml-platform.io/owner],pods=[ml-platform.io/owner]
              - '--custom-resource-state-config={"kind": "CustomResourceStateMetrics", "spec": {"resources": [{"groupVersionKind": {"group": "kueue.x-k8s.io", "version": "v1beta2", "kind": "Workload"}, "metricNamePrefix": "kube_workload", "labelsFromPath": {"namespace": ["metadata", "namespace"], "name": ["metadata", "name"], "owner_kind": ["metadata", "ownerReferences", "0", "kind"], "owner_name": ["metadata", "ownerReferences", "0", "name"]}, "metrics": [{"name": "active", "help": "Whether Kueue may still admit the Workload.", "each": {"type": "Gauge", "gauge": {"path": ["spec", "active"]}}}]}]}}'
              image: registry.k8s.io/kube-state-metrics/kube-state-metrics:v2.20.0
              livenessProbe:
                failureThreshold: 6
                httpGet:
                  path: /healthz
                  port: main
                periodSeconds: 20
                timeoutSeconds: 5
              name: main
              ports:
              - containerPort: 8080
                name: main
              readinessProbe:
                httpGet:
                  path: /healthz
                  port: main
                periodSeconds: 10
                timeoutSeconds: 5
              resources:
                limits:
                  memory: 1Gi
                requests:
                  cpu: 10m
                  memory: 64Mi
              securityContext:
                allowPrivilegeEscalation: false
                capabilities:
                  drop:
                  - ALL
                readOnlyRootFilesystem: true
              startupProbe:
                failureThreshold: 300
                httpGet:
                  path: /healthz
                  port: main
                periodSeconds: 2
                timeoutSeconds: 5
              volumeMounts:
              - mountPath: /tmp
                name: tmp
            enableServiceLinks: false
            nodeSelector:
              ml-platform.io/node-group: core
            securityContext:
              fsGroup: 65534
              fsGroupChangePolicy: OnRootMismatch
              runAsGroup: 65534
              runAsNonRoot: true
              runAsUser: 65534
              seccompProfile:
                type: RuntimeDefault
            serviceAccountName: kube-state-metrics
            volumes:
            - emptyDir: {}
              name: tmp
    parent: ml-platform:k8s:Monitoring::monitoring
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Monitoring$kubernetes:apps/v1:Deployment::ml-platform/prometheus:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:Foundation$kubernetes:core/v1:Namespace::ml-platform
    - ml-platform:k8s:Monitoring$kubernetes:core/v1:ConfigMap::ml-platform/prometheus
    - ml-platform:k8s:Monitoring$kubernetes:core/v1:ServiceAccount::ml-platform/prometheus
    - ml-platform:k8s:Monitoring$kubernetes:networking.k8s.io/v1:NetworkPolicy::ml-platform/prometheus
    - ml-platform:k8s:Monitoring$kubernetes:rbac.authorization.k8s.io/v1:ClusterRoleBinding::ml-platform-prometheus
    - ml-platform:k8s:Volume$kubernetes:core/v1:PersistentVolumeClaim::ml-platform/prometheus
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: prometheus
        namespace: ml-platform
      spec:
        replicas: 1
        selector:
          matchLabels:
            app.kubernetes.io/name: prometheus
        strategy:
          type: Recreate
        template:
          metadata:
            annotations:
              cluster-autoscaler.kubernetes.io/safe-to-evict: 'false'
              ml-platform.io/checksum: ee88f0
            labels:
              app.kubernetes.io/name: prometheus
              app.kubernetes.io/part-of: ml-platform
          spec:
            automountServiceAccountToken: true
            containers:
            - args:
              - --config.file=/etc/prometheus/prometheus.yaml
              - --storage.tsdb.path=/prometheus
              - --storage.tsdb.retention.time=35d
              - --web.listen-address=:9090
              image: quay.io/prometheus/prometheus:v3.13.5
              livenessProbe:
                failureThreshold: 6
                httpGet:
                  path: /-/ready
                  port: main
                periodSeconds: 20
                timeoutSeconds: 5
              name: main
              ports:
              - containerPort: 9090
                name: main
              readinessProbe:
                httpGet:
                  path: /-/ready
                  port: main
                periodSeconds: 10
                timeoutSeconds: 5
              resources:
                limits:
                  memory: 2Gi
                requests:
                  cpu: 50m
                  memory: 256Mi
              securityContext:
                allowPrivilegeEscalation: false
                capabilities:
                  drop:
                  - ALL
                readOnlyRootFilesystem: true
              startupProbe:
                failureThreshold: 300
                httpGet:
                  path: /-/ready
                  port: main
                periodSeconds: 2
                timeoutSeconds: 5
              volumeMounts:
              - mountPath: /tmp
                name: tmp
              - mountPath: /prometheus
                name: data
              - mountPath: /etc/prometheus
                name: config
            enableServiceLinks: false
            nodeSelector:
              ml-platform.io/node-group: core
            securityContext:
              fsGroup: 65534
              fsGroupChangePolicy: OnRootMismatch
              runAsGroup: 65534
              runAsNonRoot: true
              runAsUser: 65534
              seccompProfile:
                type: RuntimeDefault
            serviceAccountName: prometheus
            volumes:
            - emptyDir: {}
              name: tmp
            - name: data
              persistentVolumeClaim:
                claimName: prometheus
            - configMap:
                name: prometheus
              name: config
    parent: ml-platform:k8s:Monitoring::monitoring
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Monitoring$kubernetes:apps/v1:Deployment::ml-platform/usage-history:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:Foundation$kubernetes:core/v1:Namespace::ml-platform
    - ml-platform:k8s:Monitoring$kubernetes:core/v1:ConfigMap::ml-platform/usage-history
    - ml-platform:k8s:Monitoring$kubernetes:networking.k8s.io/v1:NetworkPolicy::ml-platform/usage-history
    - ml-platform:k8s:Volume$kubernetes:core/v1:PersistentVolumeClaim::ml-platform/usage-history
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: usage-history
        namespace: ml-platform
      spec:
        replicas: 1
        selector:
          matchLabels:
            app.kubernetes.io/name: usage-history
        strategy:
          type: Recreate
        template:
          metadata:
            annotations:
              cluster-autoscaler.kubernetes.io/safe-to-evict: 'false'
              ml-platform.io/checksum: 0342ef
            labels:
              app.kubernetes.io/name: usage-history
              app.kubernetes.io/part-of: ml-platform
          spec:
            automountServiceAccountToken: false
            containers:
            - args:
              - --config.file=/etc/prometheus/prometheus.yaml
              - --storage.tsdb.path=/prometheus
              - --web.listen-address=:9090
              - --web.enable-remote-write-receiver
              image: quay.io/prometheus/prometheus:v3.13.5
              livenessProbe:
                failureThreshold: 6
                httpGet:
                  path: /-/ready
                  port: main
                periodSeconds: 20
                timeoutSeconds: 5
              name: main
              ports:
              - containerPort: 9090
                name: main
              readinessProbe:
                httpGet:
                  path: /-/ready
                  port: main
                periodSeconds: 10
                timeoutSeconds: 5
              resources:
                limits:
                  memory: 2Gi
                requests:
                  cpu: 10m
                  memory: 96Mi
              securityContext:
                allowPrivilegeEscalation: false
                capabilities:
                  drop:
                  - ALL
                readOnlyRootFilesystem: true
              startupProbe:
                failureThreshold: 300
                httpGet:
                  path: /-/ready
                  port: main
                periodSeconds: 2
                timeoutSeconds: 5
              volumeMounts:
              - mountPath: /tmp
                name: tmp
              - mountPath: /prometheus
                name: data
              - mountPath: /etc/prometheus
                name: config
            enableServiceLinks: false
            nodeSelector:
              ml-platform.io/node-group: core
            securityContext:
              fsGroup: 65534
              fsGroupChangePolicy: OnRootMismatch
              runAsGroup: 65534
              runAsNonRoot: true
              runAsUser: 65534
              seccompProfile:
                type: RuntimeDefault
            volumes:
            - emptyDir: {}
              name: tmp
            - name: data
              persistentVolumeClaim:
                claimName: usage-history
            - configMap:
                name: usage-history
              name: config
    parent: ml-platform:k8s:Monitoring::monitoring
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Monitoring$kubernetes:core/v1:ConfigMap::kube-system/gpu-exporter:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:Foundation$kubernetes:core/v1:Namespace::ml-platform
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: v1
      data:
        counters.csv: 'DCGM_FI_DEV_GPU_UTIL, gauge, The percentage of time in which the GPU ran a kernel.

          DCGM_FI_DEV_FB_USED, gauge, The GPU''s used memory in MiB.

          DCGM_FI_DEV_GPU_TEMP, gauge, The GPU''s temperature in degrees Celsius.

          '
      kind: ConfigMap
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: gpu-exporter
        namespace: kube-system
    parent: ml-platform:k8s:Monitoring::monitoring
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Monitoring$kubernetes:core/v1:ConfigMap::ml-platform/alertmanager:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:Foundation$kubernetes:core/v1:Namespace::ml-platform
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: v1
      data:
        alertmanager.yaml: "{\n  \"global\": {\n    \"http_config\": {\n      \"proxy_from_environment\": true\n    }\n  },\n  \"route\": {\n    \"receiver\": \"people\",\n    \"group_by\": [\n      \"alertname\"\n    ],\n    \"group_wait\": \"30s\",\n    \"group_interval\": \"5m\",\n    \"repeat_interval\": \"24h\",\n    \"routes\": [\n      {\n        \"receiver\": \"heartbeat\",\n        \"group_wait\": \"0s\",\n        \"group_interval\": \"1m\",\n        \"repeat_interval\": \"90s\",\n        \"matchers\": [\n          \"alertname=Heartbeat\"\n        ]\n      }\n    ]\n  },\n  \"inhibit_rules\": [\n    {\n      \"source_matchers\": [\n        \"alertname=AlertsNotDelivered\"\n      ],\n      \"target_matchers\": [\n        \"alertname=Heartbeat\"\n      ]\n    }\n  ],\n  \"receivers\": [\n    {\n      \"name\": \"people\"\n    },\n    {\n      \"name\": \"heartbeat\"\n    }\n  ]\n}"
      kind: ConfigMap
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: alertmanager
        namespace: ml-platform
    parent: ml-platform:k8s:Monitoring::monitoring
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Monitoring$kubernetes:core/v1:ConfigMap::ml-platform/grafana:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:Foundation$kubernetes:core/v1:Namespace::ml-platform
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: v1
      data:
        add_accounts.py: sha256:d8b3ddddcd626f02133df589cc5597445019a3e2885ee28dc856614a5e2cda78
        dashboards.yaml: "apiVersion: 1\nproviders:\n- name: ml-platform\n  options:\n    path: /etc/grafana-dashboards\n  type: file\n"
        datasources.yaml: "apiVersion: 1\ndatasources:\n- access: proxy\n  isDefault: true\n  jsonData:\n    timeInterval: 30s\n  name: Prometheus\n  type: prometheus\n  uid: prometheus\n  url: http://prometheus.ml-platform.svc:9090\n"
      kind: ConfigMap
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: grafana
        namespace: ml-platform
    parent: ml-platform:k8s:Monitoring::monitoring
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Monitoring$kubernetes:core/v1:ConfigMap::ml-platform/grafana-dashboards:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:Foundation$kubernetes:core/v1:Namespace::ml-platform
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: v1
      data:
        cost.json: sha256:cea021cc0ee07d8998c1df162ae81156dc37090b6a8cfc205d1f3685ed394560
        health.json: sha256:bb76302a468d825ceef23fde56268dd3ac6cb31e74e448d7f59c315f27e9b550
        lab.json: sha256:48113f293147218db826e0c0d941263397c7eab0c7c3f427503ed8dea7003d50
        team.json: sha256:67aeee317601bb8a914680eb3fd6127b6e10ee7156a723fd903c46886218fe97
      kind: ConfigMap
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: grafana-dashboards
        namespace: ml-platform
    parent: ml-platform:k8s:Monitoring::monitoring
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Monitoring$kubernetes:core/v1:ConfigMap::ml-platform/prometheus:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:Foundation$kubernetes:core/v1:Namespace::ml-platform
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: v1
      data:
        prometheus.yaml: "{\n  \"global\": {\n    \"scrape_interval\": \"30s\",\n    \"evaluation_interval\": \"30s\"\n  },\n  \"rule_files\": [\n    \"rules.yaml\"\n  ],\n  \"remote_write\": [\n    {\n      \"url\": \"http://usage-history.ml-platform.svc:9090/api/v1/write\",\n      \"write_relabel_configs\": [\n        {\n          \"source_labels\": [\n            \"__name__\"\n          ],\n          \"regex\": \"usage:.+\",\n          \"action\": \"keep\"\n        }\n      ],\n      \"queue_config\": {\n        \"max_shards\": 1\n      },\n      \"metadata_config\": {\n        \"send\": false\n      }\n    }\n  ],\n  \"alerting\": {\n    \"alertmanagers\": [\n      {\n        \"static_configs\": [\n          {\n            \"targets\": [\n              \"alertmanager.ml-platform.svc:9093\"\n            ]\n          }\n        ]\n      }\n    ]\n  },\n  \"scrape_configs\": [\n    {\n      \"job_name\": \"kube-state-metrics\",\n      \"static_configs\": [\n        {\n          \"targets\":
          [\n            \"kube-state-metrics.ml-platform.svc:8080\"\n          ]\n        }\n      ]\n    },\n    {\n      \"job_name\": \"prometheus\",\n      \"static_configs\": [\n        {\n          \"targets\": [\n            \"prometheus.ml-platform.svc:9090\"\n          ]\n        }\n      ],\n      \"metric_relabel_configs\": [\n        {\n          \"source_labels\": [\n            \"__name__\"\n          ],\n          \"regex\": \"process_resident_memory_bytes|prometheus_remote_storage_samples_failed_total|prometheus_rule_evaluation_failures_total|prometheus_tsdb_head_series\",\n          \"action\": \"keep\"\n        }\n      ]\n    },\n    {\n      \"job_name\": \"alertmanager\",\n      \"static_configs\": [\n        {\n          \"targets\": [\n            \"alertmanager.ml-platform.svc:9093\"\n          ]\n        }\n      ],\n      \"metric_relabel_configs\": [\n        {\n          \"source_labels\": [\n            \"__name__\"\n          ],\n          \"regex\": \"alertmanager_notifications_failed_total|process_resident_memory_bytes\",\n
          \         \"action\": \"keep\"\n        }\n      ]\n    },\n    {\n      \"job_name\": \"kueue\",\n      \"kubernetes_sd_configs\": [\n        {\n          \"role\": \"pod\",\n          \"namespaces\": {\n            \"names\": [\n              \"kueue-system\"\n            ]\n          },\n          \"selectors\": [\n            {\n              \"role\": \"pod\",\n              \"label\": \"app.kubernetes.io/name=kueue\",\n              \"field\": \"status.phase=Running\"\n            }\n          ]\n        }\n      ],\n      \"relabel_configs\": [\n        {\n          \"source_labels\": [\n            \"__meta_kubernetes_pod_container_port_number\"\n          ],\n          \"regex\": \"8443\",\n          \"action\": \"keep\"\n        },\n        {\n          \"source_labels\": [\n            \"__meta_kubernetes_pod_name\"\n          ],\n          \"target_label\": \"instance\"\n        }\n      ],\n      \"scheme\": \"https\",\n      \"authorization\": {\n        \"credentials_file\":
          \"/var/run/secrets/kubernetes.io/serviceaccount/token\"\n      },\n      \"tls_config\": {\n        \"insecure_skip_verify\": true\n      },\n      \"metric_relabel_configs\": [\n        {\n          \"source_labels\": [\n            \"__name__\"\n          ],\n          \"regex\": \"kueue_pending_workloads|kueue_reserving_active_workloads\",\n          \"action\": \"keep\"\n        }\n      ]\n    },\n    {\n      \"job_name\": \"capacity-controller\",\n      \"kubernetes_sd_configs\": [\n        {\n          \"role\": \"pod\",\n          \"namespaces\": {\n            \"names\": [\n              \"kube-system\"\n            ]\n          },\n          \"selectors\": [\n            {\n              \"role\": \"pod\",\n              \"label\": \"app.kubernetes.io/name=capacity-controller\",\n              \"field\": \"status.phase=Running\"\n            }\n          ]\n        }\n      ],\n      \"relabel_configs\": [\n        {\n          \"source_labels\": [\n            \"__meta_kubernetes_pod_container_port_number\"\n
          \         ],\n          \"regex\": \"8080\",\n          \"action\": \"keep\"\n        },\n        {\n          \"source_labels\": [\n            \"__meta_kubernetes_pod_name\"\n          ],\n          \"target_label\": \"instance\"\n        }\n      ]\n    },\n    {\n      \"job_name\": \"gpu-exporter\",\n      \"kubernetes_sd_configs\": [\n        {\n          \"role\": \"pod\",\n          \"namespaces\": {\n            \"names\": [\n              \"kube-system\"\n            ]\n          },\n          \"selectors\": [\n            {\n              \"role\": \"pod\",\n              \"label\": \"app.kubernetes.io/name=gpu-exporter\",\n              \"field\": \"status.phase=Running\"\n            }\n          ]\n        }\n      ],\n      \"relabel_configs\": [\n        {\n          \"source_labels\": [\n            \"__meta_kubernetes_pod_container_port_number\"\n          ],\n          \"regex\": \"9400\",\n          \"action\": \"keep\"\n        },\n        {\n          \"source_labels\":
          [\n            \"__meta_kubernetes_pod_name\"\n          ],\n          \"target_label\": \"instance\"\n        },\n        {\n          \"source_labels\": [\n            \"__meta_kubernetes_pod_node_name\"\n          ],\n          \"target_label\": \"node\"\n        }\n      ]\n    },\n    {\n      \"job_name\": \"kubelet\",\n      \"kubernetes_sd_configs\": [\n        {\n          \"role\": \"node\"\n        }\n      ],\n      \"relabel_configs\": [\n        {\n          \"source_labels\": [\n            \"__meta_kubernetes_node_name\"\n          ],\n          \"target_label\": \"node\"\n        }\n      ],\n      \"tls_config\": {\n        \"ca_file\": \"/var/run/secrets/kubernetes.io/serviceaccount/ca.crt\"\n      },\n      \"scheme\": \"https\",\n      \"authorization\": {\n        \"credentials_file\": \"/var/run/secrets/kubernetes.io/serviceaccount/token\"\n      },\n      \"metric_relabel_configs\": [\n        {\n          \"source_labels\": [\n            \"__name__\"\n
          \         ],\n          \"regex\": \"kubelet_volume_stats_(available|capacity)_bytes\",\n          \"action\": \"keep\"\n        }\n      ]\n    },\n    {\n      \"job_name\": \"cluster-autoscaler\",\n      \"kubernetes_sd_configs\": [\n        {\n          \"role\": \"pod\",\n          \"namespaces\": {\n            \"names\": [\n              \"kube-system\"\n            ]\n          },\n          \"selectors\": [\n            {\n              \"role\": \"pod\",\n              \"label\": \"app.kubernetes.io/name=cluster-autoscaler\",\n              \"field\": \"status.phase=Running\"\n            }\n          ]\n        }\n      ],\n      \"relabel_configs\": [\n        {\n          \"source_labels\": [\n            \"__meta_kubernetes_pod_container_port_number\"\n          ],\n          \"regex\": \"8085\",\n          \"action\": \"keep\"\n        },\n        {\n          \"source_labels\": [\n            \"__meta_kubernetes_pod_name\"\n          ],\n          \"target_label\":
          \"instance\"\n        }\n      ],\n      \"metric_relabel_configs\": [\n        {\n          \"source_labels\": [\n            \"__name__\"\n          ],\n          \"regex\": \"cluster_autoscaler_node_group_backoff_status\",\n          \"action\": \"keep\"\n        }\n      ]\n    }\n  ]\n}"
        rules.yaml: sha256:4028c8cfb1099fb0b58ef9e2f1b462da6f62149b78df0df741564fd01628807d
      kind: ConfigMap
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: prometheus
        namespace: ml-platform
    parent: ml-platform:k8s:Monitoring::monitoring
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Monitoring$kubernetes:core/v1:ConfigMap::ml-platform/usage-history:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:Foundation$kubernetes:core/v1:Namespace::ml-platform
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: v1
      data:
        prometheus.yaml: "{\n  \"storage\": {\n    \"tsdb\": {\n      \"retention\": {\n        \"time\": \"765d\"\n      }\n    }\n  }\n}"
      kind: ConfigMap
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: usage-history
        namespace: ml-platform
    parent: ml-platform:k8s:Monitoring::monitoring
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Monitoring$kubernetes:core/v1:Secret::ml-platform/grafana:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:Foundation$kubernetes:core/v1:Namespace::ml-platform
    - ml-platform:k8s:Monitoring$random:index/randomPassword:RandomPassword::admin
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: v1
      kind: Secret
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: grafana
        namespace: ml-platform
      stringData:
        accounts.json: '[secret]'
        admin-password: '[secret]'
    options:
      additionalSecretOutputs:
      - data
      - stringData
    parent: ml-platform:k8s:Monitoring::monitoring
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Monitoring$kubernetes:core/v1:Service::ml-platform/alertmanager:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:Foundation$kubernetes:core/v1:Namespace::ml-platform
    - ml-platform:k8s:Monitoring$kubernetes:apps/v1:Deployment::ml-platform/alertmanager
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: v1
      kind: Service
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: alertmanager
        namespace: ml-platform
      spec:
        ports:
        - name: main
          port: 9093
          targetPort: 9093
        selector:
          app.kubernetes.io/name: alertmanager
        type: ClusterIP
    parent: ml-platform:k8s:Monitoring::monitoring
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Monitoring$kubernetes:core/v1:Service::ml-platform/grafana:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:Foundation$kubernetes:core/v1:Namespace::ml-platform
    - ml-platform:k8s:Monitoring$kubernetes:apps/v1:Deployment::ml-platform/grafana
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: v1
      kind: Service
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: grafana
        namespace: ml-platform
      spec:
        ports:
        - name: main
          port: 3000
          targetPort: 3000
        selector:
          app.kubernetes.io/name: grafana
        type: ClusterIP
    parent: ml-platform:k8s:Monitoring::monitoring
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Monitoring$kubernetes:core/v1:Service::ml-platform/kube-state-metrics:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:Foundation$kubernetes:core/v1:Namespace::ml-platform
    - ml-platform:k8s:Monitoring$kubernetes:apps/v1:Deployment::ml-platform/kube-state-metrics
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: v1
      kind: Service
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: kube-state-metrics
        namespace: ml-platform
      spec:
        ports:
        - name: main
          port: 8080
          targetPort: 8080
        selector:
          app.kubernetes.io/name: kube-state-metrics
        type: ClusterIP
    parent: ml-platform:k8s:Monitoring::monitoring
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Monitoring$kubernetes:core/v1:Service::ml-platform/prometheus:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:Foundation$kubernetes:core/v1:Namespace::ml-platform
    - ml-platform:k8s:Monitoring$kubernetes:apps/v1:Deployment::ml-platform/prometheus
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: v1
      kind: Service
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: prometheus
        namespace: ml-platform
      spec:
        ports:
        - name: main
          port: 9090
          targetPort: 9090
        selector:
          app.kubernetes.io/name: prometheus
        type: ClusterIP
    parent: ml-platform:k8s:Monitoring::monitoring
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Monitoring$kubernetes:core/v1:Service::ml-platform/usage-history:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:Foundation$kubernetes:core/v1:Namespace::ml-platform
    - ml-platform:k8s:Monitoring$kubernetes:apps/v1:Deployment::ml-platform/usage-history
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: v1
      kind: Service
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: usage-history
        namespace: ml-platform
      spec:
        ports:
        - name: main
          port: 9090
          targetPort: 9090
        selector:
          app.kubernetes.io/name: usage-history
        type: ClusterIP
    parent: ml-platform:k8s:Monitoring::monitoring
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Monitoring$kubernetes:core/v1:ServiceAccount::ml-platform/alertmanager:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:Foundation$kubernetes:core/v1:Namespace::ml-platform
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: v1
      kind: ServiceAccount
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: alertmanager
        namespace: ml-platform
    parent: ml-platform:k8s:Monitoring::monitoring
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Monitoring$kubernetes:core/v1:ServiceAccount::ml-platform/kube-state-metrics:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:Foundation$kubernetes:core/v1:Namespace::ml-platform
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: v1
      kind: ServiceAccount
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: kube-state-metrics
        namespace: ml-platform
    parent: ml-platform:k8s:Monitoring::monitoring
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Monitoring$kubernetes:core/v1:ServiceAccount::ml-platform/prometheus:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:Foundation$kubernetes:core/v1:Namespace::ml-platform
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: v1
      kind: ServiceAccount
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: prometheus
        namespace: ml-platform
    parent: ml-platform:k8s:Monitoring::monitoring
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Monitoring$kubernetes:networking.k8s.io/v1:NetworkPolicy::ml-platform/alertmanager:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:Foundation$kubernetes:core/v1:Namespace::ml-platform
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: networking.k8s.io/v1
      kind: NetworkPolicy
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: alertmanager
        namespace: ml-platform
      spec:
        ingress:
        - from:
          - podSelector:
              matchExpressions:
              - key: app.kubernetes.io/name
                operator: In
                values:
                - prometheus
          ports:
          - port: 9093
            protocol: TCP
        podSelector:
          matchLabels:
            app.kubernetes.io/name: alertmanager
        policyTypes:
        - Ingress
    parent: ml-platform:k8s:Monitoring::monitoring
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Monitoring$kubernetes:networking.k8s.io/v1:NetworkPolicy::ml-platform/kube-state-metrics:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:Foundation$kubernetes:core/v1:Namespace::ml-platform
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: networking.k8s.io/v1
      kind: NetworkPolicy
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: kube-state-metrics
        namespace: ml-platform
      spec:
        ingress:
        - from:
          - podSelector:
              matchExpressions:
              - key: app.kubernetes.io/name
                operator: In
                values:
                - prometheus
          ports:
          - port: 8080
            protocol: TCP
        podSelector:
          matchLabels:
            app.kubernetes.io/name: kube-state-metrics
        policyTypes:
        - Ingress
    parent: ml-platform:k8s:Monitoring::monitoring
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Monitoring$kubernetes:networking.k8s.io/v1:NetworkPolicy::ml-platform/prometheus:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:Foundation$kubernetes:core/v1:Namespace::ml-platform
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: networking.k8s.io/v1
      kind: NetworkPolicy
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: prometheus
        namespace: ml-platform
      spec:
        ingress:
        - from:
          - podSelector:
              matchExpressions:
              - key: app.kubernetes.io/name
                operator: In
                values:
                - grafana
                - prometheus
          ports:
          - port: 9090
            protocol: TCP
        podSelector:
          matchLabels:
            app.kubernetes.io/name: prometheus
        policyTypes:
        - Ingress
    parent: ml-platform:k8s:Monitoring::monitoring
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Monitoring$kubernetes:networking.k8s.io/v1:NetworkPolicy::ml-platform/usage-history:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:Foundation$kubernetes:core/v1:Namespace::ml-platform
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: networking.k8s.io/v1
      kind: NetworkPolicy
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: usage-history
        namespace: ml-platform
      spec:
        ingress:
        - from:
          - podSelector:
              matchExpressions:
              - key: app.kubernetes.io/name
                operator: In
                values:
                - prometheus
          ports:
          - port: 9090
            protocol: TCP
        podSelector:
          matchLabels:
            app.kubernetes.io/name: usage-history
        policyTypes:
        - Ingress
    parent: ml-platform:k8s:Monitoring::monitoring
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Monitoring$kubernetes:rbac.authorization.k8s.io/v1:ClusterRole::ml-platform-kube-state-metrics:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:Foundation$kubernetes:core/v1:Namespace::ml-platform
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRole
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: ml-platform-kube-state-metrics
      rules:
      - apiGroups:
        - ''
        resources:
        - nodes
        - pods
        verbs:
        - list
        - watch
      - apiGroups:
        - apps
        resources:
        - deployments
        verbs:
        - list
        - watch
      - apiGroups:
        - batch
        resources:
        - cronjobs
        - jobs
        verbs:
        - list
        - watch
      - apiGroups:
        - apiextensions.k8s.io
        resources:
        - customresourcedefinitions
        verbs:
        - list
        - watch
      - apiGroups:
        - kueue.x-k8s.io
        resources:
        - workloads
        verbs:
        - list
        - watch
    parent: ml-platform:k8s:Monitoring::monitoring
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Monitoring$kubernetes:rbac.authorization.k8s.io/v1:ClusterRole::ml-platform-prometheus:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:Foundation$kubernetes:core/v1:Namespace::ml-platform
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRole
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: ml-platform-prometheus
      rules:
      - apiGroups:
        - ''
        resources:
        - nodes
        - pods
        verbs:
        - list
        - watch
      - apiGroups:
        - ''
        resources:
        - nodes/metrics
        verbs:
        - get
      - nonResourceURLs:
        - /metrics
        verbs:
        - get
    parent: ml-platform:k8s:Monitoring::monitoring
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Monitoring$kubernetes:rbac.authorization.k8s.io/v1:ClusterRoleBinding::ml-platform-kube-state-metrics:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:Foundation$kubernetes:core/v1:Namespace::ml-platform
    - ml-platform:k8s:Monitoring$kubernetes:rbac.authorization.k8s.io/v1:ClusterRole::ml-platform-kube-state-metrics
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRoleBinding
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: ml-platform-kube-state-metrics
      roleRef:
        apiGroup: rbac.authorization.k8s.io
        kind: ClusterRole
        name: ml-platform-kube-state-metrics
      subjects:
      - kind: ServiceAccount
        name: kube-state-metrics
        namespace: ml-platform
    parent: ml-platform:k8s:Monitoring::monitoring
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Monitoring$kubernetes:rbac.authorization.k8s.io/v1:ClusterRoleBinding::ml-platform-prometheus:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:Foundation$kubernetes:core/v1:Namespace::ml-platform
    - ml-platform:k8s:Monitoring$kubernetes:rbac.authorization.k8s.io/v1:ClusterRole::ml-platform-prometheus
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRoleBinding
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: ml-platform-prometheus
      roleRef:
        apiGroup: rbac.authorization.k8s.io
        kind: ClusterRole
        name: ml-platform-prometheus
      subjects:
      - kind: ServiceAccount
        name: prometheus
        namespace: ml-platform
    parent: ml-platform:k8s:Monitoring::monitoring
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Monitoring$kubernetes:traefik.io/v1alpha1:IngressRoute::ml-platform/grafana:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:Foundation$kubernetes:core/v1:Namespace::ml-platform
    - ml-platform:k8s:Monitoring$kubernetes:core/v1:Service::ml-platform/grafana
    - ml-platform:k8s:Monitoring$kubernetes:traefik.io/v1alpha1:Middleware::ml-platform/grafana-add-slash
    - ml-platform:k8s:Monitoring$kubernetes:traefik.io/v1alpha1:Middleware::ml-platform/grafana-strip
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: traefik.io/v1alpha1
      kind: IngressRoute
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: grafana
        namespace: ml-platform
      spec:
        entryPoints:
        - web
        routes:
        - kind: Rule
          match: (Path(`/grafana`) || PathPrefix(`/grafana/`))
          middlewares:
          - name: grafana-add-slash
          - name: grafana-strip
          services:
          - name: grafana
            port: 3000
    parent: ml-platform:k8s:Monitoring::monitoring
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Monitoring$kubernetes:traefik.io/v1alpha1:Middleware::ml-platform/grafana-add-slash:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:Foundation$kubernetes:core/v1:Namespace::ml-platform
    - ml-platform:k8s:Ingress$kubernetes:helm.sh/v3:Release::traefik
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: traefik.io/v1alpha1
      kind: Middleware
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: grafana-add-slash
        namespace: ml-platform
      spec:
        redirectRegex:
          regex: ^https?://[^/]+/grafana(\?.*)?$
          replacement: /grafana/
    parent: ml-platform:k8s:Monitoring::monitoring
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Monitoring$kubernetes:traefik.io/v1alpha1:Middleware::ml-platform/grafana-strip:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:Foundation$kubernetes:core/v1:Namespace::ml-platform
    - ml-platform:k8s:Ingress$kubernetes:helm.sh/v3:Release::traefik
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: traefik.io/v1alpha1
      kind: Middleware
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: grafana-strip
        namespace: ml-platform
      spec:
        stripPrefix:
          prefixes:
          - /grafana
    parent: ml-platform:k8s:Monitoring::monitoring
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Monitoring$random:index/randomPassword:RandomPassword::admin:
    inputs:
      length: 24
      special: false
    options:
      additionalSecretOutputs:
      - bcryptHash
      - result
    parent: ml-platform:k8s:Monitoring::monitoring
  ml-platform:k8s:Monitoring::monitoring: {}
  ml-platform:k8s:Passwords$random:index/randomPassword:RandomPassword::pipelines:
    inputs:
      length: 24
      special: false
    options:
      additionalSecretOutputs:
      - bcryptHash
      - result
    parent: ml-platform:k8s:Passwords::logins
  ml-platform:k8s:Passwords$random:index/randomPassword:RandomPassword::team-default:
    inputs:
      length: 24
      special: false
    options:
      additionalSecretOutputs:
      - bcryptHash
      - result
    parent: ml-platform:k8s:Passwords::logins
  ml-platform:k8s:Passwords::logins: {}
  ml-platform:k8s:PublishedQueues$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicy::ml-platform-private-shells:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicy
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: ml-platform-private-shells
      spec:
        failurePolicy: Fail
        matchConditions:
        - expression: (request.operation == 'CREATE' || !["system:serviceaccount:kueue-system:", "system:serviceaccount:kube-system:", "system:node:"].exists(prefix, request.userInfo.username.startsWith(prefix))) && ("ml-platform:members" in request.userInfo.groups)
          name: applies
        matchConstraints:
          namespaceSelector:
            matchLabels:
              ml-platform.io/queued: 'true'
          resourceRules:
          - apiGroups:
            - ''
            apiVersions:
            - v1
            operations:
            - CONNECT
            resources:
            - pods/attach
            - pods/exec
        validations:
        - expression: '!request.name.startsWith("ml-shell-")'
          message: A shell opens only with its owner's key. If the shell is yours, run `ml-platform shell`.
    parent: ml-platform:k8s:PublishedQueues::published-queues
    provider: pulumi:providers:kubernetes::cluster
  ? ml-platform:k8s:PublishedQueues$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-private-shells
  : dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:PublishedQueues$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicy::ml-platform-private-shells
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicyBinding
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: ml-platform-private-shells
      spec:
        policyName: ml-platform-private-shells
        validationActions:
        - Deny
    parent: ml-platform:k8s:PublishedQueues::published-queues
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:PublishedQueues$kubernetes:core/v1:ConfigMap::kube-system/ml-platform-teams:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: v1
      data:
        v1: '{"teams":[{"name":"default","namespace":"team-default","members_group":"ml-platform:team:default","max_run_seconds":null,"priorities":["high","normal","low"]}],"people":{}}'
      kind: ConfigMap
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: ml-platform-teams
        namespace: kube-system
    parent: ml-platform:k8s:PublishedQueues::published-queues
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:PublishedQueues$kubernetes:core/v1:ConfigMap::team-default/ml-platform-queue-default-gpu:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:aws:Role$aws:eks/podIdentityAssociation:PodIdentityAssociation::team-default/default
    - ml-platform:aws:Role$aws:eks/podIdentityAssociation:PodIdentityAssociation::team-default/task
    - ml-platform:aws:Role$aws:iam/rolePolicy:RolePolicy::team-default
    - ml-platform:k8s:Clearml$kubernetes:core/v1:Service::ml-platform/clearml-files
    - ml-platform:k8s:TaskSecrets$kubernetes:core/v1:Secret::team-default/mlflow-login
    - ml-platform:k8s:Team$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-fit-default
    - ml-platform:k8s:Team$kubernetes:core/v1:ConfigMap::team-default/team
    - ml-platform:k8s:Team$kubernetes:core/v1:LimitRange::team-default/default-requests
    - ml-platform:k8s:Team$kubernetes:core/v1:Namespace::team-default
    - ml-platform:k8s:Team$kubernetes:core/v1:ServiceAccount::team-default/task
    - ml-platform:k8s:Team$kubernetes:kueue.x-k8s.io/v1beta2:LocalQueue::team-default/default
    - ml-platform:k8s:Team$kubernetes:kueue.x-k8s.io/v1beta2:LocalQueue::team-default/gpu
    - ml-platform:k8s:Team$kubernetes:networking.k8s.io/v1:NetworkPolicy::team-default/keep-other-teams-out
    - ml-platform:k8s:Team$kubernetes:rbac.authorization.k8s.io/v1:RoleBinding::team-default/ml-platform-capacity-controller-jobs
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: v1
      data:
        v1: '{"gpus": 1, "groups": [{"available": {"cpu": 3630, "ephemeral-storage": 217969590272, "memory": 14388559872, "nvidia.com/gpu": 1, "pods": 50}, "ceiling": {"cpu": 7260, "ephemeral-storage": 435939180544, "memory": 28777119744, "nvidia.com/gpu": 2}, "lowest_topology_level": "kubernetes.io/hostname", "most_nodes": 2, "name": "gpu", "zones": ["us-west-2a"]}], "name": "default-gpu", "nodes": 1, "pod": {"apiVersion": "v1", "kind": "Pod", "metadata": {"annotations": {"cluster-autoscaler.kubernetes.io/safe-to-evict": "false"}, "labels": {"kueue.x-k8s.io/queue-name": "gpu"}, "namespace": "team-default"}, "spec": {"automountServiceAccountToken": false, "containers": [{"env": [{"name": "CLEARML_API_HOST", "value": "http://clearml-api.ml-platform.svc:8008"}, {"name": "CLEARML_WEB_HOST", "value": "http://app.clearml.localhost:8080"}, {"name": "CLEARML_FILES_HOST", "value": "http://files.clearml.localhost:8080"}, {"name": "CLEARML_API_ACCESS_KEY", "valueFrom": {"secretKeyRef": {"key": "key",
          "name": "clearml-keys"}}}, {"name": "CLEARML_API_SECRET_KEY", "valueFrom": {"secretKeyRef": {"key": "secret", "name": "clearml-keys"}}}, {"name": "PIP_BREAK_SYSTEM_PACKAGES", "value": "1"}, {"name": "TEAM_BUCKET", "valueFrom": {"configMapKeyRef": {"key": "bucket", "name": "team"}}}, {"name": "MLFLOW_TRACKING_URI", "value": "http://mlflow.ml-platform.svc:5000"}, {"name": "MLFLOW_TRACKING_USERNAME", "valueFrom": {"secretKeyRef": {"key": "MLFLOW_TRACKING_USERNAME", "name": "mlflow-login"}}}, {"name": "MLFLOW_TRACKING_PASSWORD", "valueFrom": {"secretKeyRef": {"key": "MLFLOW_TRACKING_PASSWORD", "name": "mlflow-login"}}}], "image": "docker.io/library/python:3.12.11-bookworm", "name": "task", "resources": {"limits": {"memory": "13722Mi", "nvidia.com/gpu": "1"}, "requests": {"cpu": "3630m", "memory": "13722Mi", "nvidia.com/gpu": "1"}}, "volumeMounts": [{"mountPath": "/dev/shm", "name": "shm"}, {"mountPath": "/scratch", "name": "local-disks"}]}], "enableServiceLinks": false, "hostAliases":
          [{"hostnames": ["files.clearml.localhost"], "ip": "172.20.237.205"}], "nodeSelector": {"ml-platform.io/node-group": "gpu"}, "restartPolicy": "Never", "serviceAccountName": "task", "tolerations": [{"effect": "NoSchedule", "key": "nvidia.com/gpu", "operator": "Exists"}], "volumes": [{"emptyDir": {"medium": "Memory"}, "name": "shm"}, {"emptyDir": {}, "name": "local-disks"}]}}, "sizes": {"1": {"groups": ["gpu"], "placement": {"nodeSelector": {"ml-platform.io/node-group": "gpu"}, "tolerations": [{"effect": "NoSchedule", "key": "nvidia.com/gpu", "operator": "Exists"}]}, "resources": {"limits": {"memory": "13722Mi", "nvidia.com/gpu": "1"}, "requests": {"cpu": "3630m", "memory": "13722Mi", "nvidia.com/gpu": "1"}}}}}'
      kind: ConfigMap
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
          ml-platform.io/published-queue: 'true'
        name: ml-platform-queue-default-gpu
        namespace: team-default
    parent: ml-platform:k8s:PublishedQueues::published-queues
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:PublishedQueues$kubernetes:rbac.authorization.k8s.io/v1:Role::kube-system/ml-platform-teams:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: Role
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: ml-platform-teams
        namespace: kube-system
      rules:
      - apiGroups:
        - ''
        resourceNames:
        - ml-platform-teams
        resources:
        - configmaps
        verbs:
        - get
    parent: ml-platform:k8s:PublishedQueues::published-queues
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:PublishedQueues$kubernetes:rbac.authorization.k8s.io/v1:RoleBinding::kube-system/ml-platform-teams:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:PublishedQueues$kubernetes:rbac.authorization.k8s.io/v1:Role::kube-system/ml-platform-teams
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: RoleBinding
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: ml-platform-teams
        namespace: kube-system
      roleRef:
        apiGroup: rbac.authorization.k8s.io
        kind: Role
        name: ml-platform-teams
      subjects:
      - apiGroup: rbac.authorization.k8s.io
        kind: Group
        name: ml-platform:members
    parent: ml-platform:k8s:PublishedQueues::published-queues
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:PublishedQueues::published-queues: {}
  ml-platform:k8s:Services$kubernetes:core/v1:Namespace::ml-services:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: v1
      kind: Namespace
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
          pod-security.kubernetes.io/enforce: baseline
        name: ml-services
    parent: ml-platform:k8s:Services::services
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Services$kubernetes:core/v1:ServiceAccount::ml-services/task:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:Services$kubernetes:core/v1:Namespace::ml-services
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: v1
      kind: ServiceAccount
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: task
        namespace: ml-services
    parent: ml-platform:k8s:Services::services
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Services$kubernetes:networking.k8s.io/v1:NetworkPolicy::ml-services/keep-other-teams-out:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:Services$kubernetes:core/v1:Namespace::ml-services
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: networking.k8s.io/v1
      kind: NetworkPolicy
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: keep-other-teams-out
        namespace: ml-services
      spec:
        ingress:
        - from:
          - namespaceSelector:
              matchExpressions:
              - key: ml-platform.io/team
                operator: DoesNotExist
              - key: kubernetes.io/metadata.name
                operator: NotIn
                values:
                - ml-services
        podSelector: {}
        policyTypes:
        - Ingress
    parent: ml-platform:k8s:Services::services
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Services::services: {}
  ml-platform:k8s:TaskSecrets$kubernetes:core/v1:Secret::ml-services/mlflow-login:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:Passwords$random:index/randomPassword:RandomPassword::pipelines
    - ml-platform:k8s:Services$kubernetes:core/v1:Namespace::ml-services
    - ml-platform:k8s:Services$kubernetes:core/v1:ServiceAccount::ml-services/task
    - ml-platform:k8s:Services$kubernetes:networking.k8s.io/v1:NetworkPolicy::ml-services/keep-other-teams-out
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: v1
      kind: Secret
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: mlflow-login
        namespace: ml-services
      stringData:
        MLFLOW_TRACKING_PASSWORD: '[secret]'
        MLFLOW_TRACKING_USERNAME: '[secret]'
    options:
      additionalSecretOutputs:
      - data
      - stringData
    parent: ml-platform:k8s:TaskSecrets::pipelines
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:TaskSecrets$kubernetes:core/v1:Secret::team-default/mlflow-login:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:aws:Role$aws:eks/podIdentityAssociation:PodIdentityAssociation::team-default/default
    - ml-platform:aws:Role$aws:eks/podIdentityAssociation:PodIdentityAssociation::team-default/task
    - ml-platform:aws:Role$aws:iam/rolePolicy:RolePolicy::team-default
    - ml-platform:k8s:Passwords$random:index/randomPassword:RandomPassword::team-default
    - ml-platform:k8s:Team$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-fit-default
    - ml-platform:k8s:Team$kubernetes:core/v1:ConfigMap::team-default/team
    - ml-platform:k8s:Team$kubernetes:core/v1:LimitRange::team-default/default-requests
    - ml-platform:k8s:Team$kubernetes:core/v1:Namespace::team-default
    - ml-platform:k8s:Team$kubernetes:core/v1:ServiceAccount::team-default/task
    - ml-platform:k8s:Team$kubernetes:kueue.x-k8s.io/v1beta2:LocalQueue::team-default/default
    - ml-platform:k8s:Team$kubernetes:kueue.x-k8s.io/v1beta2:LocalQueue::team-default/gpu
    - ml-platform:k8s:Team$kubernetes:networking.k8s.io/v1:NetworkPolicy::team-default/keep-other-teams-out
    - ml-platform:k8s:Team$kubernetes:rbac.authorization.k8s.io/v1:RoleBinding::team-default/ml-platform-capacity-controller-jobs
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: v1
      kind: Secret
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: mlflow-login
        namespace: team-default
      stringData:
        MLFLOW_TRACKING_PASSWORD: '[secret]'
        MLFLOW_TRACKING_USERNAME: '[secret]'
    options:
      additionalSecretOutputs:
      - data
      - stringData
    parent: ml-platform:k8s:TaskSecrets::team-default
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:TaskSecrets::pipelines: {}
  ml-platform:k8s:TaskSecrets::team-default: {}
  ml-platform:k8s:Team$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicy::ml-platform-fit-default:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:CapacityController$kubernetes:core/v1:ConfigMap::kube-system/capacity-settings
    - ml-platform:k8s:Kueue$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-queued-job-deletions
    - ml-platform:k8s:Kueue$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-queued-jobs
    - ml-platform:k8s:Kueue$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-queued-pods
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:Cohort::lab
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:ResourceFlavor::gpu-f2c8a4
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:WorkloadPriorityClass::high
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:WorkloadPriorityClass::low
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:WorkloadPriorityClass::normal
    - ml-platform:k8s:Members$kubernetes:rbac.authorization.k8s.io/v1:ClusterRole::ml-platform-member
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicy
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: ml-platform-fit-default
      spec:
        failurePolicy: Fail
        matchConditions:
        - expression: '(request.operation == ''CREATE'' || !["system:serviceaccount:kueue-system:", "system:serviceaccount:kube-system:", "system:node:"].exists(prefix, request.userInfo.username.startsWith(prefix))) && (request.operation == ''CREATE'' ? !(request.userInfo.username == ''system:serviceaccount:kube-system:job-controller'') : !(object.spec == oldObject.spec && object.metadata.?labels[?"kueue.x-k8s.io/queue-name"].orValue("default") == oldObject.metadata.?labels[?"kueue.x-k8s.io/queue-name"].orValue("default")))'
          name: applies
        matchConstraints:
          namespaceSelector:
            matchLabels:
              ml-platform.io/team: default
          resourceRules:
          - apiGroups:
            - ''
            apiVersions:
            - v1
            operations:
            - CREATE
            - UPDATE
            resources:
            - pods
          - apiGroups:
            - batch
            apiVersions:
            - v1
            operations:
            - CREATE
            - UPDATE
            resources:
            - jobs
        validations:
        - expression: variables.queue in ["gpu"]
          messageExpression: '"There is no such queue. Set the label kueue.x-k8s.io/queue-name to one of: default, gpu."'
        - expression: '!(variables.asks["nvidia.com/gpu"] > 0) || variables.queue in ["gpu"]'
          messageExpression: '"This asks for GPUs, and its queue has none. Set the label kueue.x-k8s.io/queue-name to gpu."'
        - expression: variables.asks["nvidia.com/gpu"] > 0 || !(variables.queue in ["gpu"])
          messageExpression: '"This asks for no GPU, so it cannot use a GPU queue. Set a limit of nvidia.com/gpu, or use a CPU queue."'
        - expression: variables.selected.size() > 0
          messageExpression: '''Its nodeSelector or node affinity matches no node of this queue, whose groups are: '' + (variables.groups.size() - 10 > 0 ? ''..., '' : '''') + variables.groups.transformList(i, g, i >= variables.groups.size() - 10, string(g.label)).join('', '') + ''. Correct it or remove it.'''
        - expression: variables.roomy.size() > 0
          messageExpression: '''This is too big, and could never start: '' + (variables.selected.size() - 10 > 0 ? ''...; '' : '''') + variables.selected.transformList(i, g, i >= variables.selected.size() - 10, string(g.offers)).join(''; '') + ''. Ask for less, or for fewer pods.'''
        - expression: variables.traps.size() == 0
          messageExpression: '''Kueue might give this to group '' + string(variables.traps[0].label) + '', where it could never start. '' + ''Add the nodeSelector '' + string(variables.roomy[0].selector)'
        variables:
        - expression: 'object.metadata.?labels[?"kueue.x-k8s.io/queue-name"].orValue("default") == ''default'' ? "gpu" : object.metadata.?labels[?"kueue.x-k8s.io/queue-name"].orValue("default")'
          name: queue
        - expression: '{"label": dyn("gpu"), "selector": dyn("ml-platform.io/node-group: gpu"), "hasTopology": dyn(true), "flavorLabels": dyn({"ml-platform.io/node-group": dyn("gpu")}), "labels": dyn({"ml-platform.io/node-group": dyn("gpu"), "nvidia.com/gpu.present": dyn("true"), "k8s.amazonaws.com/accelerator": dyn("nvidia-a10g"), "kubernetes.io/os": dyn("linux"), "kubernetes.io/arch": dyn("amd64"), "topology.kubernetes.io/region": dyn("us-west-2"), "node.kubernetes.io/instance-type": dyn("g5.xlarge"), "topology.kubernetes.io/zone": dyn("us-west-2a"), "eks.amazonaws.com/capacityType": dyn("ON_DEMAND")}), "pools": dyn([{}]), "room": dyn({"cpu": dyn(3630), "memory": dyn(14388559872), "ephemeral-storage": dyn(217969590272), "pods": dyn(50), "nvidia.com/gpu": dyn(1)}), "nodes": dyn(2), "ceiling": dyn({"cpu": dyn(7260), "memory": dyn(28777119744), "ephemeral-storage": dyn(435939180544), "nvidia.com/gpu": dyn(2)}), "offers": dyn("group gpu gives a job up to 2 x (cpu 3630m, memory 13722Mi, ephemeral-storage
            203Gi, pods 50, nvidia.com/gpu 1)")}'
          name: group0
        - expression: 'variables.queue == "gpu" ? dyn([variables.group0]) : dyn([])'
          name: groups
        - expression: 'variables.queue == "gpu" ? dyn({"ml-platform.io/node-group": dyn(true), "nvidia.com/gpu.present": dyn(true), "k8s.amazonaws.com/accelerator": dyn(true)}) : dyn({})'
          name: knownKeys
        - expression: 'request.kind.kind == ''Job'' ? object.spec.template.spec : object.spec'
          name: spec
        - expression: '[int(object.spec.?parallelism.orValue(1)), int(object.spec.?completions.orValue(int(object.spec.?parallelism.orValue(1))))].min()'
          name: count
        - expression: '["cpu", "ephemeral-storage", "memory", "nvidia.com/gpu"].transformMapEntry(i, r, {r: ([(variables.spec.containers + variables.spec.?initContainers.orValue([]).filter(c, c.?restartPolicy.orValue('''') == ''Always'')).map(c, int(quantity(string(c.?resources.?requests[?r].or(c.?resources.?limits[?r]).orValue(''0''))).asApproximateFloat() * (r == ''cpu'' ? 1000.0 : 1.0) + 0.5)).sum(), int(quantity(string(variables.spec.?resources.?requests[?r].orValue(''0''))).asApproximateFloat() * (r == ''cpu'' ? 1000.0 : 1.0))] + variables.spec.?initContainers.orValue([]).map(c, int(quantity(string(c.?resources.?requests[?r].or(c.?resources.?limits[?r]).orValue(''0''))).asApproximateFloat() * (r == ''cpu'' ? 1000.0 : 1.0) + 0.5))).max()})'
          name: asks
        - expression: variables.spec.?nodeSelector.orValue({})
          name: selector
        - expression: variables.spec.?affinity.?nodeAffinity.?requiredDuringSchedulingIgnoredDuringExecution.?nodeSelectorTerms.orValue([])
          name: terms
        - expression: 'variables.groups.filter(g, variables.selector.all(key, key in g.labels ? g.labels[key] == variables.selector[key] : !(key in variables.knownKeys) || key in g.pools[0]) && (variables.terms.size() == 0 ? g.pools.exists(pool, variables.selector.all(key, !(key in pool) || pool[key] == variables.selector[key])) : variables.terms.exists(term, (term.?matchExpressions.orValue([]).size() > 0 || term.?matchFields.orValue([]).size() > 0) && term.?matchExpressions.orValue([]).all(e, e.key in g.labels ? (e.operator == ''In'' ? (g.labels[e.key] in e.?values.orValue([])) : e.operator == ''NotIn'' ? !(g.labels[e.key] in e.?values.orValue([])) : e.operator != ''DoesNotExist'') : !(e.key in variables.knownKeys) || e.key in g.pools[0] || e.operator in [''NotIn'', ''DoesNotExist'']) && g.pools.exists(pool, variables.selector.all(key, !(key in pool) || pool[key] == variables.selector[key]) && term.?matchExpressions.orValue([]).all(e, !(e.key in pool) || (e.operator == ''In'' ? (pool[e.key]
            in e.?values.orValue([])) : e.operator == ''NotIn'' ? !(pool[e.key] in e.?values.orValue([])) : e.operator != ''DoesNotExist''))))))'
          name: selected
        - expression: variables.selected.filter(g, variables.asks.all(r, variables.asks[r] == 0 || int(g.room[?r].orValue(0)) / variables.asks[r] * int(g.nodes) >= variables.count))
          name: roomy
        - expression: 'variables.groups.filter(g, !g.hasTopology && !variables.roomy.exists(other, other.label == g.label) && variables.selector.all(key, !(key in g.flavorLabels) || g.flavorLabels[key] == variables.selector[key]) && (variables.terms.size() == 0 || variables.terms.exists(term, term.?matchExpressions.orValue([]).all(e, !(e.key in g.flavorLabels) || (e.operator == ''In'' ? (g.flavorLabels[e.key] in e.?values.orValue([])) : e.operator == ''NotIn'' ? !(g.flavorLabels[e.key] in e.?values.orValue([])) : e.operator != ''DoesNotExist'')))) && variables.asks.all(r, variables.asks[r] == 0 || int(g.ceiling[?r].orValue(0)) / variables.asks[r] >= variables.count))'
          name: traps
    parent: ml-platform:k8s:Team::team-default
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Team$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-fit-default:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:CapacityController$kubernetes:core/v1:ConfigMap::kube-system/capacity-settings
    - ml-platform:k8s:Kueue$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-queued-job-deletions
    - ml-platform:k8s:Kueue$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-queued-jobs
    - ml-platform:k8s:Kueue$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-queued-pods
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:Cohort::lab
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:ResourceFlavor::gpu-f2c8a4
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:WorkloadPriorityClass::high
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:WorkloadPriorityClass::low
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:WorkloadPriorityClass::normal
    - ml-platform:k8s:Members$kubernetes:rbac.authorization.k8s.io/v1:ClusterRole::ml-platform-member
    - ml-platform:k8s:Team$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicy::ml-platform-fit-default
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicyBinding
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: ml-platform-fit-default
      spec:
        policyName: ml-platform-fit-default
        validationActions:
        - Deny
    parent: ml-platform:k8s:Team::team-default
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Team$kubernetes:core/v1:ConfigMap::team-default/team:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:aws:Bucket$aws:s3/bucket:Bucket::team-default
    - ml-platform:k8s:CapacityController$kubernetes:core/v1:ConfigMap::kube-system/capacity-settings
    - ml-platform:k8s:Kueue$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-queued-job-deletions
    - ml-platform:k8s:Kueue$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-queued-jobs
    - ml-platform:k8s:Kueue$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-queued-pods
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:Cohort::lab
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:ResourceFlavor::gpu-f2c8a4
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:WorkloadPriorityClass::high
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:WorkloadPriorityClass::low
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:WorkloadPriorityClass::normal
    - ml-platform:k8s:Members$kubernetes:rbac.authorization.k8s.io/v1:ClusterRole::ml-platform-member
    - ml-platform:k8s:Team$kubernetes:core/v1:Namespace::team-default
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: v1
      data:
        bucket: ml-platform-external-stores-t-7c6dd0-06195c582a96c5972
      kind: ConfigMap
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: team
        namespace: team-default
    parent: ml-platform:k8s:Team::team-default
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Team$kubernetes:core/v1:LimitRange::team-default/default-requests:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:CapacityController$kubernetes:core/v1:ConfigMap::kube-system/capacity-settings
    - ml-platform:k8s:Kueue$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-queued-job-deletions
    - ml-platform:k8s:Kueue$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-queued-jobs
    - ml-platform:k8s:Kueue$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-queued-pods
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:Cohort::lab
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:ResourceFlavor::gpu-f2c8a4
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:WorkloadPriorityClass::high
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:WorkloadPriorityClass::low
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:WorkloadPriorityClass::normal
    - ml-platform:k8s:Members$kubernetes:rbac.authorization.k8s.io/v1:ClusterRole::ml-platform-member
    - ml-platform:k8s:Team$kubernetes:core/v1:Namespace::team-default
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: v1
      kind: LimitRange
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: default-requests
        namespace: team-default
      spec:
        limits:
        - defaultRequest:
            cpu: 100m
            memory: 128Mi
          min:
            cpu: 1m
          type: Container
    parent: ml-platform:k8s:Team::team-default
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Team$kubernetes:core/v1:Namespace::team-default:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:CapacityController$kubernetes:core/v1:ConfigMap::kube-system/capacity-settings
    - ml-platform:k8s:Kueue$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-queued-job-deletions
    - ml-platform:k8s:Kueue$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-queued-jobs
    - ml-platform:k8s:Kueue$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-queued-pods
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:Cohort::lab
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:ResourceFlavor::gpu-f2c8a4
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:WorkloadPriorityClass::high
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:WorkloadPriorityClass::low
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:WorkloadPriorityClass::normal
    - ml-platform:k8s:Members$kubernetes:rbac.authorization.k8s.io/v1:ClusterRole::ml-platform-member
    - ml-platform:k8s:Team$kubernetes:kueue.x-k8s.io/v1beta2:ClusterQueue::default
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: v1
      kind: Namespace
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
          ml-platform.io/queued: 'true'
          ml-platform.io/team: default
          pod-security.kubernetes.io/enforce: baseline
        name: team-default
    parent: ml-platform:k8s:Team::team-default
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Team$kubernetes:core/v1:ServiceAccount::team-default/task:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:CapacityController$kubernetes:core/v1:ConfigMap::kube-system/capacity-settings
    - ml-platform:k8s:Kueue$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-queued-job-deletions
    - ml-platform:k8s:Kueue$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-queued-jobs
    - ml-platform:k8s:Kueue$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-queued-pods
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:Cohort::lab
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:ResourceFlavor::gpu-f2c8a4
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:WorkloadPriorityClass::high
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:WorkloadPriorityClass::low
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:WorkloadPriorityClass::normal
    - ml-platform:k8s:Members$kubernetes:rbac.authorization.k8s.io/v1:ClusterRole::ml-platform-member
    - ml-platform:k8s:Team$kubernetes:core/v1:Namespace::team-default
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: v1
      kind: ServiceAccount
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: task
        namespace: team-default
    parent: ml-platform:k8s:Team::team-default
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Team$kubernetes:kueue.x-k8s.io/v1beta2:ClusterQueue::default:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:CapacityController$kubernetes:core/v1:ConfigMap::kube-system/capacity-settings
    - ml-platform:k8s:Kueue$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-queued-job-deletions
    - ml-platform:k8s:Kueue$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-queued-jobs
    - ml-platform:k8s:Kueue$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-queued-pods
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:Cohort::lab
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:ResourceFlavor::gpu-f2c8a4
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:WorkloadPriorityClass::high
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:WorkloadPriorityClass::low
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:WorkloadPriorityClass::normal
    - ml-platform:k8s:Members$kubernetes:rbac.authorization.k8s.io/v1:ClusterRole::ml-platform-member
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: kueue.x-k8s.io/v1beta2
      kind: ClusterQueue
      metadata:
        annotations:
          pulumi.com/waitFor: condition=Active
        name: default
        ownerReferences:
        - apiVersion: kueue.x-k8s.io/v1beta2
          blockOwnerDeletion: true
          kind: Cohort
          name: lab
          uid: 5adeba8f7df2c6e01
      spec:
        cohortName: lab
        fairSharing:
          weight: '1'
        namespaceSelector:
          matchLabels:
            ml-platform.io/team: default
        preemption:
          reclaimWithinCohort: Never
          withinClusterQueue: Never
        resourceGroups:
        - coveredResources:
          - cpu
          - memory
          - ephemeral-storage
          - nvidia.com/gpu
          flavors:
          - name: gpu-f2c8a4
            resources:
            - name: cpu
              nominalQuota: 7260m
            - name: memory
              nominalQuota: 27444Mi
            - name: ephemeral-storage
              nominalQuota: 406Gi
            - name: nvidia.com/gpu
              nominalQuota: '2'
    options:
      retainOnDelete: true
    parent: ml-platform:k8s:Team::team-default
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Team$kubernetes:kueue.x-k8s.io/v1beta2:LocalQueue::team-default/default:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:CapacityController$kubernetes:core/v1:ConfigMap::kube-system/capacity-settings
    - ml-platform:k8s:Kueue$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-queued-job-deletions
    - ml-platform:k8s:Kueue$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-queued-jobs
    - ml-platform:k8s:Kueue$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-queued-pods
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:Cohort::lab
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:ResourceFlavor::gpu-f2c8a4
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:WorkloadPriorityClass::high
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:WorkloadPriorityClass::low
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:WorkloadPriorityClass::normal
    - ml-platform:k8s:Members$kubernetes:rbac.authorization.k8s.io/v1:ClusterRole::ml-platform-member
    - ml-platform:k8s:Team$kubernetes:core/v1:Namespace::team-default
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: kueue.x-k8s.io/v1beta2
      kind: LocalQueue
      metadata:
        name: default
        namespace: team-default
      spec:
        clusterQueue: default
    options:
      deleteBeforeReplace: true
      replaceOnChanges:
      - spec.clusterQueue
    parent: ml-platform:k8s:Team::team-default
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Team$kubernetes:kueue.x-k8s.io/v1beta2:LocalQueue::team-default/gpu:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:CapacityController$kubernetes:core/v1:ConfigMap::kube-system/capacity-settings
    - ml-platform:k8s:Kueue$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-queued-job-deletions
    - ml-platform:k8s:Kueue$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-queued-jobs
    - ml-platform:k8s:Kueue$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-queued-pods
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:Cohort::lab
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:ResourceFlavor::gpu-f2c8a4
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:WorkloadPriorityClass::high
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:WorkloadPriorityClass::low
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:WorkloadPriorityClass::normal
    - ml-platform:k8s:Members$kubernetes:rbac.authorization.k8s.io/v1:ClusterRole::ml-platform-member
    - ml-platform:k8s:Team$kubernetes:core/v1:Namespace::team-default
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: kueue.x-k8s.io/v1beta2
      kind: LocalQueue
      metadata:
        name: gpu
        namespace: team-default
      spec:
        clusterQueue: default
    options:
      deleteBeforeReplace: true
      replaceOnChanges:
      - spec.clusterQueue
    parent: ml-platform:k8s:Team::team-default
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Team$kubernetes:networking.k8s.io/v1:NetworkPolicy::team-default/keep-other-teams-out:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:CapacityController$kubernetes:core/v1:ConfigMap::kube-system/capacity-settings
    - ml-platform:k8s:Kueue$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-queued-job-deletions
    - ml-platform:k8s:Kueue$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-queued-jobs
    - ml-platform:k8s:Kueue$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-queued-pods
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:Cohort::lab
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:ResourceFlavor::gpu-f2c8a4
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:WorkloadPriorityClass::high
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:WorkloadPriorityClass::low
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:WorkloadPriorityClass::normal
    - ml-platform:k8s:Members$kubernetes:rbac.authorization.k8s.io/v1:ClusterRole::ml-platform-member
    - ml-platform:k8s:Team$kubernetes:core/v1:Namespace::team-default
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: networking.k8s.io/v1
      kind: NetworkPolicy
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: keep-other-teams-out
        namespace: team-default
      spec:
        ingress:
        - from:
          - namespaceSelector:
              matchExpressions:
              - key: ml-platform.io/team
                operator: DoesNotExist
              - key: kubernetes.io/metadata.name
                operator: NotIn
                values:
                - ml-services
          - podSelector: {}
        podSelector: {}
        policyTypes:
        - Ingress
    parent: ml-platform:k8s:Team::team-default
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Team$kubernetes:rbac.authorization.k8s.io/v1:RoleBinding::team-default/ml-platform-capacity-controller-jobs:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:CapacityController$kubernetes:core/v1:ConfigMap::kube-system/capacity-settings
    - ml-platform:k8s:Kueue$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-queued-job-deletions
    - ml-platform:k8s:Kueue$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-queued-jobs
    - ml-platform:k8s:Kueue$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-queued-pods
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:Cohort::lab
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:ResourceFlavor::gpu-f2c8a4
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:WorkloadPriorityClass::high
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:WorkloadPriorityClass::low
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:WorkloadPriorityClass::normal
    - ml-platform:k8s:Members$kubernetes:rbac.authorization.k8s.io/v1:ClusterRole::ml-platform-member
    - ml-platform:k8s:Team$kubernetes:core/v1:Namespace::team-default
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: RoleBinding
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: ml-platform-capacity-controller-jobs
        namespace: team-default
      roleRef:
        apiGroup: rbac.authorization.k8s.io
        kind: ClusterRole
        name: ml-platform-capacity-controller-jobs
      subjects:
      - kind: ServiceAccount
        name: capacity-controller
        namespace: kube-system
    parent: ml-platform:k8s:Team::team-default
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Team$kubernetes:rbac.authorization.k8s.io/v1:RoleBinding::team-default/ml-platform-member:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:CapacityController$kubernetes:core/v1:ConfigMap::kube-system/capacity-settings
    - ml-platform:k8s:Kueue$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-queued-job-deletions
    - ml-platform:k8s:Kueue$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-queued-jobs
    - ml-platform:k8s:Kueue$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-queued-pods
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:Cohort::lab
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:ResourceFlavor::gpu-f2c8a4
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:WorkloadPriorityClass::high
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:WorkloadPriorityClass::low
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:WorkloadPriorityClass::normal
    - ml-platform:k8s:Members$kubernetes:rbac.authorization.k8s.io/v1:ClusterRole::ml-platform-member
    - ml-platform:k8s:Team$kubernetes:core/v1:Namespace::team-default
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: RoleBinding
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: ml-platform-member
        namespace: team-default
      roleRef:
        apiGroup: rbac.authorization.k8s.io
        kind: ClusterRole
        name: ml-platform-member
      subjects:
      - apiGroup: rbac.authorization.k8s.io
        kind: Group
        name: ml-platform:team:default
    parent: ml-platform:k8s:Team::team-default
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Team::team-default: {}
  ml-platform:k8s:Volume$kubernetes:core/v1:PersistentVolumeClaim::ml-platform/clearml-files:
    aliases:
    - ml-platform:k8s:Clearml$kubernetes:core/v1:PersistentVolumeClaim::ml-platform/clearml-files
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:Foundation$kubernetes:core/v1:Namespace::ml-platform
    - ml-platform:k8s:Foundation$kubernetes:storage.k8s.io/v1:StorageClass::gp3-retain
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: v1
      kind: PersistentVolumeClaim
      metadata:
        annotations:
          pulumi.com/skipAwait: 'true'
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: clearml-files
        namespace: ml-platform
      spec:
        accessModes:
        - ReadWriteOnce
        resources:
          requests:
            storage: 100Gi
        storageClassName: gp3-retain
    options:
      ignoreChanges:
      - spec.storageClassName
    parent: ml-platform:k8s:Volume::clearml-files
    protect: true
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Volume$kubernetes:core/v1:PersistentVolumeClaim::ml-platform/mlflow-postgres:
    aliases:
    - ml-platform:k8s:Mlflow$ml-platform:k8s:Store$kubernetes:core/v1:PersistentVolumeClaim::ml-platform/mlflow-postgres
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:Foundation$kubernetes:core/v1:Namespace::ml-platform
    - ml-platform:k8s:Foundation$kubernetes:storage.k8s.io/v1:StorageClass::gp3-retain
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: v1
      kind: PersistentVolumeClaim
      metadata:
        annotations:
          pulumi.com/skipAwait: 'true'
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: mlflow-postgres
        namespace: ml-platform
      spec:
        accessModes:
        - ReadWriteOnce
        resources:
          requests:
            storage: 20Gi
        storageClassName: gp3-retain
    options:
      ignoreChanges:
      - spec.storageClassName
    parent: ml-platform:k8s:Volume::mlflow-postgres
    protect: true
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Volume$kubernetes:core/v1:PersistentVolumeClaim::ml-platform/prometheus:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:Foundation$kubernetes:core/v1:Namespace::ml-platform
    - ml-platform:k8s:Foundation$kubernetes:storage.k8s.io/v1:StorageClass::gp3-retain
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: v1
      kind: PersistentVolumeClaim
      metadata:
        annotations:
          pulumi.com/skipAwait: 'true'
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: prometheus
        namespace: ml-platform
      spec:
        accessModes:
        - ReadWriteOnce
        resources:
          requests:
            storage: 10Gi
        storageClassName: gp3-retain
    options:
      ignoreChanges:
      - spec.storageClassName
    parent: ml-platform:k8s:Volume::prometheus
    protect: true
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Volume$kubernetes:core/v1:PersistentVolumeClaim::ml-platform/usage-history:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:Foundation$kubernetes:core/v1:Namespace::ml-platform
    - ml-platform:k8s:Foundation$kubernetes:storage.k8s.io/v1:StorageClass::gp3-retain
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: v1
      kind: PersistentVolumeClaim
      metadata:
        annotations:
          pulumi.com/skipAwait: 'true'
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: usage-history
        namespace: ml-platform
      spec:
        accessModes:
        - ReadWriteOnce
        resources:
          requests:
            storage: 10Gi
        storageClassName: gp3-retain
    options:
      ignoreChanges:
      - spec.storageClassName
    parent: ml-platform:k8s:Volume::usage-history
    protect: true
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Volume$random:index/randomPassword:RandomPassword::mlflow-postgres:
    aliases:
    - ml-platform:k8s:Mlflow$ml-platform:k8s:Store$random:index/randomPassword:RandomPassword::mlflow-postgres
    inputs:
      length: 32
      special: false
    options:
      additionalSecretOutputs:
      - bcryptHash
      - result
    parent: ml-platform:k8s:Volume::mlflow-postgres
    protect: true
  ml-platform:k8s:Volume::clearml-files: {}
  ml-platform:k8s:Volume::mlflow-postgres: {}
  ml-platform:k8s:Volume::prometheus: {}
  ml-platform:k8s:Volume::usage-history: {}
  pulumi:providers:kubernetes::cluster:
    dependencies:
    - ml-platform:aws:Cluster$aws:eks/accessPolicyAssociation:AccessPolicyAssociation::111122223333:role/deployer
    - ml-platform:aws:Cluster$aws:eks/cluster:Cluster::cluster
    inputs:
      clusterIdentifier: https://C0363D4758AB125D8.gr7.us-west-2.eks.amazonaws.com
      enableConfigMapMutable: 'true'
      enableSecretMutable: 'true'
      kubeconfig: '{"apiVersion": "v1", "kind": "Config", "clusters": [{"name": "ml-platform-external-stores", "cluster": {"server": "https://C0363D4758AB125D8.gr7.us-west-2.eks.amazonaws.com", "certificate-authority-data": "c3RhbmQtaW4="}}], "users": [{"name": "ml-platform-external-stores", "user": {"exec": {"apiVersion": "client.authentication.k8s.io/v1beta1", "command": "aws", "args": ["eks", "get-token", "--cluster-name", "ml-platform-external-stores", "--region", "us-west-2", "--output", "json"]}}}], "contexts": [{"name": "ml-platform-external-stores", "context": {"cluster": "ml-platform-external-stores", "user": "ml-platform-external-stores"}}], "current-context": "ml-platform-external-stores"}'
      upsertExistingObjects: 'false'
    parent: ml-platform:index:Platform::platform
  pulumi:pulumi:Stack::ml-platform-external-stores: {}
