# The sum is from conda-forge's recipe.
sha256: ecca266fa2de4235a9fd5a18a33299a9de55ab3babb87f8c297c1c9ab8d436bd
