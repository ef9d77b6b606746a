variable "v" {}
resource "lab_thing" "x" {
  note = var.v
}
