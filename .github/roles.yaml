# A CloudFormation template, to apply once for each stack. It is not part of the Pulumi program, which needs it to run.
AWSTemplateFormatVersion: "2010-09-09"
Description: The state bucket, secrets key and GitHub Actions roles of one ml-platform stack

Parameters:
  Stack:
    Description: The Pulumi stack, and the GitHub environment of the same name
    Type: String
    AllowedPattern: "[a-z0-9]([a-z0-9-]{0,28}[a-z0-9])?"
  Subject:
    Description: How the repository's OIDC subjects start. repo:OWNER@ID/NAME@ID, or repo:OWNER/NAME for older ones
    Type: String
    AllowedPattern: "repo:[\\w.@-]+/[\\w.@-]+"
  CreateProvider:
    Description: An account has only one OIDC provider for GitHub, so say false if it exists
    Type: String
    AllowedValues: ["true", "false"]
    Default: "true"

Conditions:
  NeedsProvider: !Equals [!Ref CreateProvider, "true"]

Resources:
  Provider:
    Type: AWS::IAM::OIDCProvider
    Condition: NeedsProvider
    # Other stacks' roles may have come to rely on it.
    DeletionPolicy: Retain
    UpdateReplacePolicy: Retain
    Properties:
      Url: https://token.actions.githubusercontent.com
      ClientIdList: [sts.amazonaws.com]

  State:
    Type: AWS::S3::Bucket
    DeletionPolicy: Retain
    UpdateReplacePolicy: Retain
    Properties:
      BucketName: !Sub ml-platform-state-${AWS::AccountId}-${Stack}
      VersioningConfiguration: {Status: Enabled}
      PublicAccessBlockConfiguration:
        {BlockPublicAcls: true, BlockPublicPolicy: true, IgnorePublicAcls: true, RestrictPublicBuckets: true}

  Key:
    Type: AWS::KMS::Key
    DeletionPolicy: Retain
    UpdateReplacePolicy: Retain
    Properties:
      Description: !Sub Encrypts the secrets of the Pulumi stack ${Stack}
      EnableKeyRotation: true

  PreviewRole:
    Type: AWS::IAM::Role
    Properties:
      RoleName: !Sub ml-platform-preview-${Stack}
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Action: sts:AssumeRoleWithWebIdentity
            Principal:
              Federated: !If
                - NeedsProvider
                - !Ref Provider
                - !Sub arn:${AWS::Partition}:iam::${AWS::AccountId}:oidc-provider/token.actions.githubusercontent.com
            Condition:
              StringEquals:
                token.actions.githubusercontent.com:aud: sts.amazonaws.com
                # The second is for the drift report.
                token.actions.githubusercontent.com:sub:
                  - !Sub ${Subject}:pull_request
                  - !Sub ${Subject}:ref:refs/heads/main
      Policies:
        - PolicyName: read
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              # How things are set up. AWS's ReadOnlyAccess would also open the data in every bucket and table.
              - Effect: Allow
                Action:
                  - acm:Describe*
                  - acm:List*
                  - autoscaling:Describe*
                  - cloudwatch:DescribeAlarms
                  - cloudwatch:ListTagsForResource
                  - ec2:Describe*
                  - eks:Describe*
                  - eks:List*
                  - elasticfilesystem:Describe*
                  - elasticloadbalancing:Describe*
                  - iam:GetRole*
                  - iam:List*
                  - kms:DescribeKey
                  - logs:DescribeLogGroups
                  - logs:ListTagsForResource
                  - rds:Describe*
                  - rds:ListTagsForResource
                  - route53:Get*
                  - route53:List*
                  - s3:GetBucket*
                  - s3:Get*Configuration
                  - s3:ListBucket
                  - s3:ListTagsForResource
                  - sns:Get*Attributes
                  - sns:List*
                Resource: "*"
              - Effect: Allow
                Action: s3:GetObject
                Resource: !Sub ${State.Arn}/*
              - Effect: Allow
                Action: kms:Decrypt
                Resource: !GetAtt Key.Arn

  DeployRole:
    Type: AWS::IAM::Role
    Properties:
      RoleName: !Sub ml-platform-deploy-${Stack}
      MaxSessionDuration: 14400
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Action: sts:AssumeRoleWithWebIdentity
            Principal:
              Federated: !If
                - NeedsProvider
                - !Ref Provider
                - !Sub arn:${AWS::Partition}:iam::${AWS::AccountId}:oidc-provider/token.actions.githubusercontent.com
            Condition:
              StringEquals:
                token.actions.githubusercontent.com:aud: sts.amazonaws.com
                token.actions.githubusercontent.com:sub: !Sub ${Subject}:environment:${Stack}
      # The stack makes IAM roles and gives them rights, so a narrower policy would only look narrower.
      ManagedPolicyArns:
        - !Sub arn:${AWS::Partition}:iam::aws:policy/AdministratorAccess

Outputs:
  Admin:
    Description: For cluster.admins
    Value: !GetAtt DeployRole.Arn
  Reader:
    Description: For cluster.readers
    Value: !GetAtt PreviewRole.Arn
  Backend:
    Description: For pulumi login
    Value: !Sub s3://${State}?region=${AWS::Region}
  SecretsProvider:
    Description: For pulumi stack init --secrets-provider
    Value: !Sub awskms://${Key}?region=${AWS::Region}
