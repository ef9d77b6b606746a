variable "motd" {}
variable "after" { default = "" }
data "lab_lookup" "region" {}
resource "lab_thing" "cell" { generation = data.lab_lookup.region.found }
resource "lab_thing" "banner" {
  inside = [lab_thing.cell.id]
  note   = var.motd
}
resource "lab_thing" "hook" { note = var.after }
output "banner" { value = lab_thing.banner.id }
