resource "lab_thing" "n1" {
  name = "first"
  lifecycle { create_before_destroy = true }
}
resource "lab_thing" "policy" { uses = [lab_thing.n1.id] }
