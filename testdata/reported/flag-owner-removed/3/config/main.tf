resource "lab_thing" "disk" {
  generation = "2"
  lifecycle { create_before_destroy = true }
}
