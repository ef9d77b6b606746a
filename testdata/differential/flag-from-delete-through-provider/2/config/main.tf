resource "lab_thing" "a" {
  note = "2"
}

provider "lab" {
  alias    = "remote"
  endpoint = lab_thing.a.id
}
