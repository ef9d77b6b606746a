resource "lab_thing" "network" {}
resource "lab_thing" "firewall" {
  note = "no longer refers to the network"
  lifecycle { ignore_changes = [inside] }
}
