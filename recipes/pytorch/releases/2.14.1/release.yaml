# The sum is from the recipe in conda-forge's libtorch package.
sha256: d0ebad9ca4219959b29b7ad9ab6469fe49a3d668f8b5a62dd115f02f3a914447
