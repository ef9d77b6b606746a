variable "custom_group" { default = false }
locals { group = coalesce(one(lab_thing.group[*].id), "default") }
resource "lab_thing" "group" { count = var.custom_group ? 1 : 0 }
resource "lab_thing" "cluster" {
  uses       = [local.group]
  depends_on = [lab_thing.group]
}
