resource "lab_thing" "a" {
  for_each = toset(["p"])
}

resource "lab_thing" "b" {
  for_each = toset(["q"])
}
