variable "id" {}

resource "lab_thing" "b" {
  uses = [var.id]
}
