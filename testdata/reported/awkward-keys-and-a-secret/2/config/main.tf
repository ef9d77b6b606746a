variable "token" {
  default   = "not-for-print-1"
  sensitive = true
}
resource "lab_thing" "route" {
  for_each = toset(["GET /"])
  note     = each.key
}
resource "lab_thing" "gateway" {
  uses = [for r in lab_thing.route : r.id]
}
resource "lab_thing" "vault" {
  name       = var.token
  note       = "signed with ${var.token}"
  generation = "2"
  lifecycle { create_before_destroy = true }
}
