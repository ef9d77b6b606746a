resource "lab_thing" "front" { uses = [lab_thing.back.id] }
resource "lab_thing" "back" { uses = [lab_thing.front.id] }
