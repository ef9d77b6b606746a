resource "lab_thing" "n1" { name = "first" }
resource "lab_thing" "n2" { name = "second" }
resource "lab_thing" "policy" { uses = [lab_thing.n1.id, lab_thing.n2.id] }
