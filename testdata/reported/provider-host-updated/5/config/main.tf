resource "lab_thing" "server" { note = "v3" }
provider "lab" {
  alias    = "inner"
  endpoint = lab_thing.server.id
}
resource "lab_thing" "tenant" {
  provider   = lab.inner
  generation = "3"
}
