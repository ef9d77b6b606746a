resource "lab_thing" "a" {
  note = "1"
}

provider "lab" {
  alias    = "remote"
  endpoint = lab_thing.a.id
}

resource "lab_thing" "b" {
  provider = lab.remote
  lifecycle {
    create_before_destroy = true
  }
}
