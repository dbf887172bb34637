# Upstream has no archive of it.
series: []
