resource "lab_thing" "a" {
  generation = "2"
  lifecycle {
    create_before_destroy = true
  }
}

resource "lab_thing" "b" {
  count = 2
  note  = lab_thing.a.id
}
