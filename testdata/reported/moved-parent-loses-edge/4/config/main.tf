resource "lab_thing" "wire" { generation = "2" }
resource "lab_thing" "guest" { inside = [lab_thing.wire.id] }
