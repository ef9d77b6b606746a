resource "lab_thing" "a" {
  generation = "2"
}

resource "lab_thing" "b" {
  depends_on = [lab_thing.a]
}

resource "lab_thing" "c" {
  uses = [lab_thing.b.id]
}
