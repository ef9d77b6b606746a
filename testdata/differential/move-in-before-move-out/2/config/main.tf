resource "lab_thing" "c" {}

moved {
  from = lab_thing.a
  to   = lab_thing.b
}

moved {
  from = lab_thing.b
  to   = lab_thing.c
}
