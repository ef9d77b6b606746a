# The test provider that the recordings were made with.
resource "lab_thing" {
  computed   = ["id"]
  replace_on = ["name", "generation", "inside", "zones"]
  unique     = ["name"]
  holds      = ["uses", "inside"]
  sets       = ["zones"]

  refresh {
    zones = self.zones == null ? null : setunion(self.zones, ["a", "b", "c"])
  }
}

data "lab_lookup" {
  computed = ["found"]

  refresh {
    found = "found"
  }
}
