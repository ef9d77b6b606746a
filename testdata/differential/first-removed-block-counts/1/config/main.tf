resource "lab_thing" "a" {}
