resource "lab_thing" "network" {}
