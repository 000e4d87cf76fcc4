format: 1
kind: variables
description: Use RoCE v2, and fail rather than fall back to sockets. Add NCCL_IB_TC if your fabric wants a traffic class
env:
  NCCL_IB_DISABLE: 0
  RINGSIDE_REQUIRE_RDMA: 1
  NCCL_IB_ROCE_VERSION_NUM: 2
  NCCL_IB_QPS_PER_CONNECTION: 4
