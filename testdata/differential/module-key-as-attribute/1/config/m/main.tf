resource "lab_thing" "a" {}

resource "lab_thing" "b" {}
output "id" {
  value = lab_thing.a.id
}
