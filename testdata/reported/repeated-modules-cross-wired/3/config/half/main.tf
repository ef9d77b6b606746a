variable "peer" {}
resource "lab_thing" "end" {}
resource "lab_thing" "link" { inside = [lab_thing.end.id, var.peer] }
output "end" { value = lab_thing.end.id }
