resource "lab_thing" "network" {}
resource "lab_thing" "firewall" {
  inside = [lab_thing.network.id]
  note   = "22,443"
}
resource "lab_thing" "host" {
  inside     = [lab_thing.network.id]
  generation = "boot-2"
  lifecycle { prevent_destroy = true }
}
