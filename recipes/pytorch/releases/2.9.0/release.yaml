# The sum is from conda-forge's recipe.
sha256: c6980af3c0ea311f49f90987982be715e4d702539fea41e52f55ad7f0b105dc3
