resource "lab_thing" "a" {}

resource "lab_thing" "b" {
  uses = [lab_thing.a.id]
}
