format: 1
name: Every collective
description: Each collective once, with validation
collective: all
min_bytes: 1K
max_bytes: 256M
step_factor: 8
