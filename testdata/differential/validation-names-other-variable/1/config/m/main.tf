variable "w" {}

variable "v" {
  default = "x"
  validation {
    condition     = var.v != var.w
    error_message = "They must differ."
  }
}

resource "lab_thing" "b" {
  note = var.v
}
