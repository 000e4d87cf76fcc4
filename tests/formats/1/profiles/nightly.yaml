format: 1
name: Nightly
host_list: rack
collective: all_reduce,all_gather
presets: site
min_bytes: 8
max_bytes: 8G
step_factor: 2
min_busbw: 300
env:
  NOTE: a, b
