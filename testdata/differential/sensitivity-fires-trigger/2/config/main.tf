resource "lab_thing" "a" {
  note = sensitive("x")
}

resource "lab_thing" "b" {
  lifecycle {
    replace_triggered_by = [lab_thing.a.note]
  }
}
