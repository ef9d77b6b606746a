resource "lab_thing" "a" {
  note = "x"
}

resource "lab_thing" "b" {
  lifecycle {
    replace_triggered_by = [lab_thing.a.note]
  }
}
