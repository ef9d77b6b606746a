resource "lab_thing" "front" {}
resource "lab_thing" "back" {}
resource "lab_thing" "front_to_back" { inside = [lab_thing.front.id, lab_thing.back.id] }
resource "lab_thing" "back_to_front" { inside = [lab_thing.back.id, lab_thing.front.id] }
