resource "lab_thing" "a" {
  generation = "2"
  lifecycle {
    create_before_destroy = true
  }
}

resource "lab_thing" "b" {
  generation = "2"
  flaky      = true
  depends_on = [lab_thing.a]
  lifecycle {
    create_before_destroy = true
  }
}
