resource "lab_thing" "a" {}

data "lab_lookup" "other" {
  key = lab_thing.a.id
}

check "health" {
  data "lab_lookup" "probe" {}
  assert {
    condition     = data.lab_lookup.probe.found != ""
    error_message = "Not found."
  }
}
