resource "lab_thing" "wire" { generation = "2" }
