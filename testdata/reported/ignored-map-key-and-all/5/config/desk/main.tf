resource "terraform_data" "stool" {
  input = { team = "green", seen = "wed" }
  lifecycle { ignore_changes = [input["seen"]] }
}
resource "terraform_data" "seat" {
  input            = tomap({ team = "green", seen = "wed" })
  triggers_replace = "c"
  lifecycle { ignore_changes = all }
}
resource "lab_thing" "sign" { note = terraform_data.seat.id }
