format: 1
name: Soak
description: One large size, again and again, to watch bandwidth over time
min_bytes: 256M
max_bytes: 256M
cycles: 500
