resource "lab_thing" "a" {
  count = 2
}
