resource "lab_thing" "database" { zones = ["a", "b", "c"] }
