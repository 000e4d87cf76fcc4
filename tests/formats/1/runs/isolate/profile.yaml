format: 1
task: isolate
hosts: node[1-3]
ssh_config: /lab/ssh_config
interface: data0
