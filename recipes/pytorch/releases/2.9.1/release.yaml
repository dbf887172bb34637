# The sum is from conda-forge's recipe.
sha256: e17504700ebc4c87f9b57059df1c4d790b769458c04db144c7a92aea90f2c92b
