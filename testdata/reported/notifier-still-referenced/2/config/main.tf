resource "lab_thing" "n1" { name = "first" }
resource "lab_thing" "policy" { uses = [lab_thing.n1.id] }
