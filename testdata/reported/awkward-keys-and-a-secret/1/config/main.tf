variable "token" {
  default   = "not-for-print-1"
  sensitive = true
}
resource "lab_thing" "route" {
  for_each = toset(["GET /", "say \"hi\"", "a.b[0]", "東京", "<b>&"])
  note     = each.key
}
resource "lab_thing" "gateway" {
  uses = [for r in lab_thing.route : r.id]
}
resource "lab_thing" "vault" {
  name       = var.token
  note       = "signed with ${var.token}"
  generation = "1"
  lifecycle { create_before_destroy = true }
}
