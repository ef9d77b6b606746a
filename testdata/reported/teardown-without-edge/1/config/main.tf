resource "lab_thing" "network" {}
resource "lab_thing" "firewall" { inside = [lab_thing.network.id] }
