moved {
  from = lab_thing.lan
  to   = lab_thing.wire
}
resource "lab_thing" "wire" { generation = "1" }
resource "lab_thing" "guest" { inside = [lab_thing.wire.id] }
