variable "v" {}
resource "lab_thing" "x" {}
resource "lab_thing" "y" {}
