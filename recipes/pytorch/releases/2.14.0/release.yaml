# No sum of its archive is known.
series: []
