resource "lab_thing" "account" { note = "one" }
data "lab_lookup" "zones" { depends_on = [lab_thing.account] }
resource "lab_thing" "database" {
  count      = 2
  name       = "public${count.index + 1}"
  generation = data.lab_lookup.zones.found
}
