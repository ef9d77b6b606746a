resource "lab_thing" "a" {
  generation = "1"
}

resource "lab_thing" "b" {
  depends_on = [lab_thing.a]
}
