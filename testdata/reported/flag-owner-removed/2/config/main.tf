resource "lab_thing" "disk" { generation = "2" }
