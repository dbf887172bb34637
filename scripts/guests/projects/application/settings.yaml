side: 96
blur: 1.0
width: 0.5
labels: [rows, columns, rising, falling, checks, rings]
