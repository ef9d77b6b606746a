# The resource is gone.
