moved {
  from = lab_thing.wire
  to   = lab_thing.cable
}
resource "lab_thing" "cable" { generation = "3" }
