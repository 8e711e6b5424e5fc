# An autoscaling cluster on AWS, for Ray's launcher. Run `ray up cluster.yaml` from this folder.
# Replace the three values that hold CHANGE-ME first; docs/cluster.md says how to make them.
cluster_name: echospire
max_workers: 20
upscaling_speed: 10
idle_timeout_minutes: 5
auth_mode: token

provider:
  type: aws
  region: us-west-2
  # A spot machine cannot be stopped and kept.
  cache_stopped_nodes: false

auth:
  ssh_user: ubuntu

head_node_type: head
available_node_types:
  head:
    # It plays nothing, so that no shard can take down the machine that holds the sweep.
    resources: {CPU: 0}
    node_config:
      InstanceType: m7i.xlarge
      # Ubuntu 24.04, which has Python 3.12.
      ImageId: &image resolve:ssm:/aws/service/canonical/ubuntu/server/24.04/stable/current/amd64/hvm/ebs-gp3/ami-id
      # Without a group of your own, Ray makes one that opens SSH to the world.
      SecurityGroupIds: &groups [sg-CHANGE-ME]
      IamInstanceProfile: {Name: CHANGE-ME-head}
      # A report downloads the sweep's tables: about 1.2 GB for each million runs.
      BlockDeviceMappings: [{DeviceName: /dev/sda1, Ebs: {VolumeSize: 200}}]
  spot:
    min_workers: 0
    max_workers: 20
    resources: {CPU: 16}
    node_config:
      InstanceType: c7a.4xlarge
      InstanceMarketOptions: {MarketType: spot}
      ImageId: *image
      SecurityGroupIds: *groups
      # Workers write their shards to the bucket themselves.
      IamInstanceProfile: {Name: CHANGE-ME-worker}
      BlockDeviceMappings: [{DeviceName: /dev/sda1, Ebs: {VolumeSize: 30}}]

file_mounts:
  ~/echospire: .
rsync_exclude: ["**/.git", "**/.git/**"]
rsync_filter: [.gitignore]

# Every list is given, since Ray's defaults install a nightly build and open the dashboard on every interface.
initialization_commands: []
setup_commands:
  - cloud-init status --wait || true
  - sudo apt-get update -qq && sudo apt-get install -y -qq python3-venv
  - python3 -m venv ~/venv
# Ray copies files but never deletes one. So each node stamps its copies with a date, which the next copying replaces,
# and a file that still has the date is gone from the checkout. Workers copy from the head, so their date differs.
head_setup_commands:
  - find ~/echospire -type f -newermt 2001-01-01 -not -newermt 2001-01-03 -delete
  - find ~/echospire -type f -not -path '*/results/*' -exec touch -d 2001-01-02 {} +
  - &install ~/venv/bin/pip install --quiet "ray[default]==2.61.0" boto3 ~/echospire
  - &link sudo ln -sf ~/venv/bin/ray ~/venv/bin/echospire /usr/local/bin/
worker_setup_commands:
  - find ~/echospire -type f -newermt 2002-01-01 -not -newermt 2002-01-03 -delete
  - find ~/echospire -type f -exec touch -d 2002-01-02 {} +
  - *install
  - *link
head_start_ray_commands:
  - ray stop
  - >-
    ulimit -n 65536; ray start --head --port=6379 --autoscaling-config=~/ray_bootstrap_config.yaml
    --dashboard-host=127.0.0.1 --disable-usage-stats
worker_start_ray_commands:
  - ray stop
  - ulimit -n 65536; ray start --address=$RAY_HEAD_IP:6379 --disable-usage-stats
