variable "custom_group" { default = false }
locals { group = coalesce(one(lab_thing.group[*].id), "default") }
resource "lab_thing" "group" {
  count = var.custom_group ? 1 : 0
  lifecycle { create_before_destroy = true }
}
resource "lab_thing" "cluster" {
  uses       = [local.group]
  depends_on = [lab_thing.group]
}
