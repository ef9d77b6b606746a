resource "lab_thing" "b" {
  note = "1"
}
