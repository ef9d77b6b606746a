resource "lab_thing" "pump" {
  name       = "main"
  generation = "3"
}
resource "lab_thing" "valve" {
  note = lab_thing.pump.name
  lifecycle {
    precondition {
      condition     = lab_thing.pump.id != ""
      error_message = "The pump must exist."
    }
  }
}
resource "lab_thing" "gauge" {
  uses = [lab_thing.valve.id]
  note = "run 3"
  lifecycle {
    postcondition {
      condition     = self.id != ""
      error_message = "The gauge must exist."
    }
  }
}
