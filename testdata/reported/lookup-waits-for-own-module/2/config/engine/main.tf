variable "label" {}
resource "lab_thing" "motor" {}
resource "lab_thing" "plate" { note = var.label }
output "motor" { value = lab_thing.motor.id }
