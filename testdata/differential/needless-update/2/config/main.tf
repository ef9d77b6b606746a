resource "lab_thing" "old" {}

resource "lab_thing" "a" {
  note = "2"
}

data "lab_lookup" "d" {
  key = lab_thing.a.note
}

resource "lab_thing" "b" {
  note = data.lab_lookup.d.found
}
