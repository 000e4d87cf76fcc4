format: 1
kind: variables
description: Use InfiniBand, and fail rather than fall back to sockets
env:
  NCCL_IB_DISABLE: 0
  RINGSIDE_REQUIRE_RDMA: 1
