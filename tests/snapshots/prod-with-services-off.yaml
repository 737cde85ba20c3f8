outputs:
  addresses: {}
  clusterName: ml-platform-test
  keptData:
    bucket/backups: ml-platform-test-backups-ae2129960a3eac832
    bucket/mlflow: ml-platform-test-mlflow-a218c1d837a667e4a
    database/mlflow: instance-7a104289c6faaceff
    volume/clearml-elasticsearch: persistentvolumeclaim-1d37062bcdf5ba848
    volume/clearml-files: persistentvolumeclaim-3e5b62ae4b0166574
    volume/clearml-mongodb: persistentvolumeclaim-02a0fa2205fa0a389
    volume/clearml-redis: persistentvolumeclaim-7d918c722bcd81694
    volume/prometheus: persistentvolumeclaim-f54c04c6c8dc271a3
    volume/usage-history: persistentvolumeclaim-bcc9b8e5e79e7fb70
  kubeconfigCommand: aws eks update-kubeconfig --name ml-platform-test --region us-west-2
  logins: {}
  teams:
    language:
      bucket: ml-platform-test-team-language-876e9244ed17fe305
      namespace: team-language
      role: arn:aws:iam::111122223333:role/mlp-team-language-501710c
    vision:
      bucket: ml-platform-test-team-vision-18c1574ebc58352a5
      namespace: team-vision
      role: arn:aws:iam::111122223333:role/mlp-team-vision-fc9573e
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
      clusterName: ml-platform-test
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
      clusterName: ml-platform-test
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
      clusterName: ml-platform-test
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
      bucketPrefix: ml-platform-test-backups-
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
      bucketPrefix: ml-platform-test-mlflow-
      forceDestroy: false
    options:
      ignoreChanges:
      - bucketPrefix
    parent: ml-platform:aws:Bucket::mlflow
    protect: true
  ml-platform:aws:Bucket$aws:s3/bucket:Bucket::team-language:
    aliases:
    - ml-platform:aws:Bucket$aws:s3/bucketV2:BucketV2::team-language
    - ml-platform:aws:Bucket$aws:s3/bucketV2:BucketV2::team-language
    inputs:
      bucketPrefix: ml-platform-test-team-language-
      forceDestroy: false
    options:
      ignoreChanges:
      - bucketPrefix
    parent: ml-platform:aws:Bucket::team-language
    protect: true
  ml-platform:aws:Bucket$aws:s3/bucket:Bucket::team-vision:
    aliases:
    - ml-platform:aws:Bucket$aws:s3/bucketV2:BucketV2::team-vision
    - ml-platform:aws:Bucket$aws:s3/bucketV2:BucketV2::team-vision
    inputs:
      bucketPrefix: ml-platform-test-team-vision-
      forceDestroy: false
    options:
      ignoreChanges:
      - bucketPrefix
    parent: ml-platform:aws:Bucket::team-vision
    protect: true
  ml-platform:aws:Bucket$aws:s3/bucketLifecycleConfiguration:BucketLifecycleConfiguration::backups:
    aliases:
    - ml-platform:aws:Bucket$aws:s3/bucketLifecycleConfigurationV2:BucketLifecycleConfigurationV2::backups
    dependencies:
    - ml-platform:aws:Bucket$aws:s3/bucket:Bucket::backups
    inputs:
      bucket: ml-platform-test-backups-ae2129960a3eac832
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
      bucket: ml-platform-test-mlflow-a218c1d837a667e4a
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
  ml-platform:aws:Bucket$aws:s3/bucketLifecycleConfiguration:BucketLifecycleConfiguration::team-language:
    aliases:
    - ml-platform:aws:Bucket$aws:s3/bucketLifecycleConfigurationV2:BucketLifecycleConfigurationV2::team-language
    dependencies:
    - ml-platform:aws:Bucket$aws:s3/bucket:Bucket::team-language
    inputs:
      bucket: ml-platform-test-team-language-876e9244ed17fe305
      rules:
      - abortIncompleteMultipartUpload:
          daysAfterInitiation: 7
        filter:
          prefix: ''
        id: expire-old-versions
        noncurrentVersionExpiration:
          noncurrentDays: 30
        status: Enabled
    parent: ml-platform:aws:Bucket::team-language
  ml-platform:aws:Bucket$aws:s3/bucketLifecycleConfiguration:BucketLifecycleConfiguration::team-vision:
    aliases:
    - ml-platform:aws:Bucket$aws:s3/bucketLifecycleConfigurationV2:BucketLifecycleConfigurationV2::team-vision
    dependencies:
    - ml-platform:aws:Bucket$aws:s3/bucket:Bucket::team-vision
    inputs:
      bucket: ml-platform-test-team-vision-18c1574ebc58352a5
      rules:
      - abortIncompleteMultipartUpload:
          daysAfterInitiation: 7
        filter:
          prefix: ''
        id: expire-old-versions
        noncurrentVersionExpiration:
          noncurrentDays: 30
        status: Enabled
    parent: ml-platform:aws:Bucket::team-vision
  ml-platform:aws:Bucket$aws:s3/bucketPolicy:BucketPolicy::backups:
    dependencies:
    - ml-platform:aws:Bucket$aws:s3/bucket:Bucket::backups
    - ml-platform:aws:Bucket$aws:s3/bucketPublicAccessBlock:BucketPublicAccessBlock::backups
    inputs:
      bucket: ml-platform-test-backups-ae2129960a3eac832
      policy: '{"Version": "2012-10-17", "Statement": [{"Effect": "Deny", "Action": ["s3:*"], "Resource": ["arn:aws:s3:::ml-platform-test-backups-ae2129960a3eac832", "arn:aws:s3:::ml-platform-test-backups-ae2129960a3eac832/*"], "Condition": {"Bool": {"aws:SecureTransport": "false"}}, "Principal": "*"}]}'
    parent: ml-platform:aws:Bucket::backups
  ml-platform:aws:Bucket$aws:s3/bucketPolicy:BucketPolicy::mlflow:
    dependencies:
    - ml-platform:aws:Bucket$aws:s3/bucket:Bucket::mlflow
    - ml-platform:aws:Bucket$aws:s3/bucketPublicAccessBlock:BucketPublicAccessBlock::mlflow
    inputs:
      bucket: ml-platform-test-mlflow-a218c1d837a667e4a
      policy: '{"Version": "2012-10-17", "Statement": [{"Effect": "Deny", "Action": ["s3:*"], "Resource": ["arn:aws:s3:::ml-platform-test-mlflow-a218c1d837a667e4a", "arn:aws:s3:::ml-platform-test-mlflow-a218c1d837a667e4a/*"], "Condition": {"Bool": {"aws:SecureTransport": "false"}}, "Principal": "*"}]}'
    parent: ml-platform:aws:Bucket::mlflow
  ml-platform:aws:Bucket$aws:s3/bucketPolicy:BucketPolicy::team-language:
    dependencies:
    - ml-platform:aws:Bucket$aws:s3/bucket:Bucket::team-language
    - ml-platform:aws:Bucket$aws:s3/bucketPublicAccessBlock:BucketPublicAccessBlock::team-language
    - ml-platform:aws:Role$aws:iam/role:Role::log-keeper
    inputs:
      bucket: ml-platform-test-team-language-876e9244ed17fe305
      policy: '{"Version": "2012-10-17", "Statement": [{"Effect": "Deny", "Action": ["s3:*"], "Resource": ["arn:aws:s3:::ml-platform-test-team-language-876e9244ed17fe305", "arn:aws:s3:::ml-platform-test-team-language-876e9244ed17fe305/*"], "Condition": {"Bool": {"aws:SecureTransport": "false"}}, "Principal": "*"}, {"Effect": "Allow", "Action": ["s3:PutObject"], "Resource": ["arn:aws:s3:::ml-platform-test-team-language-876e9244ed17fe305/job-logs/*"], "Principal": {"AWS": "arn:aws:iam::111122223333:role/mlp-log-keeper-f5380cb"}}, {"Effect": "Allow", "Action": ["s3:ListBucket", "s3:GetObject"], "Resource": ["arn:aws:s3:::ml-platform-test-team-language-876e9244ed17fe305", "arn:aws:s3:::ml-platform-test-team-language-876e9244ed17fe305/job-logs/*"], "Principal": {"AWS": ["arn:aws:iam::111122223333:role/language"]}}]}'
    parent: ml-platform:aws:Bucket::team-language
  ml-platform:aws:Bucket$aws:s3/bucketPolicy:BucketPolicy::team-vision:
    dependencies:
    - ml-platform:aws:Bucket$aws:s3/bucket:Bucket::team-vision
    - ml-platform:aws:Bucket$aws:s3/bucketPublicAccessBlock:BucketPublicAccessBlock::team-vision
    - ml-platform:aws:Role$aws:iam/role:Role::log-keeper
    inputs:
      bucket: ml-platform-test-team-vision-18c1574ebc58352a5
      policy: '{"Version": "2012-10-17", "Statement": [{"Effect": "Deny", "Action": ["s3:*"], "Resource": ["arn:aws:s3:::ml-platform-test-team-vision-18c1574ebc58352a5", "arn:aws:s3:::ml-platform-test-team-vision-18c1574ebc58352a5/*"], "Condition": {"Bool": {"aws:SecureTransport": "false"}}, "Principal": "*"}, {"Effect": "Allow", "Action": ["s3:PutObject"], "Resource": ["arn:aws:s3:::ml-platform-test-team-vision-18c1574ebc58352a5/job-logs/*"], "Principal": {"AWS": "arn:aws:iam::111122223333:role/mlp-log-keeper-f5380cb"}}, {"Effect": "Allow", "Action": ["s3:ListBucket", "s3:GetObject"], "Resource": ["arn:aws:s3:::ml-platform-test-team-vision-18c1574ebc58352a5", "arn:aws:s3:::ml-platform-test-team-vision-18c1574ebc58352a5/job-logs/*"], "Principal": {"AWS": ["arn:aws:iam::111122223333:role/vision"]}}]}'
    parent: ml-platform:aws:Bucket::team-vision
  ml-platform:aws:Bucket$aws:s3/bucketPublicAccessBlock:BucketPublicAccessBlock::backups:
    dependencies:
    - ml-platform:aws:Bucket$aws:s3/bucket:Bucket::backups
    inputs:
      blockPublicAcls: true
      blockPublicPolicy: true
      bucket: ml-platform-test-backups-ae2129960a3eac832
      ignorePublicAcls: true
      restrictPublicBuckets: true
    parent: ml-platform:aws:Bucket::backups
  ml-platform:aws:Bucket$aws:s3/bucketPublicAccessBlock:BucketPublicAccessBlock::mlflow:
    dependencies:
    - ml-platform:aws:Bucket$aws:s3/bucket:Bucket::mlflow
    inputs:
      blockPublicAcls: true
      blockPublicPolicy: true
      bucket: ml-platform-test-mlflow-a218c1d837a667e4a
      ignorePublicAcls: true
      restrictPublicBuckets: true
    parent: ml-platform:aws:Bucket::mlflow
  ml-platform:aws:Bucket$aws:s3/bucketPublicAccessBlock:BucketPublicAccessBlock::team-language:
    dependencies:
    - ml-platform:aws:Bucket$aws:s3/bucket:Bucket::team-language
    inputs:
      blockPublicAcls: true
      blockPublicPolicy: true
      bucket: ml-platform-test-team-language-876e9244ed17fe305
      ignorePublicAcls: true
      restrictPublicBuckets: true
    parent: ml-platform:aws:Bucket::team-language
  ml-platform:aws:Bucket$aws:s3/bucketPublicAccessBlock:BucketPublicAccessBlock::team-vision:
    dependencies:
    - ml-platform:aws:Bucket$aws:s3/bucket:Bucket::team-vision
    inputs:
      blockPublicAcls: true
      blockPublicPolicy: true
      bucket: ml-platform-test-team-vision-18c1574ebc58352a5
      ignorePublicAcls: true
      restrictPublicBuckets: true
    parent: ml-platform:aws:Bucket::team-vision
  ml-platform:aws:Bucket$aws:s3/bucketVersioning:BucketVersioning::backups:
    aliases:
    - ml-platform:aws:Bucket$aws:s3/bucketVersioningV2:BucketVersioningV2::backups
    dependencies:
    - ml-platform:aws:Bucket$aws:s3/bucket:Bucket::backups
    inputs:
      bucket: ml-platform-test-backups-ae2129960a3eac832
      versioningConfiguration:
        status: Enabled
    parent: ml-platform:aws:Bucket::backups
  ml-platform:aws:Bucket$aws:s3/bucketVersioning:BucketVersioning::mlflow:
    aliases:
    - ml-platform:aws:Bucket$aws:s3/bucketVersioningV2:BucketVersioningV2::mlflow
    dependencies:
    - ml-platform:aws:Bucket$aws:s3/bucket:Bucket::mlflow
    inputs:
      bucket: ml-platform-test-mlflow-a218c1d837a667e4a
      versioningConfiguration:
        status: Enabled
    parent: ml-platform:aws:Bucket::mlflow
  ml-platform:aws:Bucket$aws:s3/bucketVersioning:BucketVersioning::team-language:
    aliases:
    - ml-platform:aws:Bucket$aws:s3/bucketVersioningV2:BucketVersioningV2::team-language
    dependencies:
    - ml-platform:aws:Bucket$aws:s3/bucket:Bucket::team-language
    inputs:
      bucket: ml-platform-test-team-language-876e9244ed17fe305
      versioningConfiguration:
        status: Enabled
    parent: ml-platform:aws:Bucket::team-language
  ml-platform:aws:Bucket$aws:s3/bucketVersioning:BucketVersioning::team-vision:
    aliases:
    - ml-platform:aws:Bucket$aws:s3/bucketVersioningV2:BucketVersioningV2::team-vision
    dependencies:
    - ml-platform:aws:Bucket$aws:s3/bucket:Bucket::team-vision
    inputs:
      bucket: ml-platform-test-team-vision-18c1574ebc58352a5
      versioningConfiguration:
        status: Enabled
    parent: ml-platform:aws:Bucket::team-vision
  ml-platform:aws:Bucket::backups: {}
  ml-platform:aws:Bucket::mlflow: {}
  ml-platform:aws:Bucket::team-language: {}
  ml-platform:aws:Bucket::team-vision: {}
  ml-platform:aws:Cluster$aws:cloudwatch/logGroup:LogGroup::audit-log:
    inputs:
      name: /aws/eks/ml-platform-test/cluster
      retentionInDays: 90
      tags:
        ml-platform.io/stack: ml-platform/test
    parent: ml-platform:aws:Cluster::cluster
  ml-platform:aws:Cluster$aws:eks/accessEntry:AccessEntry::111122223333:role/language:
    dependencies:
    - ml-platform:aws:Cluster$aws:eks/cluster:Cluster::cluster
    inputs:
      clusterName: ml-platform-test
      kubernetesGroups:
      - ml-platform:members
      - ml-platform:team:language
      principalArn: arn:aws:iam::111122223333:role/language
    parent: ml-platform:aws:Cluster::cluster
  ml-platform:aws:Cluster$aws:eks/accessEntry:AccessEntry::111122223333:role/ml-platform-deploy-prod:
    dependencies:
    - ml-platform:aws:Cluster$aws:eks/cluster:Cluster::cluster
    inputs:
      clusterName: ml-platform-test
      kubernetesGroups: []
      principalArn: arn:aws:iam::111122223333:role/ml-platform-deploy-prod
    parent: ml-platform:aws:Cluster::cluster
  ml-platform:aws:Cluster$aws:eks/accessEntry:AccessEntry::111122223333:role/ml-platform-preview-prod:
    dependencies:
    - ml-platform:aws:Cluster$aws:eks/cluster:Cluster::cluster
    inputs:
      clusterName: ml-platform-test
      kubernetesGroups: []
      principalArn: arn:aws:iam::111122223333:role/ml-platform-preview-prod
    parent: ml-platform:aws:Cluster::cluster
  ml-platform:aws:Cluster$aws:eks/accessEntry:AccessEntry::111122223333:role/platform-admin:
    dependencies:
    - ml-platform:aws:Cluster$aws:eks/cluster:Cluster::cluster
    inputs:
      clusterName: ml-platform-test
      kubernetesGroups: []
      principalArn: arn:aws:iam::111122223333:role/platform-admin
    parent: ml-platform:aws:Cluster::cluster
  ml-platform:aws:Cluster$aws:eks/accessEntry:AccessEntry::111122223333:role/vision:
    dependencies:
    - ml-platform:aws:Cluster$aws:eks/cluster:Cluster::cluster
    inputs:
      clusterName: ml-platform-test
      kubernetesGroups:
      - ml-platform:members
      - ml-platform:team:vision
      principalArn: arn:aws:iam::111122223333:role/vision
    parent: ml-platform:aws:Cluster::cluster
  ml-platform:aws:Cluster$aws:eks/accessPolicyAssociation:AccessPolicyAssociation::111122223333:role/ml-platform-deploy-prod:
    dependencies:
    - ml-platform:aws:Cluster$aws:eks/accessEntry:AccessEntry::111122223333:role/ml-platform-deploy-prod
    - ml-platform:aws:Cluster$aws:eks/cluster:Cluster::cluster
    inputs:
      accessScope:
        type: cluster
      clusterName: ml-platform-test
      policyArn: arn:aws:eks::aws:cluster-access-policy/AmazonEKSClusterAdminPolicy
      principalArn: arn:aws:iam::111122223333:role/ml-platform-deploy-prod
    parent: ml-platform:aws:Cluster::cluster
  ml-platform:aws:Cluster$aws:eks/accessPolicyAssociation:AccessPolicyAssociation::111122223333:role/ml-platform-preview-prod:
    dependencies:
    - ml-platform:aws:Cluster$aws:eks/accessEntry:AccessEntry::111122223333:role/ml-platform-preview-prod
    - ml-platform:aws:Cluster$aws:eks/cluster:Cluster::cluster
    inputs:
      accessScope:
        type: cluster
      clusterName: ml-platform-test
      policyArn: arn:aws:eks::aws:cluster-access-policy/AmazonEKSAdminViewPolicy
      principalArn: arn:aws:iam::111122223333:role/ml-platform-preview-prod
    parent: ml-platform:aws:Cluster::cluster
  ml-platform:aws:Cluster$aws:eks/accessPolicyAssociation:AccessPolicyAssociation::111122223333:role/platform-admin:
    dependencies:
    - ml-platform:aws:Cluster$aws:eks/accessEntry:AccessEntry::111122223333:role/platform-admin
    - ml-platform:aws:Cluster$aws:eks/cluster:Cluster::cluster
    inputs:
      accessScope:
        type: cluster
      clusterName: ml-platform-test
      policyArn: arn:aws:eks::aws:cluster-access-policy/AmazonEKSClusterAdminPolicy
      principalArn: arn:aws:iam::111122223333:role/platform-admin
    parent: ml-platform:aws:Cluster::cluster
  ml-platform:aws:Cluster$aws:eks/addon:Addon::eks-pod-identity-agent:
    dependencies:
    - ml-platform:aws:Cluster$aws:eks/cluster:Cluster::cluster
    inputs:
      addonName: eks-pod-identity-agent
      clusterName: ml-platform-test
      resolveConflictsOnCreate: OVERWRITE
      resolveConflictsOnUpdate: OVERWRITE
    parent: ml-platform:aws:Cluster::cluster
  ml-platform:aws:Cluster$aws:eks/addon:Addon::kube-proxy:
    dependencies:
    - ml-platform:aws:Cluster$aws:eks/cluster:Cluster::cluster
    inputs:
      addonName: kube-proxy
      clusterName: ml-platform-test
      resolveConflictsOnCreate: OVERWRITE
      resolveConflictsOnUpdate: OVERWRITE
    parent: ml-platform:aws:Cluster::cluster
  ml-platform:aws:Cluster$aws:eks/addon:Addon::vpc-cni:
    dependencies:
    - ml-platform:aws:Cluster$aws:eks/cluster:Cluster::cluster
    inputs:
      addonName: vpc-cni
      clusterName: ml-platform-test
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
      name: ml-platform-test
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
  ml-platform:aws:Database$aws:ec2/securityGroup:SecurityGroup::mlflow:
    dependencies:
    - ml-platform:aws:Network$aws:ec2/vpc:Vpc::network
    inputs:
      description: MLflow database
      vpcId: vpc-e0d1deac7b82cd469
    parent: ml-platform:aws:Database::mlflow
  ml-platform:aws:Database$aws:rds/instance:Instance::mlflow:
    dependencies:
    - ml-platform:aws:Database$aws:ec2/securityGroup:SecurityGroup::mlflow
    - ml-platform:aws:Database$aws:rds/subnetGroup:SubnetGroup::mlflow
    - ml-platform:aws:Database$random:index/randomPassword:RandomPassword::mlflow
    inputs:
      allocatedStorage: 20
      applyImmediately: true
      backupRetentionPeriod: 14
      dbName: mlflow
      dbSubnetGroupName: mlflow-1cccc7b
      deletionProtection: true
      engine: postgres
      engineVersion: '17'
      finalSnapshotIdentifier: mlflow-1cccc7b-final
      identifierPrefix: mlflow-
      instanceClass: db.t4g.small
      multiAz: true
      password: '[secret]'
      skipFinalSnapshot: false
      storageEncrypted: true
      storageType: gp3
      username: mlflow
      vpcSecurityGroupIds:
      - securitygroup-9ea73677c896a3d2b
    options:
      additionalSecretOutputs:
      - password
      - passwordWo
    parent: ml-platform:aws:Database::mlflow
    protect: true
  ml-platform:aws:Database$aws:rds/subnetGroup:SubnetGroup::mlflow:
    dependencies:
    - ml-platform:aws:Network$aws:ec2/subnet:Subnet::network-private-us-west-2a
    - ml-platform:aws:Network$aws:ec2/subnet:Subnet::network-private-us-west-2b
    inputs:
      description: Managed by Pulumi
      subnetIds:
      - subnet-db63b44c6305fc51c
      - subnet-62706376e90680c21
    parent: ml-platform:aws:Database::mlflow
  ml-platform:aws:Database$aws:vpc/securityGroupIngressRule:SecurityGroupIngressRule::mlflow:
    dependencies:
    - ml-platform:aws:Cluster$aws:eks/cluster:Cluster::cluster
    - ml-platform:aws:Database$aws:ec2/securityGroup:SecurityGroup::mlflow
    inputs:
      fromPort: 5432
      ipProtocol: tcp
      referencedSecurityGroupId: sg-c0363d4758ab125d8
      securityGroupId: securitygroup-9ea73677c896a3d2b
      toPort: 5432
    parent: ml-platform:aws:Database::mlflow
  ml-platform:aws:Database$random:index/randomPassword:RandomPassword::mlflow:
    inputs:
      length: 32
      special: false
    options:
      additionalSecretOutputs:
      - bcryptHash
      - result
    parent: ml-platform:aws:Database::mlflow
    protect: true
  ml-platform:aws:Database::mlflow: {}
  ml-platform:aws:Network$aws:ec2/eip:Eip::network-public-us-west-2a:
    dependencies:
    - ml-platform:aws:Network$aws:ec2/internetGateway:InternetGateway::network
    inputs:
      domain: vpc
      tags:
        Name: ml-platform-test network-public-us-west-2a
    parent: ml-platform:aws:Network::network
  ml-platform:aws:Network$aws:ec2/eip:Eip::network-public-us-west-2b:
    dependencies:
    - ml-platform:aws:Network$aws:ec2/internetGateway:InternetGateway::network
    inputs:
      domain: vpc
      tags:
        Name: ml-platform-test network-public-us-west-2b
    parent: ml-platform:aws:Network::network
  ml-platform:aws:Network$aws:ec2/internetGateway:InternetGateway::network:
    dependencies:
    - ml-platform:aws:Network$aws:ec2/vpc:Vpc::network
    inputs:
      tags:
        Name: ml-platform-test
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
        Name: ml-platform-test network-public-us-west-2a
    parent: ml-platform:aws:Network::network
  ml-platform:aws:Network$aws:ec2/natGateway:NatGateway::network-public-us-west-2b:
    dependencies:
    - ml-platform:aws:Network$aws:ec2/eip:Eip::network-public-us-west-2b
    - ml-platform:aws:Network$aws:ec2/route:Route::network-public
    - ml-platform:aws:Network$aws:ec2/routeTableAssociation:RouteTableAssociation::network-public-us-west-2b
    - ml-platform:aws:Network$aws:ec2/subnet:Subnet::network-public-us-west-2b
    inputs:
      allocationId: eipalloc-45e0f5012a53b4059
      subnetId: subnet-44323d664c637ebae
      tags:
        Name: ml-platform-test network-public-us-west-2b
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
    - ml-platform:aws:Network$aws:ec2/natGateway:NatGateway::network-public-us-west-2b
    - ml-platform:aws:Network$aws:ec2/routeTable:RouteTable::network-private-us-west-2b
    inputs:
      destinationCidrBlock: 0.0.0.0/0
      natGatewayId: natgateway-638373f193d261367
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
        Name: ml-platform-test network-private-us-west-2a
      vpcId: vpc-e0d1deac7b82cd469
    parent: ml-platform:aws:Network::network
  ml-platform:aws:Network$aws:ec2/routeTable:RouteTable::network-private-us-west-2b:
    dependencies:
    - ml-platform:aws:Network$aws:ec2/vpc:Vpc::network
    inputs:
      tags:
        Name: ml-platform-test network-private-us-west-2b
      vpcId: vpc-e0d1deac7b82cd469
    parent: ml-platform:aws:Network::network
  ml-platform:aws:Network$aws:ec2/routeTable:RouteTable::network-public:
    dependencies:
    - ml-platform:aws:Network$aws:ec2/vpc:Vpc::network
    inputs:
      tags:
        Name: ml-platform-test network-public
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
        Name: ml-platform-test network-private-us-west-2a
      vpcId: vpc-e0d1deac7b82cd469
    parent: ml-platform:aws:Network::network
  ml-platform:aws:Network$aws:ec2/subnet:Subnet::network-private-us-west-2b:
    dependencies:
    - ml-platform:aws:Network$aws:ec2/vpc:Vpc::network
    inputs:
      availabilityZone: us-west-2b
      cidrBlock: 10.0.32.0/19
      tags:
        Name: ml-platform-test network-private-us-west-2b
      vpcId: vpc-e0d1deac7b82cd469
    parent: ml-platform:aws:Network::network
  ml-platform:aws:Network$aws:ec2/subnet:Subnet::network-public-us-west-2a:
    dependencies:
    - ml-platform:aws:Network$aws:ec2/vpc:Vpc::network
    inputs:
      availabilityZone: us-west-2a
      cidrBlock: 10.0.224.0/22
      tags:
        Name: ml-platform-test network-public-us-west-2a
      vpcId: vpc-e0d1deac7b82cd469
    parent: ml-platform:aws:Network::network
  ml-platform:aws:Network$aws:ec2/subnet:Subnet::network-public-us-west-2b:
    dependencies:
    - ml-platform:aws:Network$aws:ec2/vpc:Vpc::network
    inputs:
      availabilityZone: us-west-2b
      cidrBlock: 10.0.228.0/22
      tags:
        Name: ml-platform-test network-public-us-west-2b
      vpcId: vpc-e0d1deac7b82cd469
    parent: ml-platform:aws:Network::network
  ml-platform:aws:Network$aws:ec2/vpc:Vpc::network:
    inputs:
      cidrBlock: 10.0.0.0/16
      enableDnsHostnames: true
      tags:
        Name: ml-platform-test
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
        Name: ml-platform-test s3
      vpcEndpointType: Gateway
      vpcId: vpc-e0d1deac7b82cd469
    parent: ml-platform:aws:Network::network
  ml-platform:aws:Network::network: {}
  ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::a10g.us-west-2a/autoscaling-options/scaledowngpuutilizationthreshold:
    dependencies:
    - ml-platform:aws:NodeGroup$aws:eks/nodeGroup:NodeGroup::a10g.us-west-2a
    inputs:
      autoscalingGroupName: eks-a10g-a-4d78b0-41700d27036c656cb
      tag:
        key: k8s.io/cluster-autoscaler/node-template/autoscaling-options/scaledowngpuutilizationthreshold
        propagateAtLaunch: false
        value: '0'
    parent: ml-platform:aws:NodeGroup::a10g
  ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::a10g.us-west-2a/label/eks.amazonaws.com/capacityType:
    dependencies:
    - ml-platform:aws:NodeGroup$aws:eks/nodeGroup:NodeGroup::a10g.us-west-2a
    inputs:
      autoscalingGroupName: eks-a10g-a-4d78b0-41700d27036c656cb
      tag:
        key: k8s.io/cluster-autoscaler/node-template/label/eks.amazonaws.com/capacityType
        propagateAtLaunch: false
        value: ON_DEMAND
    parent: ml-platform:aws:NodeGroup::a10g
  ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::a10g.us-west-2a/label/k8s.amazonaws.com/accelerator:
    dependencies:
    - ml-platform:aws:NodeGroup$aws:eks/nodeGroup:NodeGroup::a10g.us-west-2a
    inputs:
      autoscalingGroupName: eks-a10g-a-4d78b0-41700d27036c656cb
      tag:
        key: k8s.io/cluster-autoscaler/node-template/label/k8s.amazonaws.com/accelerator
        propagateAtLaunch: false
        value: nvidia-a10g
    parent: ml-platform:aws:NodeGroup::a10g
  ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::a10g.us-west-2a/label/ml-platform.io/node-group:
    dependencies:
    - ml-platform:aws:NodeGroup$aws:eks/nodeGroup:NodeGroup::a10g.us-west-2a
    inputs:
      autoscalingGroupName: eks-a10g-a-4d78b0-41700d27036c656cb
      tag:
        key: k8s.io/cluster-autoscaler/node-template/label/ml-platform.io/node-group
        propagateAtLaunch: false
        value: a10g
    parent: ml-platform:aws:NodeGroup::a10g
  ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::a10g.us-west-2a/label/nvidia.com/gpu.present:
    dependencies:
    - ml-platform:aws:NodeGroup$aws:eks/nodeGroup:NodeGroup::a10g.us-west-2a
    inputs:
      autoscalingGroupName: eks-a10g-a-4d78b0-41700d27036c656cb
      tag:
        key: k8s.io/cluster-autoscaler/node-template/label/nvidia.com/gpu.present
        propagateAtLaunch: false
        value: 'true'
    parent: ml-platform:aws:NodeGroup::a10g
  ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::a10g.us-west-2a/ml-platform.io/pool:
    dependencies:
    - ml-platform:aws:NodeGroup$aws:eks/nodeGroup:NodeGroup::a10g.us-west-2a
    inputs:
      autoscalingGroupName: eks-a10g-a-4d78b0-41700d27036c656cb
      tag:
        key: ml-platform.io/pool
        propagateAtLaunch: false
        value: a10g.us-west-2a
    parent: ml-platform:aws:NodeGroup::a10g
  ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::a10g.us-west-2a/resources/cpu:
    dependencies:
    - ml-platform:aws:NodeGroup$aws:eks/nodeGroup:NodeGroup::a10g.us-west-2a
    inputs:
      autoscalingGroupName: eks-a10g-a-4d78b0-41700d27036c656cb
      tag:
        key: k8s.io/cluster-autoscaler/node-template/resources/cpu
        propagateAtLaunch: false
        value: 47810m
    parent: ml-platform:aws:NodeGroup::a10g
  ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::a10g.us-west-2a/resources/ephemeral-storage:
    dependencies:
    - ml-platform:aws:NodeGroup$aws:eks/nodeGroup:NodeGroup::a10g.us-west-2a
    inputs:
      autoscalingGroupName: eks-a10g-a-4d78b0-41700d27036c656cb
      tag:
        key: k8s.io/cluster-autoscaler/node-template/resources/ephemeral-storage
        propagateAtLaunch: false
        value: 3113Gi
    parent: ml-platform:aws:NodeGroup::a10g
  ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::a10g.us-west-2a/resources/memory:
    dependencies:
    - ml-platform:aws:NodeGroup$aws:eks/nodeGroup:NodeGroup::a10g.us-west-2a
    inputs:
      autoscalingGroupName: eks-a10g-a-4d78b0-41700d27036c656cb
      tag:
        key: k8s.io/cluster-autoscaler/node-template/resources/memory
        propagateAtLaunch: false
        value: 173400Mi
    parent: ml-platform:aws:NodeGroup::a10g
  ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::a10g.us-west-2a/resources/nvidia.com/gpu:
    dependencies:
    - ml-platform:aws:NodeGroup$aws:eks/nodeGroup:NodeGroup::a10g.us-west-2a
    inputs:
      autoscalingGroupName: eks-a10g-a-4d78b0-41700d27036c656cb
      tag:
        key: k8s.io/cluster-autoscaler/node-template/resources/nvidia.com/gpu
        propagateAtLaunch: false
        value: '4'
    parent: ml-platform:aws:NodeGroup::a10g
  ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::a10g.us-west-2a/resources/pods:
    dependencies:
    - ml-platform:aws:NodeGroup$aws:eks/nodeGroup:NodeGroup::a10g.us-west-2a
    inputs:
      autoscalingGroupName: eks-a10g-a-4d78b0-41700d27036c656cb
      tag:
        key: k8s.io/cluster-autoscaler/node-template/resources/pods
        propagateAtLaunch: false
        value: '250'
    parent: ml-platform:aws:NodeGroup::a10g
  ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::a10g.us-west-2a/taint/nvidia.com/gpu:
    dependencies:
    - ml-platform:aws:NodeGroup$aws:eks/nodeGroup:NodeGroup::a10g.us-west-2a
    inputs:
      autoscalingGroupName: eks-a10g-a-4d78b0-41700d27036c656cb
      tag:
        key: k8s.io/cluster-autoscaler/node-template/taint/nvidia.com/gpu
        propagateAtLaunch: false
        value: true:NoSchedule
    parent: ml-platform:aws:NodeGroup::a10g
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
        value: 7910m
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
        value: 29317Mi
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
        value: 7910m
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
        value: 29317Mi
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
  ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::cpu.us-west-2a.fallback/autoscaling-options/ignoredaemonsetsutilization:
    dependencies:
    - ml-platform:aws:NodeGroup$aws:eks/nodeGroup:NodeGroup::cpu.us-west-2a.fallback
    inputs:
      autoscalingGroupName: eks-cpu-a-190266-35246b454204445d0
      tag:
        key: k8s.io/cluster-autoscaler/node-template/autoscaling-options/ignoredaemonsetsutilization
        propagateAtLaunch: false
        value: 'true'
    parent: ml-platform:aws:NodeGroup::cpu
  ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::cpu.us-west-2a.fallback/autoscaling-options/scaledownutilizationthreshold:
    dependencies:
    - ml-platform:aws:NodeGroup$aws:eks/nodeGroup:NodeGroup::cpu.us-west-2a.fallback
    inputs:
      autoscalingGroupName: eks-cpu-a-190266-35246b454204445d0
      tag:
        key: k8s.io/cluster-autoscaler/node-template/autoscaling-options/scaledownutilizationthreshold
        propagateAtLaunch: false
        value: '0'
    parent: ml-platform:aws:NodeGroup::cpu
  ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::cpu.us-west-2a.fallback/label/eks.amazonaws.com/capacityType:
    dependencies:
    - ml-platform:aws:NodeGroup$aws:eks/nodeGroup:NodeGroup::cpu.us-west-2a.fallback
    inputs:
      autoscalingGroupName: eks-cpu-a-190266-35246b454204445d0
      tag:
        key: k8s.io/cluster-autoscaler/node-template/label/eks.amazonaws.com/capacityType
        propagateAtLaunch: false
        value: ON_DEMAND
    parent: ml-platform:aws:NodeGroup::cpu
  ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::cpu.us-west-2a.fallback/label/ml-platform.io/node-group:
    dependencies:
    - ml-platform:aws:NodeGroup$aws:eks/nodeGroup:NodeGroup::cpu.us-west-2a.fallback
    inputs:
      autoscalingGroupName: eks-cpu-a-190266-35246b454204445d0
      tag:
        key: k8s.io/cluster-autoscaler/node-template/label/ml-platform.io/node-group
        propagateAtLaunch: false
        value: cpu
    parent: ml-platform:aws:NodeGroup::cpu
  ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::cpu.us-west-2a.fallback/ml-platform.io/pool:
    dependencies:
    - ml-platform:aws:NodeGroup$aws:eks/nodeGroup:NodeGroup::cpu.us-west-2a.fallback
    inputs:
      autoscalingGroupName: eks-cpu-a-190266-35246b454204445d0
      tag:
        key: ml-platform.io/pool
        propagateAtLaunch: false
        value: cpu.us-west-2a.fallback
    parent: ml-platform:aws:NodeGroup::cpu
  ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::cpu.us-west-2a.fallback/resources/cpu:
    dependencies:
    - ml-platform:aws:NodeGroup$aws:eks/nodeGroup:NodeGroup::cpu.us-west-2a.fallback
    inputs:
      autoscalingGroupName: eks-cpu-a-190266-35246b454204445d0
      tag:
        key: k8s.io/cluster-autoscaler/node-template/resources/cpu
        propagateAtLaunch: false
        value: 7910m
    parent: ml-platform:aws:NodeGroup::cpu
  ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::cpu.us-west-2a.fallback/resources/ephemeral-storage:
    dependencies:
    - ml-platform:aws:NodeGroup$aws:eks/nodeGroup:NodeGroup::cpu.us-west-2a.fallback
    inputs:
      autoscalingGroupName: eks-cpu-a-190266-35246b454204445d0
      tag:
        key: k8s.io/cluster-autoscaler/node-template/resources/ephemeral-storage
        propagateAtLaunch: false
        value: 175Gi
    parent: ml-platform:aws:NodeGroup::cpu
  ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::cpu.us-west-2a.fallback/resources/memory:
    dependencies:
    - ml-platform:aws:NodeGroup$aws:eks/nodeGroup:NodeGroup::cpu.us-west-2a.fallback
    inputs:
      autoscalingGroupName: eks-cpu-a-190266-35246b454204445d0
      tag:
        key: k8s.io/cluster-autoscaler/node-template/resources/memory
        propagateAtLaunch: false
        value: 59627Mi
    parent: ml-platform:aws:NodeGroup::cpu
  ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::cpu.us-west-2a.fallback/resources/pods:
    dependencies:
    - ml-platform:aws:NodeGroup$aws:eks/nodeGroup:NodeGroup::cpu.us-west-2a.fallback
    inputs:
      autoscalingGroupName: eks-cpu-a-190266-35246b454204445d0
      tag:
        key: k8s.io/cluster-autoscaler/node-template/resources/pods
        propagateAtLaunch: false
        value: '58'
    parent: ml-platform:aws:NodeGroup::cpu
  ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::cpu.us-west-2a/autoscaling-options/ignoredaemonsetsutilization:
    dependencies:
    - ml-platform:aws:NodeGroup$aws:eks/nodeGroup:NodeGroup::cpu.us-west-2a
    inputs:
      autoscalingGroupName: eks-cpu-a-25438d-d757b4aa54f772c01
      tag:
        key: k8s.io/cluster-autoscaler/node-template/autoscaling-options/ignoredaemonsetsutilization
        propagateAtLaunch: false
        value: 'true'
    parent: ml-platform:aws:NodeGroup::cpu
  ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::cpu.us-west-2a/autoscaling-options/scaledownutilizationthreshold:
    dependencies:
    - ml-platform:aws:NodeGroup$aws:eks/nodeGroup:NodeGroup::cpu.us-west-2a
    inputs:
      autoscalingGroupName: eks-cpu-a-25438d-d757b4aa54f772c01
      tag:
        key: k8s.io/cluster-autoscaler/node-template/autoscaling-options/scaledownutilizationthreshold
        propagateAtLaunch: false
        value: '0'
    parent: ml-platform:aws:NodeGroup::cpu
  ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::cpu.us-west-2a/label/eks.amazonaws.com/capacityType:
    dependencies:
    - ml-platform:aws:NodeGroup$aws:eks/nodeGroup:NodeGroup::cpu.us-west-2a
    inputs:
      autoscalingGroupName: eks-cpu-a-25438d-d757b4aa54f772c01
      tag:
        key: k8s.io/cluster-autoscaler/node-template/label/eks.amazonaws.com/capacityType
        propagateAtLaunch: false
        value: SPOT
    parent: ml-platform:aws:NodeGroup::cpu
  ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::cpu.us-west-2a/label/ml-platform.io/node-group:
    dependencies:
    - ml-platform:aws:NodeGroup$aws:eks/nodeGroup:NodeGroup::cpu.us-west-2a
    inputs:
      autoscalingGroupName: eks-cpu-a-25438d-d757b4aa54f772c01
      tag:
        key: k8s.io/cluster-autoscaler/node-template/label/ml-platform.io/node-group
        propagateAtLaunch: false
        value: cpu
    parent: ml-platform:aws:NodeGroup::cpu
  ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::cpu.us-west-2a/ml-platform.io/pool:
    dependencies:
    - ml-platform:aws:NodeGroup$aws:eks/nodeGroup:NodeGroup::cpu.us-west-2a
    inputs:
      autoscalingGroupName: eks-cpu-a-25438d-d757b4aa54f772c01
      tag:
        key: ml-platform.io/pool
        propagateAtLaunch: false
        value: cpu.us-west-2a
    parent: ml-platform:aws:NodeGroup::cpu
  ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::cpu.us-west-2a/resources/cpu:
    dependencies:
    - ml-platform:aws:NodeGroup$aws:eks/nodeGroup:NodeGroup::cpu.us-west-2a
    inputs:
      autoscalingGroupName: eks-cpu-a-25438d-d757b4aa54f772c01
      tag:
        key: k8s.io/cluster-autoscaler/node-template/resources/cpu
        propagateAtLaunch: false
        value: 7910m
    parent: ml-platform:aws:NodeGroup::cpu
  ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::cpu.us-west-2a/resources/ephemeral-storage:
    dependencies:
    - ml-platform:aws:NodeGroup$aws:eks/nodeGroup:NodeGroup::cpu.us-west-2a
    inputs:
      autoscalingGroupName: eks-cpu-a-25438d-d757b4aa54f772c01
      tag:
        key: k8s.io/cluster-autoscaler/node-template/resources/ephemeral-storage
        propagateAtLaunch: false
        value: 175Gi
    parent: ml-platform:aws:NodeGroup::cpu
  ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::cpu.us-west-2a/resources/memory:
    dependencies:
    - ml-platform:aws:NodeGroup$aws:eks/nodeGroup:NodeGroup::cpu.us-west-2a
    inputs:
      autoscalingGroupName: eks-cpu-a-25438d-d757b4aa54f772c01
      tag:
        key: k8s.io/cluster-autoscaler/node-template/resources/memory
        propagateAtLaunch: false
        value: 59627Mi
    parent: ml-platform:aws:NodeGroup::cpu
  ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::cpu.us-west-2a/resources/pods:
    dependencies:
    - ml-platform:aws:NodeGroup$aws:eks/nodeGroup:NodeGroup::cpu.us-west-2a
    inputs:
      autoscalingGroupName: eks-cpu-a-25438d-d757b4aa54f772c01
      tag:
        key: k8s.io/cluster-autoscaler/node-template/resources/pods
        propagateAtLaunch: false
        value: '58'
    parent: ml-platform:aws:NodeGroup::cpu
  ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::cpu.us-west-2b.fallback/autoscaling-options/ignoredaemonsetsutilization:
    dependencies:
    - ml-platform:aws:NodeGroup$aws:eks/nodeGroup:NodeGroup::cpu.us-west-2b.fallback
    inputs:
      autoscalingGroupName: eks-cpu-b-293dd2-ef67b5d3510ebe375
      tag:
        key: k8s.io/cluster-autoscaler/node-template/autoscaling-options/ignoredaemonsetsutilization
        propagateAtLaunch: false
        value: 'true'
    parent: ml-platform:aws:NodeGroup::cpu
  ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::cpu.us-west-2b.fallback/autoscaling-options/scaledownutilizationthreshold:
    dependencies:
    - ml-platform:aws:NodeGroup$aws:eks/nodeGroup:NodeGroup::cpu.us-west-2b.fallback
    inputs:
      autoscalingGroupName: eks-cpu-b-293dd2-ef67b5d3510ebe375
      tag:
        key: k8s.io/cluster-autoscaler/node-template/autoscaling-options/scaledownutilizationthreshold
        propagateAtLaunch: false
        value: '0'
    parent: ml-platform:aws:NodeGroup::cpu
  ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::cpu.us-west-2b.fallback/label/eks.amazonaws.com/capacityType:
    dependencies:
    - ml-platform:aws:NodeGroup$aws:eks/nodeGroup:NodeGroup::cpu.us-west-2b.fallback
    inputs:
      autoscalingGroupName: eks-cpu-b-293dd2-ef67b5d3510ebe375
      tag:
        key: k8s.io/cluster-autoscaler/node-template/label/eks.amazonaws.com/capacityType
        propagateAtLaunch: false
        value: ON_DEMAND
    parent: ml-platform:aws:NodeGroup::cpu
  ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::cpu.us-west-2b.fallback/label/ml-platform.io/node-group:
    dependencies:
    - ml-platform:aws:NodeGroup$aws:eks/nodeGroup:NodeGroup::cpu.us-west-2b.fallback
    inputs:
      autoscalingGroupName: eks-cpu-b-293dd2-ef67b5d3510ebe375
      tag:
        key: k8s.io/cluster-autoscaler/node-template/label/ml-platform.io/node-group
        propagateAtLaunch: false
        value: cpu
    parent: ml-platform:aws:NodeGroup::cpu
  ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::cpu.us-west-2b.fallback/ml-platform.io/pool:
    dependencies:
    - ml-platform:aws:NodeGroup$aws:eks/nodeGroup:NodeGroup::cpu.us-west-2b.fallback
    inputs:
      autoscalingGroupName: eks-cpu-b-293dd2-ef67b5d3510ebe375
      tag:
        key: ml-platform.io/pool
        propagateAtLaunch: false
        value: cpu.us-west-2b.fallback
    parent: ml-platform:aws:NodeGroup::cpu
  ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::cpu.us-west-2b.fallback/resources/cpu:
    dependencies:
    - ml-platform:aws:NodeGroup$aws:eks/nodeGroup:NodeGroup::cpu.us-west-2b.fallback
    inputs:
      autoscalingGroupName: eks-cpu-b-293dd2-ef67b5d3510ebe375
      tag:
        key: k8s.io/cluster-autoscaler/node-template/resources/cpu
        propagateAtLaunch: false
        value: 7910m
    parent: ml-platform:aws:NodeGroup::cpu
  ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::cpu.us-west-2b.fallback/resources/ephemeral-storage:
    dependencies:
    - ml-platform:aws:NodeGroup$aws:eks/nodeGroup:NodeGroup::cpu.us-west-2b.fallback
    inputs:
      autoscalingGroupName: eks-cpu-b-293dd2-ef67b5d3510ebe375
      tag:
        key: k8s.io/cluster-autoscaler/node-template/resources/ephemeral-storage
        propagateAtLaunch: false
        value: 175Gi
    parent: ml-platform:aws:NodeGroup::cpu
  ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::cpu.us-west-2b.fallback/resources/memory:
    dependencies:
    - ml-platform:aws:NodeGroup$aws:eks/nodeGroup:NodeGroup::cpu.us-west-2b.fallback
    inputs:
      autoscalingGroupName: eks-cpu-b-293dd2-ef67b5d3510ebe375
      tag:
        key: k8s.io/cluster-autoscaler/node-template/resources/memory
        propagateAtLaunch: false
        value: 59627Mi
    parent: ml-platform:aws:NodeGroup::cpu
  ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::cpu.us-west-2b.fallback/resources/pods:
    dependencies:
    - ml-platform:aws:NodeGroup$aws:eks/nodeGroup:NodeGroup::cpu.us-west-2b.fallback
    inputs:
      autoscalingGroupName: eks-cpu-b-293dd2-ef67b5d3510ebe375
      tag:
        key: k8s.io/cluster-autoscaler/node-template/resources/pods
        propagateAtLaunch: false
        value: '58'
    parent: ml-platform:aws:NodeGroup::cpu
  ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::cpu.us-west-2b/autoscaling-options/ignoredaemonsetsutilization:
    dependencies:
    - ml-platform:aws:NodeGroup$aws:eks/nodeGroup:NodeGroup::cpu.us-west-2b
    inputs:
      autoscalingGroupName: eks-cpu-b-afbb31-dbcca9fa8289e766b
      tag:
        key: k8s.io/cluster-autoscaler/node-template/autoscaling-options/ignoredaemonsetsutilization
        propagateAtLaunch: false
        value: 'true'
    parent: ml-platform:aws:NodeGroup::cpu
  ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::cpu.us-west-2b/autoscaling-options/scaledownutilizationthreshold:
    dependencies:
    - ml-platform:aws:NodeGroup$aws:eks/nodeGroup:NodeGroup::cpu.us-west-2b
    inputs:
      autoscalingGroupName: eks-cpu-b-afbb31-dbcca9fa8289e766b
      tag:
        key: k8s.io/cluster-autoscaler/node-template/autoscaling-options/scaledownutilizationthreshold
        propagateAtLaunch: false
        value: '0'
    parent: ml-platform:aws:NodeGroup::cpu
  ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::cpu.us-west-2b/label/eks.amazonaws.com/capacityType:
    dependencies:
    - ml-platform:aws:NodeGroup$aws:eks/nodeGroup:NodeGroup::cpu.us-west-2b
    inputs:
      autoscalingGroupName: eks-cpu-b-afbb31-dbcca9fa8289e766b
      tag:
        key: k8s.io/cluster-autoscaler/node-template/label/eks.amazonaws.com/capacityType
        propagateAtLaunch: false
        value: SPOT
    parent: ml-platform:aws:NodeGroup::cpu
  ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::cpu.us-west-2b/label/ml-platform.io/node-group:
    dependencies:
    - ml-platform:aws:NodeGroup$aws:eks/nodeGroup:NodeGroup::cpu.us-west-2b
    inputs:
      autoscalingGroupName: eks-cpu-b-afbb31-dbcca9fa8289e766b
      tag:
        key: k8s.io/cluster-autoscaler/node-template/label/ml-platform.io/node-group
        propagateAtLaunch: false
        value: cpu
    parent: ml-platform:aws:NodeGroup::cpu
  ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::cpu.us-west-2b/ml-platform.io/pool:
    dependencies:
    - ml-platform:aws:NodeGroup$aws:eks/nodeGroup:NodeGroup::cpu.us-west-2b
    inputs:
      autoscalingGroupName: eks-cpu-b-afbb31-dbcca9fa8289e766b
      tag:
        key: ml-platform.io/pool
        propagateAtLaunch: false
        value: cpu.us-west-2b
    parent: ml-platform:aws:NodeGroup::cpu
  ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::cpu.us-west-2b/resources/cpu:
    dependencies:
    - ml-platform:aws:NodeGroup$aws:eks/nodeGroup:NodeGroup::cpu.us-west-2b
    inputs:
      autoscalingGroupName: eks-cpu-b-afbb31-dbcca9fa8289e766b
      tag:
        key: k8s.io/cluster-autoscaler/node-template/resources/cpu
        propagateAtLaunch: false
        value: 7910m
    parent: ml-platform:aws:NodeGroup::cpu
  ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::cpu.us-west-2b/resources/ephemeral-storage:
    dependencies:
    - ml-platform:aws:NodeGroup$aws:eks/nodeGroup:NodeGroup::cpu.us-west-2b
    inputs:
      autoscalingGroupName: eks-cpu-b-afbb31-dbcca9fa8289e766b
      tag:
        key: k8s.io/cluster-autoscaler/node-template/resources/ephemeral-storage
        propagateAtLaunch: false
        value: 175Gi
    parent: ml-platform:aws:NodeGroup::cpu
  ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::cpu.us-west-2b/resources/memory:
    dependencies:
    - ml-platform:aws:NodeGroup$aws:eks/nodeGroup:NodeGroup::cpu.us-west-2b
    inputs:
      autoscalingGroupName: eks-cpu-b-afbb31-dbcca9fa8289e766b
      tag:
        key: k8s.io/cluster-autoscaler/node-template/resources/memory
        propagateAtLaunch: false
        value: 59627Mi
    parent: ml-platform:aws:NodeGroup::cpu
  ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::cpu.us-west-2b/resources/pods:
    dependencies:
    - ml-platform:aws:NodeGroup$aws:eks/nodeGroup:NodeGroup::cpu.us-west-2b
    inputs:
      autoscalingGroupName: eks-cpu-b-afbb31-dbcca9fa8289e766b
      tag:
        key: k8s.io/cluster-autoscaler/node-template/resources/pods
        propagateAtLaunch: false
        value: '58'
    parent: ml-platform:aws:NodeGroup::cpu
  ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::h100.us-west-2b/autoscaling-options/scaledowngpuutilizationthreshold:
    dependencies:
    - ml-platform:aws:NodeGroup$aws:eks/nodeGroup:NodeGroup::h100.us-west-2b
    inputs:
      autoscalingGroupName: eks-h100-b-fadc93-a7b89776750af348a
      tag:
        key: k8s.io/cluster-autoscaler/node-template/autoscaling-options/scaledowngpuutilizationthreshold
        propagateAtLaunch: false
        value: '0'
    parent: ml-platform:aws:NodeGroup::h100
  ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::h100.us-west-2b/label/eks.amazonaws.com/capacityType:
    dependencies:
    - ml-platform:aws:NodeGroup$aws:eks/nodeGroup:NodeGroup::h100.us-west-2b
    inputs:
      autoscalingGroupName: eks-h100-b-fadc93-a7b89776750af348a
      tag:
        key: k8s.io/cluster-autoscaler/node-template/label/eks.amazonaws.com/capacityType
        propagateAtLaunch: false
        value: ON_DEMAND
    parent: ml-platform:aws:NodeGroup::h100
  ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::h100.us-west-2b/label/k8s.amazonaws.com/accelerator:
    dependencies:
    - ml-platform:aws:NodeGroup$aws:eks/nodeGroup:NodeGroup::h100.us-west-2b
    inputs:
      autoscalingGroupName: eks-h100-b-fadc93-a7b89776750af348a
      tag:
        key: k8s.io/cluster-autoscaler/node-template/label/k8s.amazonaws.com/accelerator
        propagateAtLaunch: false
        value: nvidia-h100
    parent: ml-platform:aws:NodeGroup::h100
  ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::h100.us-west-2b/label/ml-platform.io/node-group:
    dependencies:
    - ml-platform:aws:NodeGroup$aws:eks/nodeGroup:NodeGroup::h100.us-west-2b
    inputs:
      autoscalingGroupName: eks-h100-b-fadc93-a7b89776750af348a
      tag:
        key: k8s.io/cluster-autoscaler/node-template/label/ml-platform.io/node-group
        propagateAtLaunch: false
        value: h100
    parent: ml-platform:aws:NodeGroup::h100
  ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::h100.us-west-2b/label/nvidia.com/gpu.present:
    dependencies:
    - ml-platform:aws:NodeGroup$aws:eks/nodeGroup:NodeGroup::h100.us-west-2b
    inputs:
      autoscalingGroupName: eks-h100-b-fadc93-a7b89776750af348a
      tag:
        key: k8s.io/cluster-autoscaler/node-template/label/nvidia.com/gpu.present
        propagateAtLaunch: false
        value: 'true'
    parent: ml-platform:aws:NodeGroup::h100
  ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::h100.us-west-2b/ml-platform.io/pool:
    dependencies:
    - ml-platform:aws:NodeGroup$aws:eks/nodeGroup:NodeGroup::h100.us-west-2b
    inputs:
      autoscalingGroupName: eks-h100-b-fadc93-a7b89776750af348a
      tag:
        key: ml-platform.io/pool
        propagateAtLaunch: false
        value: h100.us-west-2b
    parent: ml-platform:aws:NodeGroup::h100
  ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::h100.us-west-2b/resources/cpu:
    dependencies:
    - ml-platform:aws:NodeGroup$aws:eks/nodeGroup:NodeGroup::h100.us-west-2b
    inputs:
      autoscalingGroupName: eks-h100-b-fadc93-a7b89776750af348a
      tag:
        key: k8s.io/cluster-autoscaler/node-template/resources/cpu
        propagateAtLaunch: false
        value: 191450m
    parent: ml-platform:aws:NodeGroup::h100
  ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::h100.us-west-2b/resources/ephemeral-storage:
    dependencies:
    - ml-platform:aws:NodeGroup$aws:eks/nodeGroup:NodeGroup::h100.us-west-2b
    inputs:
      autoscalingGroupName: eks-h100-b-fadc93-a7b89776750af348a
      tag:
        key: k8s.io/cluster-autoscaler/node-template/resources/ephemeral-storage
        propagateAtLaunch: false
        value: 24913Gi
    parent: ml-platform:aws:NodeGroup::h100
  ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::h100.us-west-2b/resources/memory:
    dependencies:
    - ml-platform:aws:NodeGroup$aws:eks/nodeGroup:NodeGroup::h100.us-west-2b
    inputs:
      autoscalingGroupName: eks-h100-b-fadc93-a7b89776750af348a
      tag:
        key: k8s.io/cluster-autoscaler/node-template/resources/memory
        propagateAtLaunch: false
        value: 1938410Mi
    parent: ml-platform:aws:NodeGroup::h100
  ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::h100.us-west-2b/resources/nvidia.com/gpu:
    dependencies:
    - ml-platform:aws:NodeGroup$aws:eks/nodeGroup:NodeGroup::h100.us-west-2b
    inputs:
      autoscalingGroupName: eks-h100-b-fadc93-a7b89776750af348a
      tag:
        key: k8s.io/cluster-autoscaler/node-template/resources/nvidia.com/gpu
        propagateAtLaunch: false
        value: '8'
    parent: ml-platform:aws:NodeGroup::h100
  ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::h100.us-west-2b/resources/pods:
    dependencies:
    - ml-platform:aws:NodeGroup$aws:eks/nodeGroup:NodeGroup::h100.us-west-2b
    inputs:
      autoscalingGroupName: eks-h100-b-fadc93-a7b89776750af348a
      tag:
        key: k8s.io/cluster-autoscaler/node-template/resources/pods
        propagateAtLaunch: false
        value: '100'
    parent: ml-platform:aws:NodeGroup::h100
  ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::h100.us-west-2b/taint/nvidia.com/gpu:
    dependencies:
    - ml-platform:aws:NodeGroup$aws:eks/nodeGroup:NodeGroup::h100.us-west-2b
    inputs:
      autoscalingGroupName: eks-h100-b-fadc93-a7b89776750af348a
      tag:
        key: k8s.io/cluster-autoscaler/node-template/taint/nvidia.com/gpu
        propagateAtLaunch: false
        value: true:NoSchedule
    parent: ml-platform:aws:NodeGroup::h100
  ml-platform:aws:NodeGroup$aws:ec2/launchTemplate:LaunchTemplate::a10g:
    inputs:
      blockDeviceMappings:
      - deviceName: /dev/xvda
        ebs:
          deleteOnTermination: 'true'
          encrypted: 'true'
          volumeSize: 200
          volumeType: gp3
      metadataOptions:
        httpEndpoint: enabled
        httpPutResponseHopLimit: 1
        httpTokens: required
      namePrefix: mlp-a10g-
      tagSpecifications:
      - resourceType: instance
        tags:
          Name: ml-platform-test-a10g
      - resourceType: volume
        tags:
          Name: ml-platform-test-a10g
      userData: TUlNRS1WZXJzaW9uOiAxLjAKQ29udGVudC1UeXBlOiBtdWx0aXBhcnQvbWl4ZWQ7IGJvdW5kYXJ5PSJtbC1wbGF0Zm9ybSIKCi0tbWwtcGxhdGZvcm0KQ29udGVudC1UeXBlOiBhcHBsaWNhdGlvbi9ub2RlLmVrcy5hd3MKCmFwaVZlcnNpb246IG5vZGUuZWtzLmF3cy92MWFscGhhMQpraW5kOiBOb2RlQ29uZmlnCnNwZWM6CiAgaW5zdGFuY2U6CiAgICBsb2NhbFN0b3JhZ2U6CiAgICAgIHN0cmF0ZWd5OiBSQUlEMAoKLS1tbC1wbGF0Zm9ybS0tCg==
    parent: ml-platform:aws:NodeGroup::a10g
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
          Name: ml-platform-test-core
      - resourceType: volume
        tags:
          Name: ml-platform-test-core
    parent: ml-platform:aws:NodeGroup::core
  ml-platform:aws:NodeGroup$aws:ec2/launchTemplate:LaunchTemplate::cpu:
    inputs:
      blockDeviceMappings:
      - deviceName: /dev/xvda
        ebs:
          deleteOnTermination: 'true'
          encrypted: 'true'
          volumeSize: 200
          volumeType: gp3
      metadataOptions:
        httpEndpoint: enabled
        httpPutResponseHopLimit: 1
        httpTokens: required
      namePrefix: mlp-cpu-
      tagSpecifications:
      - resourceType: instance
        tags:
          Name: ml-platform-test-cpu
      - resourceType: volume
        tags:
          Name: ml-platform-test-cpu
    parent: ml-platform:aws:NodeGroup::cpu
  ml-platform:aws:NodeGroup$aws:ec2/launchTemplate:LaunchTemplate::h100:
    inputs:
      blockDeviceMappings:
      - deviceName: /dev/xvda
        ebs:
          deleteOnTermination: 'true'
          encrypted: 'true'
          volumeSize: 500
          volumeType: gp3
      metadataOptions:
        httpEndpoint: enabled
        httpPutResponseHopLimit: 1
        httpTokens: required
      namePrefix: mlp-h100-
      tagSpecifications:
      - resourceType: instance
        tags:
          Name: ml-platform-test-h100
      - resourceType: volume
        tags:
          Name: ml-platform-test-h100
      userData: TUlNRS1WZXJzaW9uOiAxLjAKQ29udGVudC1UeXBlOiBtdWx0aXBhcnQvbWl4ZWQ7IGJvdW5kYXJ5PSJtbC1wbGF0Zm9ybSIKCi0tbWwtcGxhdGZvcm0KQ29udGVudC1UeXBlOiBhcHBsaWNhdGlvbi9ub2RlLmVrcy5hd3MKCmFwaVZlcnNpb246IG5vZGUuZWtzLmF3cy92MWFscGhhMQpraW5kOiBOb2RlQ29uZmlnCnNwZWM6CiAgaW5zdGFuY2U6CiAgICBsb2NhbFN0b3JhZ2U6CiAgICAgIHN0cmF0ZWd5OiBSQUlEMAoKLS1tbC1wbGF0Zm9ybS0tCg==
    parent: ml-platform:aws:NodeGroup::h100
  ml-platform:aws:NodeGroup$aws:eks/nodeGroup:NodeGroup::a10g.us-west-2a:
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
    - ml-platform:aws:NodeGroup$aws:ec2/launchTemplate:LaunchTemplate::a10g
    inputs:
      amiType: AL2023_x86_64_NVIDIA
      capacityType: ON_DEMAND
      clusterName: ml-platform-test
      instanceTypes:
      - g5.12xlarge
      labels:
        k8s.amazonaws.com/accelerator: nvidia-a10g
        ml-platform.io/node-group: a10g
        nvidia.com/gpu.present: 'true'
      launchTemplate:
        id: lt-984ea08a6b697f780
        version: '1'
      nodeGroupNamePrefix: a10g-a-4d78b0-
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
        maxSize: 4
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
        update: 180m
      ignoreChanges:
      - scalingConfig.desiredSize
    parent: ml-platform:aws:NodeGroup::a10g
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
      clusterName: ml-platform-test
      instanceTypes:
      - m6i.2xlarge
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
      clusterName: ml-platform-test
      instanceTypes:
      - m6i.2xlarge
      labels:
        ml-platform.io/node-group: core
      launchTemplate:
        id: lt-f8522845aefb3b786
        version: '1'
      nodeGroupNamePrefix: core-b-45ed4b-
      nodeRoleArn: arn:aws:iam::111122223333:role/mlp-cluster-nodes-5d45b83
      scalingConfig:
        desiredSize: 1
        maxSize: 2
        minSize: 1
      subnetIds:
      - subnet-62706376e90680c21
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
  ml-platform:aws:NodeGroup$aws:eks/nodeGroup:NodeGroup::cpu.us-west-2a:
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
    - ml-platform:aws:NodeGroup$aws:ec2/launchTemplate:LaunchTemplate::cpu
    inputs:
      amiType: AL2023_x86_64_STANDARD
      capacityType: SPOT
      clusterName: ml-platform-test
      instanceTypes:
      - r6i.2xlarge
      - r5.2xlarge
      labels:
        ml-platform.io/node-group: cpu
      launchTemplate:
        id: lt-7bae5a20bc2e9e908
        version: '1'
      nodeGroupNamePrefix: cpu-a-25438d-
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
        maxSize: 10
        minSize: 0
      subnetIds:
      - subnet-db63b44c6305fc51c
      taints: []
      updateConfig:
        maxUnavailable: 3
        updateStrategy: MINIMAL
      version: '1.36'
    options:
      customTimeouts:
        update: 180m
      ignoreChanges:
      - scalingConfig.desiredSize
    parent: ml-platform:aws:NodeGroup::cpu
  ml-platform:aws:NodeGroup$aws:eks/nodeGroup:NodeGroup::cpu.us-west-2a.fallback:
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
    - ml-platform:aws:NodeGroup$aws:ec2/launchTemplate:LaunchTemplate::cpu
    inputs:
      amiType: AL2023_x86_64_STANDARD
      capacityType: ON_DEMAND
      clusterName: ml-platform-test
      instanceTypes:
      - r6i.2xlarge
      - r5.2xlarge
      labels:
        ml-platform.io/node-group: cpu
      launchTemplate:
        id: lt-7bae5a20bc2e9e908
        version: '1'
      nodeGroupNamePrefix: cpu-a-190266-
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
        maxSize: 10
        minSize: 0
      subnetIds:
      - subnet-db63b44c6305fc51c
      taints: []
      updateConfig:
        maxUnavailable: 3
        updateStrategy: MINIMAL
      version: '1.36'
    options:
      customTimeouts:
        update: 180m
      ignoreChanges:
      - scalingConfig.desiredSize
    parent: ml-platform:aws:NodeGroup::cpu
  ml-platform:aws:NodeGroup$aws:eks/nodeGroup:NodeGroup::cpu.us-west-2b:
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
    - ml-platform:aws:NodeGroup$aws:ec2/launchTemplate:LaunchTemplate::cpu
    inputs:
      amiType: AL2023_x86_64_STANDARD
      capacityType: SPOT
      clusterName: ml-platform-test
      instanceTypes:
      - r6i.2xlarge
      - r5.2xlarge
      labels:
        ml-platform.io/node-group: cpu
      launchTemplate:
        id: lt-7bae5a20bc2e9e908
        version: '1'
      nodeGroupNamePrefix: cpu-b-afbb31-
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
        maxSize: 10
        minSize: 0
      subnetIds:
      - subnet-62706376e90680c21
      taints: []
      updateConfig:
        maxUnavailable: 3
        updateStrategy: MINIMAL
      version: '1.36'
    options:
      customTimeouts:
        update: 180m
      ignoreChanges:
      - scalingConfig.desiredSize
    parent: ml-platform:aws:NodeGroup::cpu
  ml-platform:aws:NodeGroup$aws:eks/nodeGroup:NodeGroup::cpu.us-west-2b.fallback:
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
    - ml-platform:aws:NodeGroup$aws:ec2/launchTemplate:LaunchTemplate::cpu
    inputs:
      amiType: AL2023_x86_64_STANDARD
      capacityType: ON_DEMAND
      clusterName: ml-platform-test
      instanceTypes:
      - r6i.2xlarge
      - r5.2xlarge
      labels:
        ml-platform.io/node-group: cpu
      launchTemplate:
        id: lt-7bae5a20bc2e9e908
        version: '1'
      nodeGroupNamePrefix: cpu-b-293dd2-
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
        maxSize: 10
        minSize: 0
      subnetIds:
      - subnet-62706376e90680c21
      taints: []
      updateConfig:
        maxUnavailable: 3
        updateStrategy: MINIMAL
      version: '1.36'
    options:
      customTimeouts:
        update: 180m
      ignoreChanges:
      - scalingConfig.desiredSize
    parent: ml-platform:aws:NodeGroup::cpu
  ml-platform:aws:NodeGroup$aws:eks/nodeGroup:NodeGroup::h100.us-west-2b:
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
    - ml-platform:aws:NodeGroup$aws:ec2/launchTemplate:LaunchTemplate::h100
    inputs:
      amiType: AL2023_x86_64_NVIDIA
      capacityType: ON_DEMAND
      clusterName: ml-platform-test
      instanceTypes:
      - p5.48xlarge
      labels:
        k8s.amazonaws.com/accelerator: nvidia-h100
        ml-platform.io/node-group: h100
        nvidia.com/gpu.present: 'true'
      launchTemplate:
        id: lt-1803924d0dc977b12
        version: '1'
      nodeGroupNamePrefix: h100-b-fadc93-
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
      - subnet-62706376e90680c21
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
    parent: ml-platform:aws:NodeGroup::h100
  ml-platform:aws:NodeGroup::a10g: {}
  ml-platform:aws:NodeGroup::core: {}
  ml-platform:aws:NodeGroup::cpu: {}
  ml-platform:aws:NodeGroup::h100: {}
  ml-platform:aws:Role$aws:eks/podIdentityAssociation:PodIdentityAssociation::kube-system/cluster-autoscaler:
    dependencies:
    - ml-platform:aws:Cluster$aws:eks/cluster:Cluster::cluster
    - ml-platform:aws:Role$aws:iam/role:Role::autoscaler
    inputs:
      clusterName: ml-platform-test
      namespace: kube-system
      roleArn: arn:aws:iam::111122223333:role/mlp-autoscaler-a937327
      serviceAccount: cluster-autoscaler
    parent: ml-platform:aws:Role::autoscaler
  ml-platform:aws:Role$aws:eks/podIdentityAssociation:PodIdentityAssociation::kube-system/log-keeper:
    dependencies:
    - ml-platform:aws:Cluster$aws:eks/cluster:Cluster::cluster
    - ml-platform:aws:Role$aws:iam/role:Role::log-keeper
    inputs:
      clusterName: ml-platform-test
      namespace: kube-system
      roleArn: arn:aws:iam::111122223333:role/mlp-log-keeper-f5380cb
      serviceAccount: log-keeper
    parent: ml-platform:aws:Role::log-keeper
  ml-platform:aws:Role$aws:eks/podIdentityAssociation:PodIdentityAssociation::team-language/default:
    dependencies:
    - ml-platform:aws:Cluster$aws:eks/cluster:Cluster::cluster
    - ml-platform:aws:Role$aws:iam/role:Role::team-language
    inputs:
      clusterName: ml-platform-test
      namespace: team-language
      roleArn: arn:aws:iam::111122223333:role/mlp-team-language-501710c
      serviceAccount: default
    parent: ml-platform:aws:Role::team-language
  ml-platform:aws:Role$aws:eks/podIdentityAssociation:PodIdentityAssociation::team-language/task:
    dependencies:
    - ml-platform:aws:Cluster$aws:eks/cluster:Cluster::cluster
    - ml-platform:aws:Role$aws:iam/role:Role::team-language
    inputs:
      clusterName: ml-platform-test
      namespace: team-language
      roleArn: arn:aws:iam::111122223333:role/mlp-team-language-501710c
      serviceAccount: task
    parent: ml-platform:aws:Role::team-language
  ml-platform:aws:Role$aws:eks/podIdentityAssociation:PodIdentityAssociation::team-vision/default:
    dependencies:
    - ml-platform:aws:Cluster$aws:eks/cluster:Cluster::cluster
    - ml-platform:aws:Role$aws:iam/role:Role::team-vision
    inputs:
      clusterName: ml-platform-test
      namespace: team-vision
      roleArn: arn:aws:iam::111122223333:role/mlp-team-vision-fc9573e
      serviceAccount: default
    parent: ml-platform:aws:Role::team-vision
  ml-platform:aws:Role$aws:eks/podIdentityAssociation:PodIdentityAssociation::team-vision/task:
    dependencies:
    - ml-platform:aws:Cluster$aws:eks/cluster:Cluster::cluster
    - ml-platform:aws:Role$aws:iam/role:Role::team-vision
    inputs:
      clusterName: ml-platform-test
      namespace: team-vision
      roleArn: arn:aws:iam::111122223333:role/mlp-team-vision-fc9573e
      serviceAccount: task
    parent: ml-platform:aws:Role::team-vision
  ml-platform:aws:Role$aws:iam/role:Role::autoscaler:
    inputs:
      assumeRolePolicy: '{"Version": "2012-10-17", "Statement": [{"Effect": "Allow", "Principal": {"Service": "pods.eks.amazonaws.com"}, "Action": ["sts:AssumeRole", "sts:TagSession"]}]}'
      namePrefix: mlp-autoscaler-
    parent: ml-platform:aws:Role::autoscaler
  ml-platform:aws:Role$aws:iam/role:Role::log-keeper:
    inputs:
      assumeRolePolicy: '{"Version": "2012-10-17", "Statement": [{"Effect": "Allow", "Principal": {"Service": "pods.eks.amazonaws.com"}, "Action": ["sts:AssumeRole", "sts:TagSession"]}]}'
      namePrefix: mlp-log-keeper-
    parent: ml-platform:aws:Role::log-keeper
  ml-platform:aws:Role$aws:iam/role:Role::team-language:
    inputs:
      assumeRolePolicy: '{"Version": "2012-10-17", "Statement": [{"Effect": "Allow", "Principal": {"Service": "pods.eks.amazonaws.com"}, "Action": ["sts:AssumeRole", "sts:TagSession"]}]}'
      namePrefix: mlp-team-language-
    parent: ml-platform:aws:Role::team-language
  ml-platform:aws:Role$aws:iam/role:Role::team-vision:
    inputs:
      assumeRolePolicy: '{"Version": "2012-10-17", "Statement": [{"Effect": "Allow", "Principal": {"Service": "pods.eks.amazonaws.com"}, "Action": ["sts:AssumeRole", "sts:TagSession"]}]}'
      namePrefix: mlp-team-vision-
    parent: ml-platform:aws:Role::team-vision
  ml-platform:aws:Role$aws:iam/rolePolicy:RolePolicy::autoscaler:
    dependencies:
    - ml-platform:aws:Role$aws:iam/role:Role::autoscaler
    inputs:
      name: rights
      policy: '{"Version": "2012-10-17", "Statement": [{"Effect": "Allow", "Action": ["autoscaling:DescribeAutoScalingGroups", "autoscaling:DescribeAutoScalingInstances", "autoscaling:DescribeLaunchConfigurations", "autoscaling:DescribeScalingActivities", "ec2:DescribeImages", "ec2:DescribeInstanceTypes", "ec2:DescribeLaunchTemplateVersions", "ec2:GetInstanceTypesFromInstanceRequirements"], "Resource": ["*"]}, {"Effect": "Allow", "Action": ["eks:DescribeNodegroup"], "Resource": ["arn:aws:eks:us-west-2:*:nodegroup/ml-platform-test/*/*"]}, {"Effect": "Allow", "Action": ["autoscaling:SetDesiredCapacity", "autoscaling:TerminateInstanceInAutoScalingGroup"], "Resource": ["arn:aws:autoscaling:us-west-2:*:autoScalingGroup:*:autoScalingGroupName/eks-*"], "Condition": {"StringEquals": {"aws:ResourceTag/k8s.io/cluster-autoscaler/ml-platform-test": "owned"}}}]}'
      role: mlp-autoscaler-a937327
    parent: ml-platform:aws:Role::autoscaler
  ml-platform:aws:Role$aws:iam/rolePolicy:RolePolicy::team-language:
    dependencies:
    - ml-platform:aws:Bucket$aws:s3/bucket:Bucket::team-language
    - ml-platform:aws:Role$aws:iam/role:Role::team-language
    inputs:
      name: rights
      policy: '{"Version": "2012-10-17", "Statement": [{"Effect": "Allow", "Action": ["s3:ListBucket", "s3:GetBucketLocation"], "Resource": ["arn:aws:s3:::ml-platform-test-team-language-876e9244ed17fe305"]}, {"Effect": "Allow", "Action": ["s3:GetObject", "s3:PutObject", "s3:DeleteObject", "s3:AbortMultipartUpload"], "Resource": ["arn:aws:s3:::ml-platform-test-team-language-876e9244ed17fe305/*"]}]}'
      role: mlp-team-language-501710c
    parent: ml-platform:aws:Role::team-language
  ml-platform:aws:Role$aws:iam/rolePolicy:RolePolicy::team-vision:
    dependencies:
    - ml-platform:aws:Bucket$aws:s3/bucket:Bucket::team-vision
    - ml-platform:aws:Role$aws:iam/role:Role::team-vision
    inputs:
      name: rights
      policy: '{"Version": "2012-10-17", "Statement": [{"Effect": "Allow", "Action": ["s3:ListBucket", "s3:GetBucketLocation"], "Resource": ["arn:aws:s3:::ml-platform-test-team-vision-18c1574ebc58352a5"]}, {"Effect": "Allow", "Action": ["s3:GetObject", "s3:PutObject", "s3:DeleteObject", "s3:AbortMultipartUpload"], "Resource": ["arn:aws:s3:::ml-platform-test-team-vision-18c1574ebc58352a5/*"]}, {"Effect": "Allow", "Action": ["s3:ListBucket"], "Resource": ["arn:aws:s3:::example-datasets"], "Condition": {"StringLike": {"s3:prefix": ["images", "images/*"]}}}, {"Effect": "Allow", "Action": ["s3:GetObject"], "Resource": ["arn:aws:s3:::example-datasets/images/*"]}]}'
      role: mlp-team-vision-fc9573e
    parent: ml-platform:aws:Role::team-vision
  ml-platform:aws:Role::autoscaler: {}
  ml-platform:aws:Role::log-keeper: {}
  ml-platform:aws:Role::team-language: {}
  ml-platform:aws:Role::team-vision: {}
  ml-platform:index:Guard::To delete data, set protectData to false and run pulumi up first:
    protect: true
  ml-platform:index:Platform::platform: {}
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
    - ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::a10g.us-west-2a/autoscaling-options/scaledowngpuutilizationthreshold
    - ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::a10g.us-west-2a/label/eks.amazonaws.com/capacityType
    - ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::a10g.us-west-2a/label/k8s.amazonaws.com/accelerator
    - ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::a10g.us-west-2a/label/ml-platform.io/node-group
    - ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::a10g.us-west-2a/label/nvidia.com/gpu.present
    - ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::a10g.us-west-2a/ml-platform.io/pool
    - ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::a10g.us-west-2a/resources/cpu
    - ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::a10g.us-west-2a/resources/ephemeral-storage
    - ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::a10g.us-west-2a/resources/memory
    - ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::a10g.us-west-2a/resources/nvidia.com/gpu
    - ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::a10g.us-west-2a/resources/pods
    - ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::a10g.us-west-2a/taint/nvidia.com/gpu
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
    - ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::cpu.us-west-2a.fallback/autoscaling-options/ignoredaemonsetsutilization
    - ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::cpu.us-west-2a.fallback/autoscaling-options/scaledownutilizationthreshold
    - ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::cpu.us-west-2a.fallback/label/eks.amazonaws.com/capacityType
    - ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::cpu.us-west-2a.fallback/label/ml-platform.io/node-group
    - ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::cpu.us-west-2a.fallback/ml-platform.io/pool
    - ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::cpu.us-west-2a.fallback/resources/cpu
    - ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::cpu.us-west-2a.fallback/resources/ephemeral-storage
    - ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::cpu.us-west-2a.fallback/resources/memory
    - ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::cpu.us-west-2a.fallback/resources/pods
    - ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::cpu.us-west-2a/autoscaling-options/ignoredaemonsetsutilization
    - ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::cpu.us-west-2a/autoscaling-options/scaledownutilizationthreshold
    - ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::cpu.us-west-2a/label/eks.amazonaws.com/capacityType
    - ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::cpu.us-west-2a/label/ml-platform.io/node-group
    - ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::cpu.us-west-2a/ml-platform.io/pool
    - ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::cpu.us-west-2a/resources/cpu
    - ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::cpu.us-west-2a/resources/ephemeral-storage
    - ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::cpu.us-west-2a/resources/memory
    - ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::cpu.us-west-2a/resources/pods
    - ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::cpu.us-west-2b.fallback/autoscaling-options/ignoredaemonsetsutilization
    - ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::cpu.us-west-2b.fallback/autoscaling-options/scaledownutilizationthreshold
    - ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::cpu.us-west-2b.fallback/label/eks.amazonaws.com/capacityType
    - ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::cpu.us-west-2b.fallback/label/ml-platform.io/node-group
    - ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::cpu.us-west-2b.fallback/ml-platform.io/pool
    - ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::cpu.us-west-2b.fallback/resources/cpu
    - ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::cpu.us-west-2b.fallback/resources/ephemeral-storage
    - ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::cpu.us-west-2b.fallback/resources/memory
    - ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::cpu.us-west-2b.fallback/resources/pods
    - ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::cpu.us-west-2b/autoscaling-options/ignoredaemonsetsutilization
    - ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::cpu.us-west-2b/autoscaling-options/scaledownutilizationthreshold
    - ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::cpu.us-west-2b/label/eks.amazonaws.com/capacityType
    - ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::cpu.us-west-2b/label/ml-platform.io/node-group
    - ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::cpu.us-west-2b/ml-platform.io/pool
    - ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::cpu.us-west-2b/resources/cpu
    - ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::cpu.us-west-2b/resources/ephemeral-storage
    - ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::cpu.us-west-2b/resources/memory
    - ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::cpu.us-west-2b/resources/pods
    - ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::h100.us-west-2b/autoscaling-options/scaledowngpuutilizationthreshold
    - ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::h100.us-west-2b/label/eks.amazonaws.com/capacityType
    - ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::h100.us-west-2b/label/k8s.amazonaws.com/accelerator
    - ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::h100.us-west-2b/label/ml-platform.io/node-group
    - ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::h100.us-west-2b/label/nvidia.com/gpu.present
    - ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::h100.us-west-2b/ml-platform.io/pool
    - ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::h100.us-west-2b/resources/cpu
    - ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::h100.us-west-2b/resources/ephemeral-storage
    - ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::h100.us-west-2b/resources/memory
    - ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::h100.us-west-2b/resources/nvidia.com/gpu
    - ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::h100.us-west-2b/resources/pods
    - ml-platform:aws:NodeGroup$aws:autoscaling/tag:Tag::h100.us-west-2b/taint/nvidia.com/gpu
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
              ml-platform.io/checksum: 54f214
            labels:
              app.kubernetes.io/name: cluster-autoscaler
              app.kubernetes.io/part-of: ml-platform
          spec:
            automountServiceAccountToken: true
            containers:
            - command:
              - ./cluster-autoscaler
              - --cloud-provider=aws
              - --node-group-auto-discovery=asg:tag=k8s.io/cluster-autoscaler/enabled,k8s.io/cluster-autoscaler/ml-platform-test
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

          - ^eks-(a10g-a-4d78b0-)

          - ^eks-(core-a-0bb898-)

          - ^eks-(core-b-45ed4b-)

          - ^eks-(cpu-a-25438d-)

          - ^eks-(cpu-b-afbb31-)

          - ^eks-(h100-b-fadc93-)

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
        settings: '{"cluster_queues": ["language", "language-cpu", "vision", "vision-cpu"], "default_requests": {"cpu": "100m", "memory": "128Mi"}, "groups": [{"available": {"cpu": 47520, "ephemeral-storage": 3342558298112, "memory": 181361704960, "nvidia.com/gpu": 4, "pods": 243}, "can_grow": true, "flavor_prefix": "a10g", "is_last_resort": false, "levels": ["topology.kubernetes.io/zone", "kubernetes.io/hostname"], "max": 4, "name": "a10g", "pools": [{"asg_pattern": "^eks-(a10g-a-4d78b0-)", "is_fallback": false, "labels": {"eks.amazonaws.com/capacityType": "ON_DEMAND", "k8s.amazonaws.com/accelerator": "nvidia-a10g", "kubernetes.io/arch": "amd64", "kubernetes.io/os": "linux", "ml-platform.io/node-group": "a10g", "node.kubernetes.io/instance-type": "g5.12xlarge", "nvidia.com/gpu.present": "true", "topology.kubernetes.io/region": "us-west-2", "topology.kubernetes.io/zone": "us-west-2a"}, "max": 4, "min": 0, "name": "a10g.us-west-2a", "selector": {"eks.amazonaws.com/capacityType": "ON_DEMAND",
          "ml-platform.io/node-group": "a10g", "topology.kubernetes.io/zone": "us-west-2a"}}], "price": 5.672, "selector": {"ml-platform.io/node-group": "a10g"}, "tolerations": [{"effect": "NoSchedule", "key": "nvidia.com/gpu", "operator": "Exists"}]}, {"available": {"cpu": 191160, "ephemeral-storage": 26750130061312, "memory": 2032108830720, "nvidia.com/gpu": 8, "pods": 93}, "can_grow": true, "flavor_prefix": "h100", "is_last_resort": false, "levels": ["topology.kubernetes.io/zone", "topology.k8s.aws/network-node-layer-1", "topology.k8s.aws/network-node-layer-2", "topology.k8s.aws/network-node-layer-3", "kubernetes.io/hostname"], "max": 2, "name": "h100", "pools": [{"asg_pattern": "^eks-(h100-b-fadc93-)", "is_fallback": false, "labels": {"eks.amazonaws.com/capacityType": "ON_DEMAND", "k8s.amazonaws.com/accelerator": "nvidia-h100", "kubernetes.io/arch": "amd64", "kubernetes.io/os": "linux", "ml-platform.io/node-group": "h100", "node.kubernetes.io/instance-type": "p5.48xlarge", "nvidia.com/gpu.present":
          "true", "topology.kubernetes.io/region": "us-west-2", "topology.kubernetes.io/zone": "us-west-2b"}, "max": 2, "min": 0, "name": "h100.us-west-2b", "selector": {"eks.amazonaws.com/capacityType": "ON_DEMAND", "ml-platform.io/node-group": "h100", "topology.kubernetes.io/zone": "us-west-2b"}}], "price": 55.04, "selector": {"ml-platform.io/node-group": "h100"}, "tolerations": [{"effect": "NoSchedule", "key": "nvidia.com/gpu", "operator": "Exists"}]}], "plain_groups": [{"available": {"cpu": 7630, "ephemeral-storage": 187904819200, "memory": 62129176576, "pods": 53}, "can_grow": true, "flavor_prefix": "cpu", "is_last_resort": false, "levels": [], "max": 20, "name": "cpu", "pools": [{"asg_pattern": "^eks-(cpu-a-25438d-)", "is_fallback": false, "labels": {"eks.amazonaws.com/capacityType": "SPOT", "kubernetes.io/arch": "amd64", "kubernetes.io/os": "linux", "ml-platform.io/node-group": "cpu", "topology.kubernetes.io/region": "us-west-2", "topology.kubernetes.io/zone": "us-west-2a"}, "max":
          10, "min": 0, "name": "cpu.us-west-2a", "selector": {"eks.amazonaws.com/capacityType": "SPOT", "ml-platform.io/node-group": "cpu", "topology.kubernetes.io/zone": "us-west-2a"}}, {"asg_pattern": "^eks-(cpu-a-190266-)", "is_fallback": true, "labels": {"eks.amazonaws.com/capacityType": "ON_DEMAND", "kubernetes.io/arch": "amd64", "kubernetes.io/os": "linux", "ml-platform.io/node-group": "cpu", "topology.kubernetes.io/region": "us-west-2", "topology.kubernetes.io/zone": "us-west-2a"}, "max": 10, "min": 0, "name": "cpu.us-west-2a.fallback", "selector": {"eks.amazonaws.com/capacityType": "ON_DEMAND", "ml-platform.io/node-group": "cpu", "topology.kubernetes.io/zone": "us-west-2a"}}, {"asg_pattern": "^eks-(cpu-b-afbb31-)", "is_fallback": false, "labels": {"eks.amazonaws.com/capacityType": "SPOT", "kubernetes.io/arch": "amd64", "kubernetes.io/os": "linux", "ml-platform.io/node-group": "cpu", "topology.kubernetes.io/region": "us-west-2", "topology.kubernetes.io/zone": "us-west-2b"}, "max":
          10, "min": 0, "name": "cpu.us-west-2b", "selector": {"eks.amazonaws.com/capacityType": "SPOT", "ml-platform.io/node-group": "cpu", "topology.kubernetes.io/zone": "us-west-2b"}}, {"asg_pattern": "^eks-(cpu-b-293dd2-)", "is_fallback": true, "labels": {"eks.amazonaws.com/capacityType": "ON_DEMAND", "kubernetes.io/arch": "amd64", "kubernetes.io/os": "linux", "ml-platform.io/node-group": "cpu", "topology.kubernetes.io/region": "us-west-2", "topology.kubernetes.io/zone": "us-west-2b"}, "max": 10, "min": 0, "name": "cpu.us-west-2b.fallback", "selector": {"eks.amazonaws.com/capacityType": "ON_DEMAND", "ml-platform.io/node-group": "cpu", "topology.kubernetes.io/zone": "us-west-2b"}}], "price": 0.504, "selector": {"ml-platform.io/node-group": "cpu"}, "tolerations": []}], "plain_quotas": {"team-language": {"cpu": {"ceiling": {"cpu": 152600, "ephemeral-storage": 3758096384000, "memory": 1242583531520}, "guaranteed": {"cpu": 76300, "ephemeral-storage": 1879048192000, "memory": 621291765760}}},
          "team-vision": {"cpu": {"ceiling": {"cpu": 152600, "ephemeral-storage": 3758096384000, "memory": 1242583531520}, "guaranteed": {"cpu": 76300, "ephemeral-storage": 1879048192000, "memory": 621291765760}}}}, "repaired_groups": [{"ignored_reasons": ["NvidiaXID13Error", "NvidiaXID31Error", "DCGMError"], "selector": {"ml-platform.io/node-group": "a10g"}}, {"ignored_reasons": ["NvidiaXID13Error", "NvidiaXID31Error", "DCGMError"], "selector": {"ml-platform.io/node-group": "cpu"}}, {"ignored_reasons": ["NvidiaXID13Error", "NvidiaXID31Error", "DCGMError"], "selector": {"ml-platform.io/node-group": "h100"}}], "teams": {"team-language": {"evicts_lower_priority": false, "max_run_seconds": null, "name": "language", "quotas": {"a10g": {"ceiling": {"cpu": 190080, "ephemeral-storage": 13370233192448, "memory": 725446819840, "nvidia.com/gpu": 16}, "guaranteed": {"cpu": 47520, "ephemeral-storage": 3342558298112, "memory": 181361704960, "nvidia.com/gpu": 4}}, "h100": {"ceiling": {"cpu": 382320, "ephemeral-storage":
          53500260122624, "memory": 4064217661440, "nvidia.com/gpu": 16}, "guaranteed": {"cpu": 382320, "ephemeral-storage": 53500260122624, "memory": 4064217661440, "nvidia.com/gpu": 16}}}, "reclaims": true, "weight": 1}, "team-vision": {"evicts_lower_priority": false, "max_run_seconds": null, "name": "vision", "quotas": {"a10g": {"ceiling": {"cpu": 190080, "ephemeral-storage": 13370233192448, "memory": 725446819840, "nvidia.com/gpu": 16}, "guaranteed": {"cpu": 142560, "ephemeral-storage": 10027674894336, "memory": 544085114880, "nvidia.com/gpu": 12}}}, "reclaims": true, "weight": 1}}}'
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
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:ResourceFlavor::a10g-e20dc5
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:ResourceFlavor::cpu-7a6d1a
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:ResourceFlavor::h100-60bc48
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: kueue.x-k8s.io/v1beta2
      kind: Cohort
      metadata:
        name: lab
      spec: {}
    parent: ml-platform:k8s:Kueue::kueue
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:ResourceFlavor::a10g-e20dc5:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:Kueue$kubernetes:helm.sh/v3:Release::kueue
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:Topology::a10g-e54288
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: kueue.x-k8s.io/v1beta2
      kind: ResourceFlavor
      metadata:
        annotations:
          ml-platform.io/node-group: '{"asgPattern": "^eks-(a10g-a-4d78b0-)", "name": "a10g", "room": {"cpu": "47520m", "ephemeral-storage": "3113Gi", "memory": "172960Mi", "nvidia.com/gpu": "4", "pods": "243"}}'
        name: a10g-e20dc5
      spec:
        nodeLabels:
          ml-platform.io/node-group: a10g
        tolerations:
        - effect: NoSchedule
          key: nvidia.com/gpu
          operator: Exists
        topologyName: a10g-e54288
    parent: ml-platform:k8s:Kueue::kueue
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:ResourceFlavor::cpu-7a6d1a:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:Kueue$kubernetes:helm.sh/v3:Release::kueue
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: kueue.x-k8s.io/v1beta2
      kind: ResourceFlavor
      metadata:
        annotations:
          ml-platform.io/node-group: '{"asgPattern": "^eks-(cpu-a-25438d-|cpu-a-190266-|cpu-b-afbb31-|cpu-b-293dd2-)", "name": "cpu", "room": {"cpu": "7630m", "ephemeral-storage": "175Gi", "memory": "59251Mi", "pods": "53"}}'
        name: cpu-7a6d1a
      spec:
        nodeLabels:
          ml-platform.io/node-group: cpu
    parent: ml-platform:k8s:Kueue::kueue
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:ResourceFlavor::h100-60bc48:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:Kueue$kubernetes:helm.sh/v3:Release::kueue
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:Topology::h100-557303
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: kueue.x-k8s.io/v1beta2
      kind: ResourceFlavor
      metadata:
        annotations:
          ml-platform.io/node-group: '{"asgPattern": "^eks-(h100-b-fadc93-)", "name": "h100", "room": {"cpu": "191160m", "ephemeral-storage": "24913Gi", "memory": "1937970Mi", "nvidia.com/gpu": "8", "pods": "93"}}'
        name: h100-60bc48
      spec:
        nodeLabels:
          ml-platform.io/node-group: h100
        tolerations:
        - effect: NoSchedule
          key: nvidia.com/gpu
          operator: Exists
        topologyName: h100-557303
    parent: ml-platform:k8s:Kueue::kueue
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:Topology::a10g-e54288:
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
        name: a10g-e54288
      spec:
        levels:
        - nodeLabel: topology.kubernetes.io/zone
        - nodeLabel: kubernetes.io/hostname
    parent: ml-platform:k8s:Kueue::kueue
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:Topology::h100-557303:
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
        name: h100-557303
      spec:
        levels:
        - nodeLabel: topology.kubernetes.io/zone
        - nodeLabel: topology.k8s.aws/network-node-layer-1
        - nodeLabel: topology.k8s.aws/network-node-layer-2
        - nodeLabel: topology.k8s.aws/network-node-layer-3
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
    - ml-platform:aws:Bucket$aws:s3/bucket:Bucket::team-language
    - ml-platform:aws:Bucket$aws:s3/bucket:Bucket::team-vision
    - ml-platform:aws:Role$aws:eks/podIdentityAssociation:PodIdentityAssociation::kube-system/log-keeper
    - ml-platform:aws:Role$aws:eks/podIdentityAssociation:PodIdentityAssociation::team-language/default
    - ml-platform:aws:Role$aws:eks/podIdentityAssociation:PodIdentityAssociation::team-language/task
    - ml-platform:aws:Role$aws:eks/podIdentityAssociation:PodIdentityAssociation::team-vision/default
    - ml-platform:aws:Role$aws:eks/podIdentityAssociation:PodIdentityAssociation::team-vision/task
    - ml-platform:aws:Role$aws:iam/rolePolicy:RolePolicy::team-language
    - ml-platform:aws:Role$aws:iam/rolePolicy:RolePolicy::team-vision
    - ml-platform:k8s:LogKeeper$kubernetes:core/v1:ConfigMap::kube-system/log-keeper
    - ml-platform:k8s:LogKeeper$kubernetes:core/v1:ServiceAccount::kube-system/log-keeper
    - ml-platform:k8s:LogKeeper$kubernetes:rbac.authorization.k8s.io/v1:RoleBinding::team-language/ml-platform-log-keeper
    - ml-platform:k8s:LogKeeper$kubernetes:rbac.authorization.k8s.io/v1:RoleBinding::team-vision/ml-platform-log-keeper
    - ml-platform:k8s:Team$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-fit-language
    - ml-platform:k8s:Team$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-fit-vision
    - ml-platform:k8s:Team$kubernetes:core/v1:ConfigMap::team-language/team
    - ml-platform:k8s:Team$kubernetes:core/v1:ConfigMap::team-vision/team
    - ml-platform:k8s:Team$kubernetes:core/v1:LimitRange::team-language/default-requests
    - ml-platform:k8s:Team$kubernetes:core/v1:LimitRange::team-vision/default-requests
    - ml-platform:k8s:Team$kubernetes:core/v1:Namespace::team-language
    - ml-platform:k8s:Team$kubernetes:core/v1:Namespace::team-vision
    - ml-platform:k8s:Team$kubernetes:core/v1:ServiceAccount::team-language/task
    - ml-platform:k8s:Team$kubernetes:core/v1:ServiceAccount::team-vision/task
    - ml-platform:k8s:Team$kubernetes:kueue.x-k8s.io/v1beta2:LocalQueue::team-language/default
    - ml-platform:k8s:Team$kubernetes:kueue.x-k8s.io/v1beta2:LocalQueue::team-language/gpu
    - ml-platform:k8s:Team$kubernetes:kueue.x-k8s.io/v1beta2:LocalQueue::team-vision/default
    - ml-platform:k8s:Team$kubernetes:kueue.x-k8s.io/v1beta2:LocalQueue::team-vision/gpu
    - ml-platform:k8s:Team$kubernetes:networking.k8s.io/v1:NetworkPolicy::team-language/keep-other-teams-out
    - ml-platform:k8s:Team$kubernetes:networking.k8s.io/v1:NetworkPolicy::team-vision/keep-other-teams-out
    - ml-platform:k8s:Team$kubernetes:rbac.authorization.k8s.io/v1:RoleBinding::team-language/ml-platform-capacity-controller-jobs
    - ml-platform:k8s:Team$kubernetes:rbac.authorization.k8s.io/v1:RoleBinding::team-vision/ml-platform-capacity-controller-jobs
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
              ml-platform.io/checksum: 85af9a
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
    - ml-platform:aws:Bucket$aws:s3/bucket:Bucket::team-language
    - ml-platform:aws:Bucket$aws:s3/bucket:Bucket::team-vision
    - ml-platform:aws:Role$aws:eks/podIdentityAssociation:PodIdentityAssociation::kube-system/log-keeper
    - ml-platform:aws:Role$aws:eks/podIdentityAssociation:PodIdentityAssociation::team-language/default
    - ml-platform:aws:Role$aws:eks/podIdentityAssociation:PodIdentityAssociation::team-language/task
    - ml-platform:aws:Role$aws:eks/podIdentityAssociation:PodIdentityAssociation::team-vision/default
    - ml-platform:aws:Role$aws:eks/podIdentityAssociation:PodIdentityAssociation::team-vision/task
    - ml-platform:aws:Role$aws:iam/rolePolicy:RolePolicy::team-language
    - ml-platform:aws:Role$aws:iam/rolePolicy:RolePolicy::team-vision
    - ml-platform:k8s:Team$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-fit-language
    - ml-platform:k8s:Team$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-fit-vision
    - ml-platform:k8s:Team$kubernetes:core/v1:ConfigMap::team-language/team
    - ml-platform:k8s:Team$kubernetes:core/v1:ConfigMap::team-vision/team
    - ml-platform:k8s:Team$kubernetes:core/v1:LimitRange::team-language/default-requests
    - ml-platform:k8s:Team$kubernetes:core/v1:LimitRange::team-vision/default-requests
    - ml-platform:k8s:Team$kubernetes:core/v1:Namespace::team-language
    - ml-platform:k8s:Team$kubernetes:core/v1:Namespace::team-vision
    - ml-platform:k8s:Team$kubernetes:core/v1:ServiceAccount::team-language/task
    - ml-platform:k8s:Team$kubernetes:core/v1:ServiceAccount::team-vision/task
    - ml-platform:k8s:Team$kubernetes:kueue.x-k8s.io/v1beta2:LocalQueue::team-language/default
    - ml-platform:k8s:Team$kubernetes:kueue.x-k8s.io/v1beta2:LocalQueue::team-language/gpu
    - ml-platform:k8s:Team$kubernetes:kueue.x-k8s.io/v1beta2:LocalQueue::team-vision/default
    - ml-platform:k8s:Team$kubernetes:kueue.x-k8s.io/v1beta2:LocalQueue::team-vision/gpu
    - ml-platform:k8s:Team$kubernetes:networking.k8s.io/v1:NetworkPolicy::team-language/keep-other-teams-out
    - ml-platform:k8s:Team$kubernetes:networking.k8s.io/v1:NetworkPolicy::team-vision/keep-other-teams-out
    - ml-platform:k8s:Team$kubernetes:rbac.authorization.k8s.io/v1:RoleBinding::team-language/ml-platform-capacity-controller-jobs
    - ml-platform:k8s:Team$kubernetes:rbac.authorization.k8s.io/v1:RoleBinding::team-vision/ml-platform-capacity-controller-jobs
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: v1
      data:
        buckets.json: '{"team-language": "ml-platform-test-team-language-876e9244ed17fe305", "team-vision": "ml-platform-test-team-vision-18c1574ebc58352a5"}'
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
    - ml-platform:aws:Role$aws:eks/podIdentityAssociation:PodIdentityAssociation::team-language/default
    - ml-platform:aws:Role$aws:eks/podIdentityAssociation:PodIdentityAssociation::team-language/task
    - ml-platform:aws:Role$aws:eks/podIdentityAssociation:PodIdentityAssociation::team-vision/default
    - ml-platform:aws:Role$aws:eks/podIdentityAssociation:PodIdentityAssociation::team-vision/task
    - ml-platform:aws:Role$aws:iam/rolePolicy:RolePolicy::team-language
    - ml-platform:aws:Role$aws:iam/rolePolicy:RolePolicy::team-vision
    - ml-platform:k8s:Team$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-fit-language
    - ml-platform:k8s:Team$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-fit-vision
    - ml-platform:k8s:Team$kubernetes:core/v1:ConfigMap::team-language/team
    - ml-platform:k8s:Team$kubernetes:core/v1:ConfigMap::team-vision/team
    - ml-platform:k8s:Team$kubernetes:core/v1:LimitRange::team-language/default-requests
    - ml-platform:k8s:Team$kubernetes:core/v1:LimitRange::team-vision/default-requests
    - ml-platform:k8s:Team$kubernetes:core/v1:Namespace::team-language
    - ml-platform:k8s:Team$kubernetes:core/v1:Namespace::team-vision
    - ml-platform:k8s:Team$kubernetes:core/v1:ServiceAccount::team-language/task
    - ml-platform:k8s:Team$kubernetes:core/v1:ServiceAccount::team-vision/task
    - ml-platform:k8s:Team$kubernetes:kueue.x-k8s.io/v1beta2:LocalQueue::team-language/default
    - ml-platform:k8s:Team$kubernetes:kueue.x-k8s.io/v1beta2:LocalQueue::team-language/gpu
    - ml-platform:k8s:Team$kubernetes:kueue.x-k8s.io/v1beta2:LocalQueue::team-vision/default
    - ml-platform:k8s:Team$kubernetes:kueue.x-k8s.io/v1beta2:LocalQueue::team-vision/gpu
    - ml-platform:k8s:Team$kubernetes:networking.k8s.io/v1:NetworkPolicy::team-language/keep-other-teams-out
    - ml-platform:k8s:Team$kubernetes:networking.k8s.io/v1:NetworkPolicy::team-vision/keep-other-teams-out
    - ml-platform:k8s:Team$kubernetes:rbac.authorization.k8s.io/v1:RoleBinding::team-language/ml-platform-capacity-controller-jobs
    - ml-platform:k8s:Team$kubernetes:rbac.authorization.k8s.io/v1:RoleBinding::team-vision/ml-platform-capacity-controller-jobs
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
    - ml-platform:aws:Role$aws:eks/podIdentityAssociation:PodIdentityAssociation::team-language/default
    - ml-platform:aws:Role$aws:eks/podIdentityAssociation:PodIdentityAssociation::team-language/task
    - ml-platform:aws:Role$aws:eks/podIdentityAssociation:PodIdentityAssociation::team-vision/default
    - ml-platform:aws:Role$aws:eks/podIdentityAssociation:PodIdentityAssociation::team-vision/task
    - ml-platform:aws:Role$aws:iam/rolePolicy:RolePolicy::team-language
    - ml-platform:aws:Role$aws:iam/rolePolicy:RolePolicy::team-vision
    - ml-platform:k8s:Team$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-fit-language
    - ml-platform:k8s:Team$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-fit-vision
    - ml-platform:k8s:Team$kubernetes:core/v1:ConfigMap::team-language/team
    - ml-platform:k8s:Team$kubernetes:core/v1:ConfigMap::team-vision/team
    - ml-platform:k8s:Team$kubernetes:core/v1:LimitRange::team-language/default-requests
    - ml-platform:k8s:Team$kubernetes:core/v1:LimitRange::team-vision/default-requests
    - ml-platform:k8s:Team$kubernetes:core/v1:Namespace::team-language
    - ml-platform:k8s:Team$kubernetes:core/v1:Namespace::team-vision
    - ml-platform:k8s:Team$kubernetes:core/v1:ServiceAccount::team-language/task
    - ml-platform:k8s:Team$kubernetes:core/v1:ServiceAccount::team-vision/task
    - ml-platform:k8s:Team$kubernetes:kueue.x-k8s.io/v1beta2:LocalQueue::team-language/default
    - ml-platform:k8s:Team$kubernetes:kueue.x-k8s.io/v1beta2:LocalQueue::team-language/gpu
    - ml-platform:k8s:Team$kubernetes:kueue.x-k8s.io/v1beta2:LocalQueue::team-vision/default
    - ml-platform:k8s:Team$kubernetes:kueue.x-k8s.io/v1beta2:LocalQueue::team-vision/gpu
    - ml-platform:k8s:Team$kubernetes:networking.k8s.io/v1:NetworkPolicy::team-language/keep-other-teams-out
    - ml-platform:k8s:Team$kubernetes:networking.k8s.io/v1:NetworkPolicy::team-vision/keep-other-teams-out
    - ml-platform:k8s:Team$kubernetes:rbac.authorization.k8s.io/v1:RoleBinding::team-language/ml-platform-capacity-controller-jobs
    - ml-platform:k8s:Team$kubernetes:rbac.authorization.k8s.io/v1:RoleBinding::team-vision/ml-platform-capacity-controller-jobs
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
  ml-platform:k8s:LogKeeper$kubernetes:rbac.authorization.k8s.io/v1:RoleBinding::team-language/ml-platform-log-keeper:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:aws:Role$aws:eks/podIdentityAssociation:PodIdentityAssociation::kube-system/log-keeper
    - ml-platform:aws:Role$aws:eks/podIdentityAssociation:PodIdentityAssociation::team-language/default
    - ml-platform:aws:Role$aws:eks/podIdentityAssociation:PodIdentityAssociation::team-language/task
    - ml-platform:aws:Role$aws:eks/podIdentityAssociation:PodIdentityAssociation::team-vision/default
    - ml-platform:aws:Role$aws:eks/podIdentityAssociation:PodIdentityAssociation::team-vision/task
    - ml-platform:aws:Role$aws:iam/rolePolicy:RolePolicy::team-language
    - ml-platform:aws:Role$aws:iam/rolePolicy:RolePolicy::team-vision
    - ml-platform:k8s:LogKeeper$kubernetes:rbac.authorization.k8s.io/v1:ClusterRole::ml-platform-log-keeper
    - ml-platform:k8s:Team$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-fit-language
    - ml-platform:k8s:Team$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-fit-vision
    - ml-platform:k8s:Team$kubernetes:core/v1:ConfigMap::team-language/team
    - ml-platform:k8s:Team$kubernetes:core/v1:ConfigMap::team-vision/team
    - ml-platform:k8s:Team$kubernetes:core/v1:LimitRange::team-language/default-requests
    - ml-platform:k8s:Team$kubernetes:core/v1:LimitRange::team-vision/default-requests
    - ml-platform:k8s:Team$kubernetes:core/v1:Namespace::team-language
    - ml-platform:k8s:Team$kubernetes:core/v1:Namespace::team-vision
    - ml-platform:k8s:Team$kubernetes:core/v1:ServiceAccount::team-language/task
    - ml-platform:k8s:Team$kubernetes:core/v1:ServiceAccount::team-vision/task
    - ml-platform:k8s:Team$kubernetes:kueue.x-k8s.io/v1beta2:LocalQueue::team-language/default
    - ml-platform:k8s:Team$kubernetes:kueue.x-k8s.io/v1beta2:LocalQueue::team-language/gpu
    - ml-platform:k8s:Team$kubernetes:kueue.x-k8s.io/v1beta2:LocalQueue::team-vision/default
    - ml-platform:k8s:Team$kubernetes:kueue.x-k8s.io/v1beta2:LocalQueue::team-vision/gpu
    - ml-platform:k8s:Team$kubernetes:networking.k8s.io/v1:NetworkPolicy::team-language/keep-other-teams-out
    - ml-platform:k8s:Team$kubernetes:networking.k8s.io/v1:NetworkPolicy::team-vision/keep-other-teams-out
    - ml-platform:k8s:Team$kubernetes:rbac.authorization.k8s.io/v1:RoleBinding::team-language/ml-platform-capacity-controller-jobs
    - ml-platform:k8s:Team$kubernetes:rbac.authorization.k8s.io/v1:RoleBinding::team-vision/ml-platform-capacity-controller-jobs
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: RoleBinding
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: ml-platform-log-keeper
        namespace: team-language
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
  ml-platform:k8s:LogKeeper$kubernetes:rbac.authorization.k8s.io/v1:RoleBinding::team-vision/ml-platform-log-keeper:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:aws:Role$aws:eks/podIdentityAssociation:PodIdentityAssociation::kube-system/log-keeper
    - ml-platform:aws:Role$aws:eks/podIdentityAssociation:PodIdentityAssociation::team-language/default
    - ml-platform:aws:Role$aws:eks/podIdentityAssociation:PodIdentityAssociation::team-language/task
    - ml-platform:aws:Role$aws:eks/podIdentityAssociation:PodIdentityAssociation::team-vision/default
    - ml-platform:aws:Role$aws:eks/podIdentityAssociation:PodIdentityAssociation::team-vision/task
    - ml-platform:aws:Role$aws:iam/rolePolicy:RolePolicy::team-language
    - ml-platform:aws:Role$aws:iam/rolePolicy:RolePolicy::team-vision
    - ml-platform:k8s:LogKeeper$kubernetes:rbac.authorization.k8s.io/v1:ClusterRole::ml-platform-log-keeper
    - ml-platform:k8s:Team$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-fit-language
    - ml-platform:k8s:Team$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-fit-vision
    - ml-platform:k8s:Team$kubernetes:core/v1:ConfigMap::team-language/team
    - ml-platform:k8s:Team$kubernetes:core/v1:ConfigMap::team-vision/team
    - ml-platform:k8s:Team$kubernetes:core/v1:LimitRange::team-language/default-requests
    - ml-platform:k8s:Team$kubernetes:core/v1:LimitRange::team-vision/default-requests
    - ml-platform:k8s:Team$kubernetes:core/v1:Namespace::team-language
    - ml-platform:k8s:Team$kubernetes:core/v1:Namespace::team-vision
    - ml-platform:k8s:Team$kubernetes:core/v1:ServiceAccount::team-language/task
    - ml-platform:k8s:Team$kubernetes:core/v1:ServiceAccount::team-vision/task
    - ml-platform:k8s:Team$kubernetes:kueue.x-k8s.io/v1beta2:LocalQueue::team-language/default
    - ml-platform:k8s:Team$kubernetes:kueue.x-k8s.io/v1beta2:LocalQueue::team-language/gpu
    - ml-platform:k8s:Team$kubernetes:kueue.x-k8s.io/v1beta2:LocalQueue::team-vision/default
    - ml-platform:k8s:Team$kubernetes:kueue.x-k8s.io/v1beta2:LocalQueue::team-vision/gpu
    - ml-platform:k8s:Team$kubernetes:networking.k8s.io/v1:NetworkPolicy::team-language/keep-other-teams-out
    - ml-platform:k8s:Team$kubernetes:networking.k8s.io/v1:NetworkPolicy::team-vision/keep-other-teams-out
    - ml-platform:k8s:Team$kubernetes:rbac.authorization.k8s.io/v1:RoleBinding::team-language/ml-platform-capacity-controller-jobs
    - ml-platform:k8s:Team$kubernetes:rbac.authorization.k8s.io/v1:RoleBinding::team-vision/ml-platform-capacity-controller-jobs
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: RoleBinding
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: ml-platform-log-keeper
        namespace: team-vision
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
        v1: '{"teams":[{"name":"language","namespace":"team-language","members_group":"ml-platform:team:language","max_run_seconds":null,"priorities":["high","normal","low"]},{"name":"vision","namespace":"team-vision","members_group":"ml-platform:team:vision","max_run_seconds":null,"priorities":["high","normal","low"]}],"people":{"researcher-1":"researcher-1@example.com","researcher-2":"researcher-2@example.com"}}'
      kind: ConfigMap
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: ml-platform-teams
        namespace: kube-system
    parent: ml-platform:k8s:PublishedQueues::published-queues
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:PublishedQueues$kubernetes:core/v1:ConfigMap::team-language/ml-platform-queue-language-a10g:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:aws:Role$aws:eks/podIdentityAssociation:PodIdentityAssociation::team-language/default
    - ml-platform:aws:Role$aws:eks/podIdentityAssociation:PodIdentityAssociation::team-language/task
    - ml-platform:aws:Role$aws:iam/rolePolicy:RolePolicy::team-language
    - ml-platform:k8s:Team$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-fit-language
    - ml-platform:k8s:Team$kubernetes:core/v1:ConfigMap::team-language/team
    - ml-platform:k8s:Team$kubernetes:core/v1:LimitRange::team-language/default-requests
    - ml-platform:k8s:Team$kubernetes:core/v1:Namespace::team-language
    - ml-platform:k8s:Team$kubernetes:core/v1:ServiceAccount::team-language/task
    - ml-platform:k8s:Team$kubernetes:kueue.x-k8s.io/v1beta2:LocalQueue::team-language/default
    - ml-platform:k8s:Team$kubernetes:kueue.x-k8s.io/v1beta2:LocalQueue::team-language/gpu
    - ml-platform:k8s:Team$kubernetes:networking.k8s.io/v1:NetworkPolicy::team-language/keep-other-teams-out
    - ml-platform:k8s:Team$kubernetes:rbac.authorization.k8s.io/v1:RoleBinding::team-language/ml-platform-capacity-controller-jobs
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: v1
      data:
        v1: '{"gpus": 1, "groups": [{"available": {"cpu": 47520, "ephemeral-storage": 3342558298112, "memory": 181361704960, "nvidia.com/gpu": 4, "pods": 243}, "ceiling": {"cpu": 190080, "ephemeral-storage": 13370233192448, "memory": 725446819840, "nvidia.com/gpu": 16}, "lowest_topology_level": "kubernetes.io/hostname", "most_nodes": 4, "name": "a10g", "zones": ["us-west-2a"]}], "name": "language-a10g", "nodes": 1, "pod": {"apiVersion": "v1", "kind": "Pod", "metadata": {"annotations": {"cluster-autoscaler.kubernetes.io/safe-to-evict": "false"}, "labels": {"kueue.x-k8s.io/queue-name": "gpu"}, "namespace": "team-language"}, "spec": {"automountServiceAccountToken": false, "containers": [{"env": [{"name": "TEAM_BUCKET", "valueFrom": {"configMapKeyRef": {"key": "bucket", "name": "team"}}}], "image": "docker.io/library/python:3.12.11-bookworm", "name": "task", "resources": {"limits": {"memory": "43240Mi", "nvidia.com/gpu": "1"}, "requests": {"cpu": "11880m", "memory": "43240Mi", "nvidia.com/gpu":
          "1"}}, "volumeMounts": [{"mountPath": "/dev/shm", "name": "shm"}, {"mountPath": "/scratch", "name": "local-disks"}]}], "enableServiceLinks": false, "nodeSelector": {"ml-platform.io/node-group": "a10g"}, "restartPolicy": "Never", "serviceAccountName": "task", "tolerations": [{"effect": "NoSchedule", "key": "nvidia.com/gpu", "operator": "Exists"}], "volumes": [{"emptyDir": {"medium": "Memory"}, "name": "shm"}, {"emptyDir": {}, "name": "local-disks"}]}}, "sizes": {"1": {"groups": ["a10g"], "placement": {"nodeSelector": {"ml-platform.io/node-group": "a10g"}, "tolerations": [{"effect": "NoSchedule", "key": "nvidia.com/gpu", "operator": "Exists"}]}, "resources": {"limits": {"memory": "43240Mi", "nvidia.com/gpu": "1"}, "requests": {"cpu": "11880m", "memory": "43240Mi", "nvidia.com/gpu": "1"}}}, "2": {"groups": ["a10g"], "placement": {"nodeSelector": {"ml-platform.io/node-group": "a10g"}, "tolerations": [{"effect": "NoSchedule", "key": "nvidia.com/gpu", "operator": "Exists"}]}, "resources":
          {"limits": {"memory": "86480Mi", "nvidia.com/gpu": "2"}, "requests": {"cpu": "23760m", "memory": "86480Mi", "nvidia.com/gpu": "2"}}}, "3": {"groups": ["a10g"], "placement": {"nodeSelector": {"ml-platform.io/node-group": "a10g"}, "tolerations": [{"effect": "NoSchedule", "key": "nvidia.com/gpu", "operator": "Exists"}]}, "resources": {"limits": {"memory": "129720Mi", "nvidia.com/gpu": "3"}, "requests": {"cpu": "35640m", "memory": "129720Mi", "nvidia.com/gpu": "3"}}}, "4": {"groups": ["a10g"], "placement": {"nodeSelector": {"ml-platform.io/node-group": "a10g"}, "tolerations": [{"effect": "NoSchedule", "key": "nvidia.com/gpu", "operator": "Exists"}]}, "resources": {"limits": {"memory": "172960Mi", "nvidia.com/gpu": "4"}, "requests": {"cpu": "47520m", "memory": "172960Mi", "nvidia.com/gpu": "4"}}}}}'
      kind: ConfigMap
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
          ml-platform.io/published-queue: 'true'
        name: ml-platform-queue-language-a10g
        namespace: team-language
    parent: ml-platform:k8s:PublishedQueues::published-queues
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:PublishedQueues$kubernetes:core/v1:ConfigMap::team-language/ml-platform-queue-language-cpu:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:aws:Role$aws:eks/podIdentityAssociation:PodIdentityAssociation::team-language/default
    - ml-platform:aws:Role$aws:eks/podIdentityAssociation:PodIdentityAssociation::team-language/task
    - ml-platform:aws:Role$aws:iam/rolePolicy:RolePolicy::team-language
    - ml-platform:k8s:Team$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-fit-language
    - ml-platform:k8s:Team$kubernetes:core/v1:ConfigMap::team-language/team
    - ml-platform:k8s:Team$kubernetes:core/v1:LimitRange::team-language/default-requests
    - ml-platform:k8s:Team$kubernetes:core/v1:Namespace::team-language
    - ml-platform:k8s:Team$kubernetes:core/v1:ServiceAccount::team-language/task
    - ml-platform:k8s:Team$kubernetes:kueue.x-k8s.io/v1beta2:LocalQueue::team-language/default
    - ml-platform:k8s:Team$kubernetes:kueue.x-k8s.io/v1beta2:LocalQueue::team-language/gpu
    - ml-platform:k8s:Team$kubernetes:networking.k8s.io/v1:NetworkPolicy::team-language/keep-other-teams-out
    - ml-platform:k8s:Team$kubernetes:rbac.authorization.k8s.io/v1:RoleBinding::team-language/ml-platform-capacity-controller-jobs
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: v1
      data:
        v1: '{"gpus": 0, "groups": [{"available": {"cpu": 7630, "ephemeral-storage": 187904819200, "memory": 62129176576, "pods": 53}, "ceiling": {"cpu": 152600, "ephemeral-storage": 3758096384000, "memory": 1242583531520}, "lowest_topology_level": null, "most_nodes": 20, "name": "cpu", "zones": ["us-west-2a", "us-west-2b"]}], "name": "language-cpu", "nodes": 1, "pod": {"apiVersion": "v1", "kind": "Pod", "metadata": {"annotations": {"cluster-autoscaler.kubernetes.io/safe-to-evict": "false"}, "labels": {"kueue.x-k8s.io/queue-name": "default"}, "namespace": "team-language"}, "spec": {"automountServiceAccountToken": false, "containers": [{"env": [{"name": "TEAM_BUCKET", "valueFrom": {"configMapKeyRef": {"key": "bucket", "name": "team"}}}], "image": "docker.io/library/python:3.12.11-bookworm", "name": "task", "resources": {"limits": {"memory": "14808Mi"}, "requests": {"cpu": "1907m", "memory": "14808Mi"}}, "volumeMounts": [{"mountPath": "/dev/shm", "name": "shm"}]}], "enableServiceLinks": false,
          "nodeSelector": {"ml-platform.io/node-group": "cpu"}, "restartPolicy": "Never", "serviceAccountName": "task", "tolerations": [], "volumes": [{"emptyDir": {"medium": "Memory"}, "name": "shm"}]}}, "sizes": {"0": {"groups": ["cpu"], "placement": {"nodeSelector": {"ml-platform.io/node-group": "cpu"}, "tolerations": []}, "resources": {"limits": {"memory": "14808Mi"}, "requests": {"cpu": "1907m", "memory": "14808Mi"}}}}}'
      kind: ConfigMap
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
          ml-platform.io/published-queue: 'true'
        name: ml-platform-queue-language-cpu
        namespace: team-language
    parent: ml-platform:k8s:PublishedQueues::published-queues
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:PublishedQueues$kubernetes:core/v1:ConfigMap::team-language/ml-platform-queue-language-h100:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:aws:Role$aws:eks/podIdentityAssociation:PodIdentityAssociation::team-language/default
    - ml-platform:aws:Role$aws:eks/podIdentityAssociation:PodIdentityAssociation::team-language/task
    - ml-platform:aws:Role$aws:iam/rolePolicy:RolePolicy::team-language
    - ml-platform:k8s:Team$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-fit-language
    - ml-platform:k8s:Team$kubernetes:core/v1:ConfigMap::team-language/team
    - ml-platform:k8s:Team$kubernetes:core/v1:LimitRange::team-language/default-requests
    - ml-platform:k8s:Team$kubernetes:core/v1:Namespace::team-language
    - ml-platform:k8s:Team$kubernetes:core/v1:ServiceAccount::team-language/task
    - ml-platform:k8s:Team$kubernetes:kueue.x-k8s.io/v1beta2:LocalQueue::team-language/default
    - ml-platform:k8s:Team$kubernetes:kueue.x-k8s.io/v1beta2:LocalQueue::team-language/gpu
    - ml-platform:k8s:Team$kubernetes:networking.k8s.io/v1:NetworkPolicy::team-language/keep-other-teams-out
    - ml-platform:k8s:Team$kubernetes:rbac.authorization.k8s.io/v1:RoleBinding::team-language/ml-platform-capacity-controller-jobs
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: v1
      data:
        v1: '{"gpus": 1, "groups": [{"available": {"cpu": 191160, "ephemeral-storage": 26750130061312, "memory": 2032108830720, "nvidia.com/gpu": 8, "pods": 93}, "ceiling": {"cpu": 382320, "ephemeral-storage": 53500260122624, "memory": 4064217661440, "nvidia.com/gpu": 16}, "lowest_topology_level": "kubernetes.io/hostname", "most_nodes": 2, "name": "h100", "zones": ["us-west-2b"]}], "name": "language-h100", "nodes": 1, "pod": {"apiVersion": "v1", "kind": "Pod", "metadata": {"annotations": {"cluster-autoscaler.kubernetes.io/safe-to-evict": "false"}, "labels": {"kueue.x-k8s.io/queue-name": "gpu"}, "namespace": "team-language"}, "spec": {"automountServiceAccountToken": false, "containers": [{"env": [{"name": "TEAM_BUCKET", "valueFrom": {"configMapKeyRef": {"key": "bucket", "name": "team"}}}], "image": "docker.io/library/python:3.12.11-bookworm", "name": "task", "resources": {"limits": {"memory": "242246Mi", "nvidia.com/gpu": "1"}, "requests": {"cpu": "23895m", "memory": "242246Mi", "nvidia.com/gpu":
          "1"}}, "volumeMounts": [{"mountPath": "/dev/shm", "name": "shm"}, {"mountPath": "/scratch", "name": "local-disks"}]}], "enableServiceLinks": false, "nodeSelector": {"ml-platform.io/node-group": "h100"}, "restartPolicy": "Never", "serviceAccountName": "task", "tolerations": [{"effect": "NoSchedule", "key": "nvidia.com/gpu", "operator": "Exists"}], "volumes": [{"emptyDir": {"medium": "Memory"}, "name": "shm"}, {"emptyDir": {}, "name": "local-disks"}]}}, "sizes": {"1": {"groups": ["h100"], "placement": {"nodeSelector": {"ml-platform.io/node-group": "h100"}, "tolerations": [{"effect": "NoSchedule", "key": "nvidia.com/gpu", "operator": "Exists"}]}, "resources": {"limits": {"memory": "242246Mi", "nvidia.com/gpu": "1"}, "requests": {"cpu": "23895m", "memory": "242246Mi", "nvidia.com/gpu": "1"}}}, "2": {"groups": ["h100"], "placement": {"nodeSelector": {"ml-platform.io/node-group": "h100"}, "tolerations": [{"effect": "NoSchedule", "key": "nvidia.com/gpu", "operator": "Exists"}]}, "resources":
          {"limits": {"memory": "484492Mi", "nvidia.com/gpu": "2"}, "requests": {"cpu": "47790m", "memory": "484492Mi", "nvidia.com/gpu": "2"}}}, "3": {"groups": ["h100"], "placement": {"nodeSelector": {"ml-platform.io/node-group": "h100"}, "tolerations": [{"effect": "NoSchedule", "key": "nvidia.com/gpu", "operator": "Exists"}]}, "resources": {"limits": {"memory": "726738Mi", "nvidia.com/gpu": "3"}, "requests": {"cpu": "71685m", "memory": "726738Mi", "nvidia.com/gpu": "3"}}}, "4": {"groups": ["h100"], "placement": {"nodeSelector": {"ml-platform.io/node-group": "h100"}, "tolerations": [{"effect": "NoSchedule", "key": "nvidia.com/gpu", "operator": "Exists"}]}, "resources": {"limits": {"memory": "968985Mi", "nvidia.com/gpu": "4"}, "requests": {"cpu": "95580m", "memory": "968985Mi", "nvidia.com/gpu": "4"}}}, "5": {"groups": ["h100"], "placement": {"nodeSelector": {"ml-platform.io/node-group": "h100"}, "tolerations": [{"effect": "NoSchedule", "key": "nvidia.com/gpu", "operator": "Exists"}]},
          "resources": {"limits": {"memory": "1211231Mi", "nvidia.com/gpu": "5"}, "requests": {"cpu": "119475m", "memory": "1211231Mi", "nvidia.com/gpu": "5"}}}, "6": {"groups": ["h100"], "placement": {"nodeSelector": {"ml-platform.io/node-group": "h100"}, "tolerations": [{"effect": "NoSchedule", "key": "nvidia.com/gpu", "operator": "Exists"}]}, "resources": {"limits": {"memory": "1453477Mi", "nvidia.com/gpu": "6"}, "requests": {"cpu": "143370m", "memory": "1453477Mi", "nvidia.com/gpu": "6"}}}, "7": {"groups": ["h100"], "placement": {"nodeSelector": {"ml-platform.io/node-group": "h100"}, "tolerations": [{"effect": "NoSchedule", "key": "nvidia.com/gpu", "operator": "Exists"}]}, "resources": {"limits": {"memory": "1695723Mi", "nvidia.com/gpu": "7"}, "requests": {"cpu": "167265m", "memory": "1695723Mi", "nvidia.com/gpu": "7"}}}, "8": {"groups": ["h100"], "placement": {"nodeSelector": {"ml-platform.io/node-group": "h100"}, "tolerations": [{"effect": "NoSchedule", "key": "nvidia.com/gpu", "operator":
          "Exists"}]}, "resources": {"limits": {"memory": "1937970Mi", "nvidia.com/gpu": "8"}, "requests": {"cpu": "191160m", "memory": "1937970Mi", "nvidia.com/gpu": "8"}}}}}'
      kind: ConfigMap
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
          ml-platform.io/published-queue: 'true'
        name: ml-platform-queue-language-h100
        namespace: team-language
    parent: ml-platform:k8s:PublishedQueues::published-queues
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:PublishedQueues$kubernetes:core/v1:ConfigMap::team-vision/ml-platform-queue-vision-a10g:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:aws:Role$aws:eks/podIdentityAssociation:PodIdentityAssociation::team-vision/default
    - ml-platform:aws:Role$aws:eks/podIdentityAssociation:PodIdentityAssociation::team-vision/task
    - ml-platform:aws:Role$aws:iam/rolePolicy:RolePolicy::team-vision
    - ml-platform:k8s:Team$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-fit-vision
    - ml-platform:k8s:Team$kubernetes:core/v1:ConfigMap::team-vision/team
    - ml-platform:k8s:Team$kubernetes:core/v1:LimitRange::team-vision/default-requests
    - ml-platform:k8s:Team$kubernetes:core/v1:Namespace::team-vision
    - ml-platform:k8s:Team$kubernetes:core/v1:ServiceAccount::team-vision/task
    - ml-platform:k8s:Team$kubernetes:kueue.x-k8s.io/v1beta2:LocalQueue::team-vision/default
    - ml-platform:k8s:Team$kubernetes:kueue.x-k8s.io/v1beta2:LocalQueue::team-vision/gpu
    - ml-platform:k8s:Team$kubernetes:networking.k8s.io/v1:NetworkPolicy::team-vision/keep-other-teams-out
    - ml-platform:k8s:Team$kubernetes:rbac.authorization.k8s.io/v1:RoleBinding::team-vision/ml-platform-capacity-controller-jobs
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: v1
      data:
        v1: '{"gpus": 1, "groups": [{"available": {"cpu": 47520, "ephemeral-storage": 3342558298112, "memory": 181361704960, "nvidia.com/gpu": 4, "pods": 243}, "ceiling": {"cpu": 190080, "ephemeral-storage": 13370233192448, "memory": 725446819840, "nvidia.com/gpu": 16}, "lowest_topology_level": "kubernetes.io/hostname", "most_nodes": 4, "name": "a10g", "zones": ["us-west-2a"]}], "name": "vision-a10g", "nodes": 1, "pod": {"apiVersion": "v1", "kind": "Pod", "metadata": {"annotations": {"cluster-autoscaler.kubernetes.io/safe-to-evict": "false"}, "labels": {"kueue.x-k8s.io/queue-name": "gpu"}, "namespace": "team-vision"}, "spec": {"automountServiceAccountToken": false, "containers": [{"env": [{"name": "TEAM_BUCKET", "valueFrom": {"configMapKeyRef": {"key": "bucket", "name": "team"}}}], "image": "docker.io/library/python:3.12.11-bookworm", "name": "task", "resources": {"limits": {"memory": "43240Mi", "nvidia.com/gpu": "1"}, "requests": {"cpu": "11880m", "memory": "43240Mi", "nvidia.com/gpu":
          "1"}}, "volumeMounts": [{"mountPath": "/dev/shm", "name": "shm"}, {"mountPath": "/scratch", "name": "local-disks"}]}], "enableServiceLinks": false, "nodeSelector": {"ml-platform.io/node-group": "a10g"}, "restartPolicy": "Never", "serviceAccountName": "task", "tolerations": [{"effect": "NoSchedule", "key": "nvidia.com/gpu", "operator": "Exists"}], "volumes": [{"emptyDir": {"medium": "Memory"}, "name": "shm"}, {"emptyDir": {}, "name": "local-disks"}]}}, "sizes": {"1": {"groups": ["a10g"], "placement": {"nodeSelector": {"ml-platform.io/node-group": "a10g"}, "tolerations": [{"effect": "NoSchedule", "key": "nvidia.com/gpu", "operator": "Exists"}]}, "resources": {"limits": {"memory": "43240Mi", "nvidia.com/gpu": "1"}, "requests": {"cpu": "11880m", "memory": "43240Mi", "nvidia.com/gpu": "1"}}}, "2": {"groups": ["a10g"], "placement": {"nodeSelector": {"ml-platform.io/node-group": "a10g"}, "tolerations": [{"effect": "NoSchedule", "key": "nvidia.com/gpu", "operator": "Exists"}]}, "resources":
          {"limits": {"memory": "86480Mi", "nvidia.com/gpu": "2"}, "requests": {"cpu": "23760m", "memory": "86480Mi", "nvidia.com/gpu": "2"}}}, "3": {"groups": ["a10g"], "placement": {"nodeSelector": {"ml-platform.io/node-group": "a10g"}, "tolerations": [{"effect": "NoSchedule", "key": "nvidia.com/gpu", "operator": "Exists"}]}, "resources": {"limits": {"memory": "129720Mi", "nvidia.com/gpu": "3"}, "requests": {"cpu": "35640m", "memory": "129720Mi", "nvidia.com/gpu": "3"}}}, "4": {"groups": ["a10g"], "placement": {"nodeSelector": {"ml-platform.io/node-group": "a10g"}, "tolerations": [{"effect": "NoSchedule", "key": "nvidia.com/gpu", "operator": "Exists"}]}, "resources": {"limits": {"memory": "172960Mi", "nvidia.com/gpu": "4"}, "requests": {"cpu": "47520m", "memory": "172960Mi", "nvidia.com/gpu": "4"}}}}}'
      kind: ConfigMap
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
          ml-platform.io/published-queue: 'true'
        name: ml-platform-queue-vision-a10g
        namespace: team-vision
    parent: ml-platform:k8s:PublishedQueues::published-queues
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:PublishedQueues$kubernetes:core/v1:ConfigMap::team-vision/ml-platform-queue-vision-cpu:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:aws:Role$aws:eks/podIdentityAssociation:PodIdentityAssociation::team-vision/default
    - ml-platform:aws:Role$aws:eks/podIdentityAssociation:PodIdentityAssociation::team-vision/task
    - ml-platform:aws:Role$aws:iam/rolePolicy:RolePolicy::team-vision
    - ml-platform:k8s:Team$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-fit-vision
    - ml-platform:k8s:Team$kubernetes:core/v1:ConfigMap::team-vision/team
    - ml-platform:k8s:Team$kubernetes:core/v1:LimitRange::team-vision/default-requests
    - ml-platform:k8s:Team$kubernetes:core/v1:Namespace::team-vision
    - ml-platform:k8s:Team$kubernetes:core/v1:ServiceAccount::team-vision/task
    - ml-platform:k8s:Team$kubernetes:kueue.x-k8s.io/v1beta2:LocalQueue::team-vision/default
    - ml-platform:k8s:Team$kubernetes:kueue.x-k8s.io/v1beta2:LocalQueue::team-vision/gpu
    - ml-platform:k8s:Team$kubernetes:networking.k8s.io/v1:NetworkPolicy::team-vision/keep-other-teams-out
    - ml-platform:k8s:Team$kubernetes:rbac.authorization.k8s.io/v1:RoleBinding::team-vision/ml-platform-capacity-controller-jobs
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: v1
      data:
        v1: '{"gpus": 0, "groups": [{"available": {"cpu": 7630, "ephemeral-storage": 187904819200, "memory": 62129176576, "pods": 53}, "ceiling": {"cpu": 152600, "ephemeral-storage": 3758096384000, "memory": 1242583531520}, "lowest_topology_level": null, "most_nodes": 20, "name": "cpu", "zones": ["us-west-2a", "us-west-2b"]}], "name": "vision-cpu", "nodes": 1, "pod": {"apiVersion": "v1", "kind": "Pod", "metadata": {"annotations": {"cluster-autoscaler.kubernetes.io/safe-to-evict": "false"}, "labels": {"kueue.x-k8s.io/queue-name": "default"}, "namespace": "team-vision"}, "spec": {"automountServiceAccountToken": false, "containers": [{"env": [{"name": "TEAM_BUCKET", "valueFrom": {"configMapKeyRef": {"key": "bucket", "name": "team"}}}], "image": "docker.io/library/python:3.12.11-bookworm", "name": "task", "resources": {"limits": {"memory": "14808Mi"}, "requests": {"cpu": "1907m", "memory": "14808Mi"}}, "volumeMounts": [{"mountPath": "/dev/shm", "name": "shm"}]}], "enableServiceLinks": false,
          "nodeSelector": {"ml-platform.io/node-group": "cpu"}, "restartPolicy": "Never", "serviceAccountName": "task", "tolerations": [], "volumes": [{"emptyDir": {"medium": "Memory"}, "name": "shm"}]}}, "sizes": {"0": {"groups": ["cpu"], "placement": {"nodeSelector": {"ml-platform.io/node-group": "cpu"}, "tolerations": []}, "resources": {"limits": {"memory": "14808Mi"}, "requests": {"cpu": "1907m", "memory": "14808Mi"}}}}}'
      kind: ConfigMap
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
          ml-platform.io/published-queue: 'true'
        name: ml-platform-queue-vision-cpu
        namespace: team-vision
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
  ml-platform:k8s:TaskSecrets::team-language: {}
  ml-platform:k8s:TaskSecrets::team-vision: {}
  ml-platform:k8s:Team$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicy::ml-platform-fit-language:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:CapacityController$kubernetes:core/v1:ConfigMap::kube-system/capacity-settings
    - ml-platform:k8s:Kueue$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-queued-job-deletions
    - ml-platform:k8s:Kueue$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-queued-jobs
    - ml-platform:k8s:Kueue$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-queued-pods
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:Cohort::lab
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:ResourceFlavor::a10g-e20dc5
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:ResourceFlavor::cpu-7a6d1a
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:ResourceFlavor::h100-60bc48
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
        name: ml-platform-fit-language
      spec:
        failurePolicy: Fail
        matchConditions:
        - expression: '(request.operation == ''CREATE'' || !["system:serviceaccount:kueue-system:", "system:serviceaccount:kube-system:", "system:node:"].exists(prefix, request.userInfo.username.startsWith(prefix))) && (request.operation == ''CREATE'' ? !(request.userInfo.username == ''system:serviceaccount:kube-system:job-controller'') : !(object.spec == oldObject.spec && object.metadata.?labels[?"kueue.x-k8s.io/queue-name"].orValue("default") == oldObject.metadata.?labels[?"kueue.x-k8s.io/queue-name"].orValue("default")))'
          name: applies
        matchConstraints:
          namespaceSelector:
            matchLabels:
              ml-platform.io/team: language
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
        - expression: variables.queue in ["gpu", "default"]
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
        - expression: 'object.metadata.?labels[?"kueue.x-k8s.io/queue-name"].orValue("default") == ''default'' ? "default" : object.metadata.?labels[?"kueue.x-k8s.io/queue-name"].orValue("default")'
          name: queue
        - expression: '{"label": dyn("a10g"), "selector": dyn("ml-platform.io/node-group: a10g"), "hasTopology": dyn(true), "flavorLabels": dyn({"ml-platform.io/node-group": dyn("a10g")}), "labels": dyn({"ml-platform.io/node-group": dyn("a10g"), "nvidia.com/gpu.present": dyn("true"), "k8s.amazonaws.com/accelerator": dyn("nvidia-a10g"), "kubernetes.io/os": dyn("linux"), "kubernetes.io/arch": dyn("amd64"), "topology.kubernetes.io/region": dyn("us-west-2"), "node.kubernetes.io/instance-type": dyn("g5.12xlarge"), "topology.kubernetes.io/zone": dyn("us-west-2a"), "eks.amazonaws.com/capacityType": dyn("ON_DEMAND")}), "pools": dyn([{}]), "room": dyn({"cpu": dyn(47520), "memory": dyn(181361704960), "ephemeral-storage": dyn(3342558298112), "pods": dyn(243), "nvidia.com/gpu": dyn(4)}), "nodes": dyn(4), "ceiling": dyn({"cpu": dyn(190080), "memory": dyn(725446819840), "ephemeral-storage": dyn(13370233192448), "nvidia.com/gpu": dyn(16)}), "offers": dyn("group a10g gives a job up to 4 x (cpu 47520m, memory
            172960Mi, ephemeral-storage 3113Gi, pods 243, nvidia.com/gpu 4)")}'
          name: group0
        - expression: '{"label": dyn("h100"), "selector": dyn("ml-platform.io/node-group: h100"), "hasTopology": dyn(true), "flavorLabels": dyn({"ml-platform.io/node-group": dyn("h100")}), "labels": dyn({"ml-platform.io/node-group": dyn("h100"), "nvidia.com/gpu.present": dyn("true"), "k8s.amazonaws.com/accelerator": dyn("nvidia-h100"), "kubernetes.io/os": dyn("linux"), "kubernetes.io/arch": dyn("amd64"), "topology.kubernetes.io/region": dyn("us-west-2"), "node.kubernetes.io/instance-type": dyn("p5.48xlarge"), "topology.kubernetes.io/zone": dyn("us-west-2b"), "eks.amazonaws.com/capacityType": dyn("ON_DEMAND")}), "pools": dyn([{}]), "room": dyn({"cpu": dyn(191160), "memory": dyn(2032108830720), "ephemeral-storage": dyn(26750130061312), "pods": dyn(93), "nvidia.com/gpu": dyn(8)}), "nodes": dyn(2), "ceiling": dyn({"cpu": dyn(382320), "memory": dyn(4064217661440), "ephemeral-storage": dyn(53500260122624), "nvidia.com/gpu": dyn(16)}), "offers": dyn("group h100 gives a job up to 2 x (cpu 191160m,
            memory 1937970Mi, ephemeral-storage 24913Gi, pods 93, nvidia.com/gpu 8)")}'
          name: group1
        - expression: '{"label": dyn("cpu"), "selector": dyn("ml-platform.io/node-group: cpu"), "hasTopology": dyn(false), "flavorLabels": dyn({"ml-platform.io/node-group": dyn("cpu")}), "labels": dyn({"ml-platform.io/node-group": dyn("cpu"), "kubernetes.io/os": dyn("linux"), "kubernetes.io/arch": dyn("amd64"), "topology.kubernetes.io/region": dyn("us-west-2")}), "pools": dyn([{"topology.kubernetes.io/zone": dyn("us-west-2a"), "eks.amazonaws.com/capacityType": dyn("SPOT")}, {"topology.kubernetes.io/zone": dyn("us-west-2a"), "eks.amazonaws.com/capacityType": dyn("ON_DEMAND")}, {"topology.kubernetes.io/zone": dyn("us-west-2b"), "eks.amazonaws.com/capacityType": dyn("SPOT")}, {"topology.kubernetes.io/zone": dyn("us-west-2b"), "eks.amazonaws.com/capacityType": dyn("ON_DEMAND")}]), "room": dyn({"cpu": dyn(7630), "memory": dyn(62129176576), "ephemeral-storage": dyn(187904819200), "pods": dyn(53)}), "nodes": dyn(20), "ceiling": dyn({"cpu": dyn(152600), "memory": dyn(1242583531520), "ephemeral-storage":
            dyn(3758096384000)}), "offers": dyn("group cpu gives a job up to 20 x (cpu 7630m, memory 59251Mi, ephemeral-storage 175Gi, pods 53)")}'
          name: group2
        - expression: 'variables.queue == "default" ? dyn([variables.group2]) : variables.queue == "gpu" ? dyn([variables.group0, variables.group1]) : dyn([])'
          name: groups
        - expression: 'variables.queue == "default" ? dyn({"ml-platform.io/node-group": dyn(true)}) : variables.queue == "gpu" ? dyn({"ml-platform.io/node-group": dyn(true), "nvidia.com/gpu.present": dyn(true), "k8s.amazonaws.com/accelerator": dyn(true)}) : dyn({})'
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
    parent: ml-platform:k8s:Team::team-language
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Team$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicy::ml-platform-fit-vision:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:CapacityController$kubernetes:core/v1:ConfigMap::kube-system/capacity-settings
    - ml-platform:k8s:Kueue$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-queued-job-deletions
    - ml-platform:k8s:Kueue$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-queued-jobs
    - ml-platform:k8s:Kueue$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-queued-pods
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:Cohort::lab
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:ResourceFlavor::a10g-e20dc5
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:ResourceFlavor::cpu-7a6d1a
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:ResourceFlavor::h100-60bc48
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
        name: ml-platform-fit-vision
      spec:
        failurePolicy: Fail
        matchConditions:
        - expression: '(request.operation == ''CREATE'' || !["system:serviceaccount:kueue-system:", "system:serviceaccount:kube-system:", "system:node:"].exists(prefix, request.userInfo.username.startsWith(prefix))) && (request.operation == ''CREATE'' ? !(request.userInfo.username == ''system:serviceaccount:kube-system:job-controller'') : !(object.spec == oldObject.spec && object.metadata.?labels[?"kueue.x-k8s.io/queue-name"].orValue("default") == oldObject.metadata.?labels[?"kueue.x-k8s.io/queue-name"].orValue("default")))'
          name: applies
        matchConstraints:
          namespaceSelector:
            matchLabels:
              ml-platform.io/team: vision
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
        - expression: variables.queue in ["gpu", "default"]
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
        - expression: 'object.metadata.?labels[?"kueue.x-k8s.io/queue-name"].orValue("default") == ''default'' ? "default" : object.metadata.?labels[?"kueue.x-k8s.io/queue-name"].orValue("default")'
          name: queue
        - expression: '{"label": dyn("a10g"), "selector": dyn("ml-platform.io/node-group: a10g"), "hasTopology": dyn(true), "flavorLabels": dyn({"ml-platform.io/node-group": dyn("a10g")}), "labels": dyn({"ml-platform.io/node-group": dyn("a10g"), "nvidia.com/gpu.present": dyn("true"), "k8s.amazonaws.com/accelerator": dyn("nvidia-a10g"), "kubernetes.io/os": dyn("linux"), "kubernetes.io/arch": dyn("amd64"), "topology.kubernetes.io/region": dyn("us-west-2"), "node.kubernetes.io/instance-type": dyn("g5.12xlarge"), "topology.kubernetes.io/zone": dyn("us-west-2a"), "eks.amazonaws.com/capacityType": dyn("ON_DEMAND")}), "pools": dyn([{}]), "room": dyn({"cpu": dyn(47520), "memory": dyn(181361704960), "ephemeral-storage": dyn(3342558298112), "pods": dyn(243), "nvidia.com/gpu": dyn(4)}), "nodes": dyn(4), "ceiling": dyn({"cpu": dyn(190080), "memory": dyn(725446819840), "ephemeral-storage": dyn(13370233192448), "nvidia.com/gpu": dyn(16)}), "offers": dyn("group a10g gives a job up to 4 x (cpu 47520m, memory
            172960Mi, ephemeral-storage 3113Gi, pods 243, nvidia.com/gpu 4)")}'
          name: group0
        - expression: '{"label": dyn("cpu"), "selector": dyn("ml-platform.io/node-group: cpu"), "hasTopology": dyn(false), "flavorLabels": dyn({"ml-platform.io/node-group": dyn("cpu")}), "labels": dyn({"ml-platform.io/node-group": dyn("cpu"), "kubernetes.io/os": dyn("linux"), "kubernetes.io/arch": dyn("amd64"), "topology.kubernetes.io/region": dyn("us-west-2")}), "pools": dyn([{"topology.kubernetes.io/zone": dyn("us-west-2a"), "eks.amazonaws.com/capacityType": dyn("SPOT")}, {"topology.kubernetes.io/zone": dyn("us-west-2a"), "eks.amazonaws.com/capacityType": dyn("ON_DEMAND")}, {"topology.kubernetes.io/zone": dyn("us-west-2b"), "eks.amazonaws.com/capacityType": dyn("SPOT")}, {"topology.kubernetes.io/zone": dyn("us-west-2b"), "eks.amazonaws.com/capacityType": dyn("ON_DEMAND")}]), "room": dyn({"cpu": dyn(7630), "memory": dyn(62129176576), "ephemeral-storage": dyn(187904819200), "pods": dyn(53)}), "nodes": dyn(20), "ceiling": dyn({"cpu": dyn(152600), "memory": dyn(1242583531520), "ephemeral-storage":
            dyn(3758096384000)}), "offers": dyn("group cpu gives a job up to 20 x (cpu 7630m, memory 59251Mi, ephemeral-storage 175Gi, pods 53)")}'
          name: group1
        - expression: 'variables.queue == "default" ? dyn([variables.group1]) : variables.queue == "gpu" ? dyn([variables.group0]) : dyn([])'
          name: groups
        - expression: 'variables.queue == "default" ? dyn({"ml-platform.io/node-group": dyn(true)}) : variables.queue == "gpu" ? dyn({"ml-platform.io/node-group": dyn(true), "nvidia.com/gpu.present": dyn(true), "k8s.amazonaws.com/accelerator": dyn(true)}) : dyn({})'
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
    parent: ml-platform:k8s:Team::team-vision
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Team$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-fit-language:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:CapacityController$kubernetes:core/v1:ConfigMap::kube-system/capacity-settings
    - ml-platform:k8s:Kueue$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-queued-job-deletions
    - ml-platform:k8s:Kueue$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-queued-jobs
    - ml-platform:k8s:Kueue$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-queued-pods
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:Cohort::lab
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:ResourceFlavor::a10g-e20dc5
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:ResourceFlavor::cpu-7a6d1a
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:ResourceFlavor::h100-60bc48
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:WorkloadPriorityClass::high
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:WorkloadPriorityClass::low
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:WorkloadPriorityClass::normal
    - ml-platform:k8s:Members$kubernetes:rbac.authorization.k8s.io/v1:ClusterRole::ml-platform-member
    - ml-platform:k8s:Team$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicy::ml-platform-fit-language
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicyBinding
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: ml-platform-fit-language
      spec:
        policyName: ml-platform-fit-language
        validationActions:
        - Deny
    parent: ml-platform:k8s:Team::team-language
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Team$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-fit-vision:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:CapacityController$kubernetes:core/v1:ConfigMap::kube-system/capacity-settings
    - ml-platform:k8s:Kueue$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-queued-job-deletions
    - ml-platform:k8s:Kueue$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-queued-jobs
    - ml-platform:k8s:Kueue$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-queued-pods
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:Cohort::lab
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:ResourceFlavor::a10g-e20dc5
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:ResourceFlavor::cpu-7a6d1a
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:ResourceFlavor::h100-60bc48
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:WorkloadPriorityClass::high
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:WorkloadPriorityClass::low
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:WorkloadPriorityClass::normal
    - ml-platform:k8s:Members$kubernetes:rbac.authorization.k8s.io/v1:ClusterRole::ml-platform-member
    - ml-platform:k8s:Team$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicy::ml-platform-fit-vision
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: admissionregistration.k8s.io/v1
      kind: ValidatingAdmissionPolicyBinding
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: ml-platform-fit-vision
      spec:
        policyName: ml-platform-fit-vision
        validationActions:
        - Deny
    parent: ml-platform:k8s:Team::team-vision
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Team$kubernetes:core/v1:ConfigMap::team-language/team:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:aws:Bucket$aws:s3/bucket:Bucket::team-language
    - ml-platform:k8s:CapacityController$kubernetes:core/v1:ConfigMap::kube-system/capacity-settings
    - ml-platform:k8s:Kueue$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-queued-job-deletions
    - ml-platform:k8s:Kueue$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-queued-jobs
    - ml-platform:k8s:Kueue$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-queued-pods
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:Cohort::lab
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:ResourceFlavor::a10g-e20dc5
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:ResourceFlavor::cpu-7a6d1a
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:ResourceFlavor::h100-60bc48
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:WorkloadPriorityClass::high
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:WorkloadPriorityClass::low
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:WorkloadPriorityClass::normal
    - ml-platform:k8s:Members$kubernetes:rbac.authorization.k8s.io/v1:ClusterRole::ml-platform-member
    - ml-platform:k8s:Team$kubernetes:core/v1:Namespace::team-language
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: v1
      data:
        bucket: ml-platform-test-team-language-876e9244ed17fe305
      kind: ConfigMap
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: team
        namespace: team-language
    parent: ml-platform:k8s:Team::team-language
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Team$kubernetes:core/v1:ConfigMap::team-vision/team:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:aws:Bucket$aws:s3/bucket:Bucket::team-vision
    - ml-platform:k8s:CapacityController$kubernetes:core/v1:ConfigMap::kube-system/capacity-settings
    - ml-platform:k8s:Kueue$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-queued-job-deletions
    - ml-platform:k8s:Kueue$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-queued-jobs
    - ml-platform:k8s:Kueue$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-queued-pods
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:Cohort::lab
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:ResourceFlavor::a10g-e20dc5
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:ResourceFlavor::cpu-7a6d1a
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:ResourceFlavor::h100-60bc48
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:WorkloadPriorityClass::high
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:WorkloadPriorityClass::low
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:WorkloadPriorityClass::normal
    - ml-platform:k8s:Members$kubernetes:rbac.authorization.k8s.io/v1:ClusterRole::ml-platform-member
    - ml-platform:k8s:Team$kubernetes:core/v1:Namespace::team-vision
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: v1
      data:
        bucket: ml-platform-test-team-vision-18c1574ebc58352a5
      kind: ConfigMap
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: team
        namespace: team-vision
    parent: ml-platform:k8s:Team::team-vision
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Team$kubernetes:core/v1:LimitRange::team-language/default-requests:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:CapacityController$kubernetes:core/v1:ConfigMap::kube-system/capacity-settings
    - ml-platform:k8s:Kueue$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-queued-job-deletions
    - ml-platform:k8s:Kueue$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-queued-jobs
    - ml-platform:k8s:Kueue$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-queued-pods
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:Cohort::lab
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:ResourceFlavor::a10g-e20dc5
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:ResourceFlavor::cpu-7a6d1a
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:ResourceFlavor::h100-60bc48
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:WorkloadPriorityClass::high
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:WorkloadPriorityClass::low
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:WorkloadPriorityClass::normal
    - ml-platform:k8s:Members$kubernetes:rbac.authorization.k8s.io/v1:ClusterRole::ml-platform-member
    - ml-platform:k8s:Team$kubernetes:core/v1:Namespace::team-language
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: v1
      kind: LimitRange
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: default-requests
        namespace: team-language
      spec:
        limits:
        - defaultRequest:
            cpu: 100m
            memory: 128Mi
          min:
            cpu: 1m
          type: Container
    parent: ml-platform:k8s:Team::team-language
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Team$kubernetes:core/v1:LimitRange::team-vision/default-requests:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:CapacityController$kubernetes:core/v1:ConfigMap::kube-system/capacity-settings
    - ml-platform:k8s:Kueue$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-queued-job-deletions
    - ml-platform:k8s:Kueue$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-queued-jobs
    - ml-platform:k8s:Kueue$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-queued-pods
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:Cohort::lab
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:ResourceFlavor::a10g-e20dc5
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:ResourceFlavor::cpu-7a6d1a
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:ResourceFlavor::h100-60bc48
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:WorkloadPriorityClass::high
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:WorkloadPriorityClass::low
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:WorkloadPriorityClass::normal
    - ml-platform:k8s:Members$kubernetes:rbac.authorization.k8s.io/v1:ClusterRole::ml-platform-member
    - ml-platform:k8s:Team$kubernetes:core/v1:Namespace::team-vision
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: v1
      kind: LimitRange
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: default-requests
        namespace: team-vision
      spec:
        limits:
        - defaultRequest:
            cpu: 100m
            memory: 128Mi
          min:
            cpu: 1m
          type: Container
    parent: ml-platform:k8s:Team::team-vision
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Team$kubernetes:core/v1:Namespace::team-language:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:CapacityController$kubernetes:core/v1:ConfigMap::kube-system/capacity-settings
    - ml-platform:k8s:Kueue$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-queued-job-deletions
    - ml-platform:k8s:Kueue$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-queued-jobs
    - ml-platform:k8s:Kueue$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-queued-pods
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:Cohort::lab
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:ResourceFlavor::a10g-e20dc5
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:ResourceFlavor::cpu-7a6d1a
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:ResourceFlavor::h100-60bc48
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:WorkloadPriorityClass::high
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:WorkloadPriorityClass::low
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:WorkloadPriorityClass::normal
    - ml-platform:k8s:Members$kubernetes:rbac.authorization.k8s.io/v1:ClusterRole::ml-platform-member
    - ml-platform:k8s:Team$kubernetes:kueue.x-k8s.io/v1beta2:ClusterQueue::language
    - ml-platform:k8s:Team$kubernetes:kueue.x-k8s.io/v1beta2:ClusterQueue::language-cpu
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: v1
      kind: Namespace
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
          ml-platform.io/queued: 'true'
          ml-platform.io/team: language
          pod-security.kubernetes.io/enforce: baseline
        name: team-language
    parent: ml-platform:k8s:Team::team-language
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Team$kubernetes:core/v1:Namespace::team-vision:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:CapacityController$kubernetes:core/v1:ConfigMap::kube-system/capacity-settings
    - ml-platform:k8s:Kueue$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-queued-job-deletions
    - ml-platform:k8s:Kueue$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-queued-jobs
    - ml-platform:k8s:Kueue$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-queued-pods
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:Cohort::lab
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:ResourceFlavor::a10g-e20dc5
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:ResourceFlavor::cpu-7a6d1a
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:ResourceFlavor::h100-60bc48
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:WorkloadPriorityClass::high
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:WorkloadPriorityClass::low
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:WorkloadPriorityClass::normal
    - ml-platform:k8s:Members$kubernetes:rbac.authorization.k8s.io/v1:ClusterRole::ml-platform-member
    - ml-platform:k8s:Team$kubernetes:kueue.x-k8s.io/v1beta2:ClusterQueue::vision
    - ml-platform:k8s:Team$kubernetes:kueue.x-k8s.io/v1beta2:ClusterQueue::vision-cpu
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: v1
      kind: Namespace
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
          ml-platform.io/queued: 'true'
          ml-platform.io/team: vision
          pod-security.kubernetes.io/enforce: baseline
        name: team-vision
    parent: ml-platform:k8s:Team::team-vision
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Team$kubernetes:core/v1:ServiceAccount::team-language/task:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:CapacityController$kubernetes:core/v1:ConfigMap::kube-system/capacity-settings
    - ml-platform:k8s:Kueue$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-queued-job-deletions
    - ml-platform:k8s:Kueue$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-queued-jobs
    - ml-platform:k8s:Kueue$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-queued-pods
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:Cohort::lab
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:ResourceFlavor::a10g-e20dc5
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:ResourceFlavor::cpu-7a6d1a
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:ResourceFlavor::h100-60bc48
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:WorkloadPriorityClass::high
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:WorkloadPriorityClass::low
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:WorkloadPriorityClass::normal
    - ml-platform:k8s:Members$kubernetes:rbac.authorization.k8s.io/v1:ClusterRole::ml-platform-member
    - ml-platform:k8s:Team$kubernetes:core/v1:Namespace::team-language
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: v1
      kind: ServiceAccount
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: task
        namespace: team-language
    parent: ml-platform:k8s:Team::team-language
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Team$kubernetes:core/v1:ServiceAccount::team-vision/task:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:CapacityController$kubernetes:core/v1:ConfigMap::kube-system/capacity-settings
    - ml-platform:k8s:Kueue$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-queued-job-deletions
    - ml-platform:k8s:Kueue$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-queued-jobs
    - ml-platform:k8s:Kueue$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-queued-pods
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:Cohort::lab
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:ResourceFlavor::a10g-e20dc5
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:ResourceFlavor::cpu-7a6d1a
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:ResourceFlavor::h100-60bc48
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:WorkloadPriorityClass::high
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:WorkloadPriorityClass::low
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:WorkloadPriorityClass::normal
    - ml-platform:k8s:Members$kubernetes:rbac.authorization.k8s.io/v1:ClusterRole::ml-platform-member
    - ml-platform:k8s:Team$kubernetes:core/v1:Namespace::team-vision
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: v1
      kind: ServiceAccount
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: task
        namespace: team-vision
    parent: ml-platform:k8s:Team::team-vision
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Team$kubernetes:kueue.x-k8s.io/v1beta2:ClusterQueue::language:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:CapacityController$kubernetes:core/v1:ConfigMap::kube-system/capacity-settings
    - ml-platform:k8s:Kueue$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-queued-job-deletions
    - ml-platform:k8s:Kueue$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-queued-jobs
    - ml-platform:k8s:Kueue$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-queued-pods
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:Cohort::lab
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:ResourceFlavor::a10g-e20dc5
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:ResourceFlavor::cpu-7a6d1a
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:ResourceFlavor::h100-60bc48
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
        name: language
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
            ml-platform.io/team: language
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
          - name: a10g-e20dc5
            resources:
            - name: cpu
              nominalQuota: 47520m
            - name: memory
              nominalQuota: 172960Mi
            - name: ephemeral-storage
              nominalQuota: 3113Gi
            - name: nvidia.com/gpu
              nominalQuota: '4'
          - name: h100-60bc48
            resources:
            - name: cpu
              nominalQuota: 382320m
            - name: memory
              nominalQuota: 3875940Mi
            - name: ephemeral-storage
              nominalQuota: 49826Gi
            - name: nvidia.com/gpu
              nominalQuota: '16'
    options:
      retainOnDelete: true
    parent: ml-platform:k8s:Team::team-language
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Team$kubernetes:kueue.x-k8s.io/v1beta2:ClusterQueue::language-cpu:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:CapacityController$kubernetes:core/v1:ConfigMap::kube-system/capacity-settings
    - ml-platform:k8s:Kueue$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-queued-job-deletions
    - ml-platform:k8s:Kueue$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-queued-jobs
    - ml-platform:k8s:Kueue$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-queued-pods
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:Cohort::lab
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:ResourceFlavor::a10g-e20dc5
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:ResourceFlavor::cpu-7a6d1a
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:ResourceFlavor::h100-60bc48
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
        name: language-cpu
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
            ml-platform.io/team: language
        preemption:
          reclaimWithinCohort: Any
          withinClusterQueue: Never
        resourceGroups:
        - coveredResources:
          - cpu
          - memory
          - ephemeral-storage
          flavors:
          - name: cpu-7a6d1a
            resources:
            - name: cpu
              nominalQuota: 76300m
            - name: memory
              nominalQuota: 592510Mi
            - name: ephemeral-storage
              nominalQuota: 1750Gi
    options:
      retainOnDelete: true
    parent: ml-platform:k8s:Team::team-language
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Team$kubernetes:kueue.x-k8s.io/v1beta2:ClusterQueue::vision:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:CapacityController$kubernetes:core/v1:ConfigMap::kube-system/capacity-settings
    - ml-platform:k8s:Kueue$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-queued-job-deletions
    - ml-platform:k8s:Kueue$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-queued-jobs
    - ml-platform:k8s:Kueue$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-queued-pods
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:Cohort::lab
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:ResourceFlavor::a10g-e20dc5
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:ResourceFlavor::cpu-7a6d1a
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:ResourceFlavor::h100-60bc48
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
        name: vision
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
            ml-platform.io/team: vision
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
          - name: a10g-e20dc5
            resources:
            - name: cpu
              nominalQuota: 142560m
            - name: memory
              nominalQuota: 518880Mi
            - name: ephemeral-storage
              nominalQuota: 9339Gi
            - name: nvidia.com/gpu
              nominalQuota: '12'
    options:
      retainOnDelete: true
    parent: ml-platform:k8s:Team::team-vision
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Team$kubernetes:kueue.x-k8s.io/v1beta2:ClusterQueue::vision-cpu:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:CapacityController$kubernetes:core/v1:ConfigMap::kube-system/capacity-settings
    - ml-platform:k8s:Kueue$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-queued-job-deletions
    - ml-platform:k8s:Kueue$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-queued-jobs
    - ml-platform:k8s:Kueue$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-queued-pods
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:Cohort::lab
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:ResourceFlavor::a10g-e20dc5
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:ResourceFlavor::cpu-7a6d1a
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:ResourceFlavor::h100-60bc48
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
        name: vision-cpu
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
            ml-platform.io/team: vision
        preemption:
          reclaimWithinCohort: Any
          withinClusterQueue: Never
        resourceGroups:
        - coveredResources:
          - cpu
          - memory
          - ephemeral-storage
          flavors:
          - name: cpu-7a6d1a
            resources:
            - name: cpu
              nominalQuota: 76300m
            - name: memory
              nominalQuota: 592510Mi
            - name: ephemeral-storage
              nominalQuota: 1750Gi
    options:
      retainOnDelete: true
    parent: ml-platform:k8s:Team::team-vision
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Team$kubernetes:kueue.x-k8s.io/v1beta2:LocalQueue::team-language/default:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:CapacityController$kubernetes:core/v1:ConfigMap::kube-system/capacity-settings
    - ml-platform:k8s:Kueue$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-queued-job-deletions
    - ml-platform:k8s:Kueue$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-queued-jobs
    - ml-platform:k8s:Kueue$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-queued-pods
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:Cohort::lab
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:ResourceFlavor::a10g-e20dc5
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:ResourceFlavor::cpu-7a6d1a
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:ResourceFlavor::h100-60bc48
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:WorkloadPriorityClass::high
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:WorkloadPriorityClass::low
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:WorkloadPriorityClass::normal
    - ml-platform:k8s:Members$kubernetes:rbac.authorization.k8s.io/v1:ClusterRole::ml-platform-member
    - ml-platform:k8s:Team$kubernetes:core/v1:Namespace::team-language
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: kueue.x-k8s.io/v1beta2
      kind: LocalQueue
      metadata:
        name: default
        namespace: team-language
      spec:
        clusterQueue: language-cpu
    options:
      deleteBeforeReplace: true
      replaceOnChanges:
      - spec.clusterQueue
    parent: ml-platform:k8s:Team::team-language
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Team$kubernetes:kueue.x-k8s.io/v1beta2:LocalQueue::team-language/gpu:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:CapacityController$kubernetes:core/v1:ConfigMap::kube-system/capacity-settings
    - ml-platform:k8s:Kueue$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-queued-job-deletions
    - ml-platform:k8s:Kueue$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-queued-jobs
    - ml-platform:k8s:Kueue$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-queued-pods
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:Cohort::lab
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:ResourceFlavor::a10g-e20dc5
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:ResourceFlavor::cpu-7a6d1a
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:ResourceFlavor::h100-60bc48
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:WorkloadPriorityClass::high
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:WorkloadPriorityClass::low
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:WorkloadPriorityClass::normal
    - ml-platform:k8s:Members$kubernetes:rbac.authorization.k8s.io/v1:ClusterRole::ml-platform-member
    - ml-platform:k8s:Team$kubernetes:core/v1:Namespace::team-language
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: kueue.x-k8s.io/v1beta2
      kind: LocalQueue
      metadata:
        name: gpu
        namespace: team-language
      spec:
        clusterQueue: language
    options:
      deleteBeforeReplace: true
      replaceOnChanges:
      - spec.clusterQueue
    parent: ml-platform:k8s:Team::team-language
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Team$kubernetes:kueue.x-k8s.io/v1beta2:LocalQueue::team-vision/default:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:CapacityController$kubernetes:core/v1:ConfigMap::kube-system/capacity-settings
    - ml-platform:k8s:Kueue$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-queued-job-deletions
    - ml-platform:k8s:Kueue$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-queued-jobs
    - ml-platform:k8s:Kueue$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-queued-pods
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:Cohort::lab
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:ResourceFlavor::a10g-e20dc5
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:ResourceFlavor::cpu-7a6d1a
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:ResourceFlavor::h100-60bc48
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:WorkloadPriorityClass::high
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:WorkloadPriorityClass::low
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:WorkloadPriorityClass::normal
    - ml-platform:k8s:Members$kubernetes:rbac.authorization.k8s.io/v1:ClusterRole::ml-platform-member
    - ml-platform:k8s:Team$kubernetes:core/v1:Namespace::team-vision
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: kueue.x-k8s.io/v1beta2
      kind: LocalQueue
      metadata:
        name: default
        namespace: team-vision
      spec:
        clusterQueue: vision-cpu
    options:
      deleteBeforeReplace: true
      replaceOnChanges:
      - spec.clusterQueue
    parent: ml-platform:k8s:Team::team-vision
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Team$kubernetes:kueue.x-k8s.io/v1beta2:LocalQueue::team-vision/gpu:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:CapacityController$kubernetes:core/v1:ConfigMap::kube-system/capacity-settings
    - ml-platform:k8s:Kueue$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-queued-job-deletions
    - ml-platform:k8s:Kueue$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-queued-jobs
    - ml-platform:k8s:Kueue$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-queued-pods
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:Cohort::lab
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:ResourceFlavor::a10g-e20dc5
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:ResourceFlavor::cpu-7a6d1a
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:ResourceFlavor::h100-60bc48
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:WorkloadPriorityClass::high
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:WorkloadPriorityClass::low
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:WorkloadPriorityClass::normal
    - ml-platform:k8s:Members$kubernetes:rbac.authorization.k8s.io/v1:ClusterRole::ml-platform-member
    - ml-platform:k8s:Team$kubernetes:core/v1:Namespace::team-vision
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: kueue.x-k8s.io/v1beta2
      kind: LocalQueue
      metadata:
        name: gpu
        namespace: team-vision
      spec:
        clusterQueue: vision
    options:
      deleteBeforeReplace: true
      replaceOnChanges:
      - spec.clusterQueue
    parent: ml-platform:k8s:Team::team-vision
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Team$kubernetes:networking.k8s.io/v1:NetworkPolicy::team-language/keep-other-teams-out:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:CapacityController$kubernetes:core/v1:ConfigMap::kube-system/capacity-settings
    - ml-platform:k8s:Kueue$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-queued-job-deletions
    - ml-platform:k8s:Kueue$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-queued-jobs
    - ml-platform:k8s:Kueue$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-queued-pods
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:Cohort::lab
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:ResourceFlavor::a10g-e20dc5
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:ResourceFlavor::cpu-7a6d1a
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:ResourceFlavor::h100-60bc48
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:WorkloadPriorityClass::high
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:WorkloadPriorityClass::low
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:WorkloadPriorityClass::normal
    - ml-platform:k8s:Members$kubernetes:rbac.authorization.k8s.io/v1:ClusterRole::ml-platform-member
    - ml-platform:k8s:Team$kubernetes:core/v1:Namespace::team-language
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: networking.k8s.io/v1
      kind: NetworkPolicy
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: keep-other-teams-out
        namespace: team-language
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
    parent: ml-platform:k8s:Team::team-language
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Team$kubernetes:networking.k8s.io/v1:NetworkPolicy::team-vision/keep-other-teams-out:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:CapacityController$kubernetes:core/v1:ConfigMap::kube-system/capacity-settings
    - ml-platform:k8s:Kueue$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-queued-job-deletions
    - ml-platform:k8s:Kueue$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-queued-jobs
    - ml-platform:k8s:Kueue$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-queued-pods
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:Cohort::lab
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:ResourceFlavor::a10g-e20dc5
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:ResourceFlavor::cpu-7a6d1a
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:ResourceFlavor::h100-60bc48
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:WorkloadPriorityClass::high
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:WorkloadPriorityClass::low
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:WorkloadPriorityClass::normal
    - ml-platform:k8s:Members$kubernetes:rbac.authorization.k8s.io/v1:ClusterRole::ml-platform-member
    - ml-platform:k8s:Team$kubernetes:core/v1:Namespace::team-vision
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: networking.k8s.io/v1
      kind: NetworkPolicy
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: keep-other-teams-out
        namespace: team-vision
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
    parent: ml-platform:k8s:Team::team-vision
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Team$kubernetes:rbac.authorization.k8s.io/v1:RoleBinding::team-language/ml-platform-capacity-controller-jobs:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:CapacityController$kubernetes:core/v1:ConfigMap::kube-system/capacity-settings
    - ml-platform:k8s:Kueue$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-queued-job-deletions
    - ml-platform:k8s:Kueue$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-queued-jobs
    - ml-platform:k8s:Kueue$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-queued-pods
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:Cohort::lab
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:ResourceFlavor::a10g-e20dc5
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:ResourceFlavor::cpu-7a6d1a
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:ResourceFlavor::h100-60bc48
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:WorkloadPriorityClass::high
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:WorkloadPriorityClass::low
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:WorkloadPriorityClass::normal
    - ml-platform:k8s:Members$kubernetes:rbac.authorization.k8s.io/v1:ClusterRole::ml-platform-member
    - ml-platform:k8s:Team$kubernetes:core/v1:Namespace::team-language
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: RoleBinding
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: ml-platform-capacity-controller-jobs
        namespace: team-language
      roleRef:
        apiGroup: rbac.authorization.k8s.io
        kind: ClusterRole
        name: ml-platform-capacity-controller-jobs
      subjects:
      - kind: ServiceAccount
        name: capacity-controller
        namespace: kube-system
    parent: ml-platform:k8s:Team::team-language
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Team$kubernetes:rbac.authorization.k8s.io/v1:RoleBinding::team-language/ml-platform-member:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:CapacityController$kubernetes:core/v1:ConfigMap::kube-system/capacity-settings
    - ml-platform:k8s:Kueue$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-queued-job-deletions
    - ml-platform:k8s:Kueue$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-queued-jobs
    - ml-platform:k8s:Kueue$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-queued-pods
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:Cohort::lab
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:ResourceFlavor::a10g-e20dc5
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:ResourceFlavor::cpu-7a6d1a
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:ResourceFlavor::h100-60bc48
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:WorkloadPriorityClass::high
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:WorkloadPriorityClass::low
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:WorkloadPriorityClass::normal
    - ml-platform:k8s:Members$kubernetes:rbac.authorization.k8s.io/v1:ClusterRole::ml-platform-member
    - ml-platform:k8s:Team$kubernetes:core/v1:Namespace::team-language
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: RoleBinding
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: ml-platform-member
        namespace: team-language
      roleRef:
        apiGroup: rbac.authorization.k8s.io
        kind: ClusterRole
        name: ml-platform-member
      subjects:
      - apiGroup: rbac.authorization.k8s.io
        kind: Group
        name: ml-platform:team:language
    parent: ml-platform:k8s:Team::team-language
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Team$kubernetes:rbac.authorization.k8s.io/v1:RoleBinding::team-vision/ml-platform-capacity-controller-jobs:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:CapacityController$kubernetes:core/v1:ConfigMap::kube-system/capacity-settings
    - ml-platform:k8s:Kueue$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-queued-job-deletions
    - ml-platform:k8s:Kueue$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-queued-jobs
    - ml-platform:k8s:Kueue$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-queued-pods
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:Cohort::lab
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:ResourceFlavor::a10g-e20dc5
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:ResourceFlavor::cpu-7a6d1a
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:ResourceFlavor::h100-60bc48
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:WorkloadPriorityClass::high
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:WorkloadPriorityClass::low
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:WorkloadPriorityClass::normal
    - ml-platform:k8s:Members$kubernetes:rbac.authorization.k8s.io/v1:ClusterRole::ml-platform-member
    - ml-platform:k8s:Team$kubernetes:core/v1:Namespace::team-vision
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: RoleBinding
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: ml-platform-capacity-controller-jobs
        namespace: team-vision
      roleRef:
        apiGroup: rbac.authorization.k8s.io
        kind: ClusterRole
        name: ml-platform-capacity-controller-jobs
      subjects:
      - kind: ServiceAccount
        name: capacity-controller
        namespace: kube-system
    parent: ml-platform:k8s:Team::team-vision
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Team$kubernetes:rbac.authorization.k8s.io/v1:RoleBinding::team-vision/ml-platform-member:
    dependencies:
    - ml-platform:aws:Addons$aws:eks/addon:Addon::aws-ebs-csi-driver
    - ml-platform:aws:Addons$aws:eks/addon:Addon::coredns
    - ml-platform:aws:Addons$aws:eks/addon:Addon::eks-node-monitoring-agent
    - ml-platform:k8s:CapacityController$kubernetes:core/v1:ConfigMap::kube-system/capacity-settings
    - ml-platform:k8s:Kueue$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-queued-job-deletions
    - ml-platform:k8s:Kueue$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-queued-jobs
    - ml-platform:k8s:Kueue$kubernetes:admissionregistration.k8s.io/v1:ValidatingAdmissionPolicyBinding::ml-platform-queued-pods
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:Cohort::lab
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:ResourceFlavor::a10g-e20dc5
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:ResourceFlavor::cpu-7a6d1a
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:ResourceFlavor::h100-60bc48
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:WorkloadPriorityClass::high
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:WorkloadPriorityClass::low
    - ml-platform:k8s:Kueue$kubernetes:kueue.x-k8s.io/v1beta2:WorkloadPriorityClass::normal
    - ml-platform:k8s:Members$kubernetes:rbac.authorization.k8s.io/v1:ClusterRole::ml-platform-member
    - ml-platform:k8s:Team$kubernetes:core/v1:Namespace::team-vision
    - pulumi:providers:kubernetes::cluster
    inputs:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: RoleBinding
      metadata:
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: ml-platform-member
        namespace: team-vision
      roleRef:
        apiGroup: rbac.authorization.k8s.io
        kind: ClusterRole
        name: ml-platform-member
      subjects:
      - apiGroup: rbac.authorization.k8s.io
        kind: Group
        name: ml-platform:team:vision
    parent: ml-platform:k8s:Team::team-vision
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Team::team-language: {}
  ml-platform:k8s:Team::team-vision: {}
  ml-platform:k8s:Volume$kubernetes:core/v1:PersistentVolumeClaim::ml-platform/clearml-elasticsearch:
    aliases:
    - ml-platform:k8s:Clearml$ml-platform:k8s:Store$kubernetes:core/v1:PersistentVolumeClaim::ml-platform/clearml-elasticsearch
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
          ml-platform.io/last-image: docker.io/library/elasticsearch:8.19.9
          pulumi.com/skipAwait: 'true'
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: clearml-elasticsearch
        namespace: ml-platform
      spec:
        accessModes:
        - ReadWriteOnce
        resources:
          requests:
            storage: 50Gi
        storageClassName: gp3-retain
    options:
      ignoreChanges:
      - spec.storageClassName
    parent: ml-platform:k8s:Volume::clearml-elasticsearch
    protect: true
    provider: pulumi:providers:kubernetes::cluster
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
  ml-platform:k8s:Volume$kubernetes:core/v1:PersistentVolumeClaim::ml-platform/clearml-mongodb:
    aliases:
    - ml-platform:k8s:Clearml$ml-platform:k8s:Store$kubernetes:core/v1:PersistentVolumeClaim::ml-platform/clearml-mongodb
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
          ml-platform.io/last-image: docker.io/library/mongo:8.0.15
          pulumi.com/skipAwait: 'true'
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: clearml-mongodb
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
    parent: ml-platform:k8s:Volume::clearml-mongodb
    protect: true
    provider: pulumi:providers:kubernetes::cluster
  ml-platform:k8s:Volume$kubernetes:core/v1:PersistentVolumeClaim::ml-platform/clearml-redis:
    aliases:
    - ml-platform:k8s:Clearml$ml-platform:k8s:Store$kubernetes:core/v1:PersistentVolumeClaim::ml-platform/clearml-redis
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
          ml-platform.io/last-image: docker.io/library/redis:8.2.3
          pulumi.com/skipAwait: 'true'
        labels:
          app.kubernetes.io/part-of: ml-platform
        name: clearml-redis
        namespace: ml-platform
      spec:
        accessModes:
        - ReadWriteOnce
        resources:
          requests:
            storage: 2Gi
        storageClassName: gp3-retain
    options:
      ignoreChanges:
      - spec.storageClassName
    parent: ml-platform:k8s:Volume::clearml-redis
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
  ml-platform:k8s:Volume$random:index/randomPassword:RandomPassword::clearml-elasticsearch:
    aliases:
    - ml-platform:k8s:Clearml$ml-platform:k8s:Store$random:index/randomPassword:RandomPassword::clearml-elasticsearch
    inputs:
      length: 32
      special: false
    options:
      additionalSecretOutputs:
      - bcryptHash
      - result
    parent: ml-platform:k8s:Volume::clearml-elasticsearch
    protect: true
  ml-platform:k8s:Volume$random:index/randomPassword:RandomPassword::clearml-mongodb:
    aliases:
    - ml-platform:k8s:Clearml$ml-platform:k8s:Store$random:index/randomPassword:RandomPassword::clearml-mongodb
    inputs:
      length: 32
      special: false
    options:
      additionalSecretOutputs:
      - bcryptHash
      - result
    parent: ml-platform:k8s:Volume::clearml-mongodb
    protect: true
  ml-platform:k8s:Volume$random:index/randomPassword:RandomPassword::clearml-redis:
    aliases:
    - ml-platform:k8s:Clearml$ml-platform:k8s:Store$random:index/randomPassword:RandomPassword::clearml-redis
    inputs:
      length: 32
      special: false
    options:
      additionalSecretOutputs:
      - bcryptHash
      - result
    parent: ml-platform:k8s:Volume::clearml-redis
    protect: true
  ml-platform:k8s:Volume::clearml-elasticsearch: {}
  ml-platform:k8s:Volume::clearml-files: {}
  ml-platform:k8s:Volume::clearml-mongodb: {}
  ml-platform:k8s:Volume::clearml-redis: {}
  ml-platform:k8s:Volume::prometheus: {}
  ml-platform:k8s:Volume::usage-history: {}
  pulumi:providers:kubernetes::cluster:
    dependencies:
    - ml-platform:aws:Cluster$aws:eks/accessPolicyAssociation:AccessPolicyAssociation::111122223333:role/ml-platform-deploy-prod
    - ml-platform:aws:Cluster$aws:eks/accessPolicyAssociation:AccessPolicyAssociation::111122223333:role/platform-admin
    - ml-platform:aws:Cluster$aws:eks/cluster:Cluster::cluster
    inputs:
      clusterIdentifier: https://C0363D4758AB125D8.gr7.us-west-2.eks.amazonaws.com
      enableConfigMapMutable: 'true'
      enableSecretMutable: 'true'
      kubeconfig: '{"apiVersion": "v1", "kind": "Config", "clusters": [{"name": "ml-platform-test", "cluster": {"server": "https://C0363D4758AB125D8.gr7.us-west-2.eks.amazonaws.com", "certificate-authority-data": "c3RhbmQtaW4="}}], "users": [{"name": "ml-platform-test", "user": {"exec": {"apiVersion": "client.authentication.k8s.io/v1beta1", "command": "aws", "args": ["eks", "get-token", "--cluster-name", "ml-platform-test", "--region", "us-west-2", "--output", "json"]}}}], "contexts": [{"name": "ml-platform-test", "context": {"cluster": "ml-platform-test", "user": "ml-platform-test"}}], "current-context": "ml-platform-test"}'
      upsertExistingObjects: 'false'
    parent: ml-platform:index:Platform::platform
  pulumi:pulumi:Stack::ml-platform-test: {}
