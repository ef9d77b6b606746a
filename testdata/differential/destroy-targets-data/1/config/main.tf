data "lab_lookup" "d" {
  key = "k"
}

resource "lab_thing" "a" {
  note = data.lab_lookup.d.found
}
