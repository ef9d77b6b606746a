resource "lab_thing" "a" {}

resource "lab_thing" "b" {}
