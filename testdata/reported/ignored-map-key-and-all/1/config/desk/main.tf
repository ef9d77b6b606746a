resource "terraform_data" "stool" {
  input = { team = "red", seen = "mon" }
  lifecycle { ignore_changes = [input["seen"]] }
}
resource "terraform_data" "seat" {
  input            = tomap({ team = "red", seen = "mon" })
  triggers_replace = "a"
  lifecycle { ignore_changes = [triggers_replace, input["seen"]] }
}
resource "lab_thing" "sign" { note = terraform_data.seat.id }
