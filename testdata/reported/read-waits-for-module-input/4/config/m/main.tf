variable "v" {}
resource "lab_thing" "x" {}
