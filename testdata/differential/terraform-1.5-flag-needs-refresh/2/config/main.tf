resource "lab_thing" "a" {
  lifecycle {
    create_before_destroy = true
  }
}
