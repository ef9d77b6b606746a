resource "lab_thing" "a" {
  flaky = true
  lifecycle {
    create_before_destroy = true
  }
}

resource "lab_thing" "b" {
  note       = "1"
  depends_on = [lab_thing.a]
}
