resource "lab_thing" "lan" { generation = "1" }
resource "lab_thing" "guest" { inside = [lab_thing.lan.id] }
