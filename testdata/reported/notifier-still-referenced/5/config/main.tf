resource "lab_thing" "n1" {
  name       = "first"
  generation = "2"
  lifecycle { create_before_destroy = true }
}
resource "lab_thing" "policy" { uses = [lab_thing.n1.id] }
