resource "lab_thing" "c" {}
