resource "lab_thing" "b" {}
