format: 1
hosts:
  - gpu[01-03]
  - name: gpu04
    user: me
    port: 2222
    gpus: 0,1,2,3
    interface: ens1
    env:
      NCCL_IB_TC: 106
