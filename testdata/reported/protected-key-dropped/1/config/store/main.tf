variable "keys" {}
variable "label" {}
resource "lab_thing" "vault" {
  for_each = toset(var.keys)
  note     = var.label
  lifecycle { prevent_destroy = true }
}
