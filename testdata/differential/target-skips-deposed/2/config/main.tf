resource "lab_thing" "a" {
  generation = "2"
  flaky      = true
  lifecycle {
    create_before_destroy = true
  }
}

resource "lab_thing" "b" {
  depends_on = [lab_thing.a]
}
