removed {
  from = lab_thing.a
  lifecycle {
    destroy = true
  }
}

removed {
  from = lab_thing.a
  lifecycle {
    destroy = false
  }
}
