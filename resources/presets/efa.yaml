format: 1
kind: variables
description: Use AWS EFA through the aws-ofi-nccl plugin, which must be on the library path
env:
  FI_PROVIDER: efa
  FI_EFA_FORK_SAFE: 1
  RINGSIDE_REQUIRE_RDMA: 1
