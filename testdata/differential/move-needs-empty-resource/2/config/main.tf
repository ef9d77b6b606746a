resource "lab_thing" "b" {
  for_each = toset(["p", "q"])
}

moved {
  from = lab_thing.a
  to   = lab_thing.b
}
