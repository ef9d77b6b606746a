resource "lab_thing" "a" {
  generation = "1"
  flaky      = true
  lifecycle {
    create_before_destroy = true
  }
}
