resource "lab_thing" "a" {}

resource "lab_thing" "b" {
  flaky = true
  uses  = [lab_thing.a.id]
}
