resource "lab_thing" "pump" {
  name       = "main"
  generation = "2"
}
resource "lab_thing" "valve" { note = lab_thing.pump.name }
resource "lab_thing" "gauge" {
  uses = [lab_thing.valve.id]
  note = "run 2"
}
