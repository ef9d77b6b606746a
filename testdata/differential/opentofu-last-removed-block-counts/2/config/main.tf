removed {
  from = module.m.lab_thing.a
  lifecycle {
    destroy = false
  }
}

removed {
  from = module.m
  lifecycle {
    destroy = true
  }
}
