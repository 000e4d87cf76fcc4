format: 1
kind: variables
description: Keep NCCL off RDMA and plugins, so that hosts talk over plain sockets
env:
  NCCL_IB_DISABLE: 1
  NCCL_NET: Socket
